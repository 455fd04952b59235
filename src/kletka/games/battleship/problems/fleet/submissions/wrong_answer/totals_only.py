"""Wrong: ten ships with twenty decks between them need not be the right ten."""

with open("input.txt") as given, open("output.txt", "w") as answer:
    for field in given.read().split("\n\n")[1:]:
        decks = {cell for cell, mark in enumerate(field) if mark == "#"}
        apart = all(cell + 10 not in decks and cell + 12 not in decks for cell in decks)
        bows = [cell for cell in decks if cell - 1 not in decks and cell - 11 not in decks]
        print("YES" if apart and len(decks) == 20 and len(bows) == 10 else "NO", file=answer)
