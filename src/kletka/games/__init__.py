"""The bundled games: a file or a folder each, with all that is its own."""

DEFAULT = "battleship"  # for a bot that no game recognises, and for a new contest
