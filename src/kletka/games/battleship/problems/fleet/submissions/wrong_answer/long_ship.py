"""Wrong: it checks the counts of lengths 1 to 4, and overlooks a longer ship beside them."""

from collections import Counter

with open("input.txt") as given, open("output.txt", "w") as answer:
    for field in given.read().split("\n\n")[1:]:
        length = {}
        for cell in (cell for cell, mark in enumerate(field) if mark == "#"):
            length[cell] = 1 + length.get(cell - 1, 0) + length.get(cell - 11, 0)
        ships = Counter(n for c, n in length.items() if not {c + 1, c + 11} & length.keys())
        touch = any({cell + 10, cell + 12} & length.keys() for cell in length)
        right = all(ships[decks] == 5 - decks for decks in range(1, 5))
        print("YES" if right and not touch else "NO", file=answer)
