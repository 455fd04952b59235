"""The bundled games: a file or a folder each, with all that is its own."""
