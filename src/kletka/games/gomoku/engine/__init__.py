"""The Gomoku engine, `pbrain-kletka`."""
