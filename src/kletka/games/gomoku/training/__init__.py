"""Self-play and the trainer, which make the engine's weights."""
