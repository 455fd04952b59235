"""The local site of `kletka play`. It has no database; a position lives in the address."""
