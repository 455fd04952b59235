"""`kletka battleship ...`: a module for each command."""

COMMANDS = {
    "check": "is this fleet legal, and if not, why",
    "odds": "exact odds of a deck on each cell, and the shot to take",
    "fleet": "draw legal fleets, all equally likely",
    "export": "a built-in bot as a contest module, or the home tester",
}
