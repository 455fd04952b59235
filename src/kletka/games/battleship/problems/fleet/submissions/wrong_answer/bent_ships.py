"""Wrong: it counts the decks of each group, and doesn't ask whether they lie in a line."""


def sink(decks, cell):
    if cell not in decks:
        return 0
    decks.remove(cell)
    return 1 + sum(sink(decks, cell + step) for step in (-12, -11, -10, -1, 1, 10, 11, 12))


with open("input.txt") as given, open("output.txt", "w") as answer:
    for field in given.read().split("\n\n")[1:]:
        decks = {cell for cell, mark in enumerate(field) if mark == "#"}
        sizes = sorted(filter(None, (sink(decks, cell) for cell in range(110))))
        answer.write("YES\n" if sizes == [1, 1, 1, 1, 2, 2, 2, 3, 3, 4] else "NO\n")
