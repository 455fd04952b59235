"""Wrong: in Python column -1 is column 9, so ships at opposite borders seem to touch."""

import re

with open("input.txt") as given, open("output.txt", "w") as answer:
    words = given.read().split()
    for rows in (words[start : start + 10] for start in range(1, len(words), 10)):
        touch = any(
            rows[r][c] == rows[r + step][c - 1] == "#"
            for step in (-1, 1)
            for r in range(step < 0, 10 - (step > 0))
            for c in range(10)
        )
        text = " ".join([*rows, *map("".join, zip(*rows, strict=True))])
        long_ships = sorted(map(len, re.findall("##+", text)))
        right = long_ships == [2, 2, 2, 3, 3, 4] and text.count("#") == 40
        print("YES" if right and not touch else "NO", file=answer)
