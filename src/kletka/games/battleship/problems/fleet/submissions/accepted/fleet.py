"""Gathers decks that touch in any way. Each group must be a strip, and the sizes a fleet's."""


def legal(rows):
    decks = {(r, c) for r, row in enumerate(rows) for c, mark in enumerate(row) if mark == "#"}
    sizes = []
    while decks:
        ship = [decks.pop()]
        for r, c in ship:
            near = decks & {(r + i, c + j) for i in (-1, 0, 1) for j in (-1, 0, 1)}
            decks -= near
            ship += near
        if len({r for r, _ in ship}) > 1 and len({c for _, c in ship}) > 1:
            return False
        sizes.append(len(ship))
    return sorted(sizes) == [1, 1, 1, 1, 2, 2, 2, 3, 3, 4]


with open("input.txt") as given, open("output.txt", "w") as answer:
    count, *rows = given.read().split()
    for start in range(0, 10 * int(count), 10):
        print("YES" if legal(rows[start : start + 10]) else "NO", file=answer)
