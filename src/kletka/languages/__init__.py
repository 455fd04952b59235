"""How each language is built and started."""
