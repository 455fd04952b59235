"""`kletka gomoku ...`: a module for each command."""

COMMANDS = {
    "solve": "find a forced win or loss, and prove it",
    "analyse": "the best moves, with their chances and lines",
    "review": "the chances through a game, its mistakes, and puzzles from them",
    "verify": "check a proof",
    "forbidden": "the cells that Renju forbids to black",
    "convert": "write positions as move lists, SGF or .psq",
    "openings": "balanced openings for tournaments",
    "three": "who wins within three moves (HDU 3683)",
}
