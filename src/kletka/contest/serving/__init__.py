"""What `kletka contest serve` runs, and how that is going."""
