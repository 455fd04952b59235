"""The best-first search: the network chooses the moves, and replays prove them."""
