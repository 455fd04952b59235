"""Wrong: it looks for a deck below and to the right, but not below and to the left."""

with open("input.txt") as given, open("output.txt", "w") as answer:
    for field in given.read().split("\n\n")[1:]:
        rows = field.split()
        lines = rows + ["".join(column) for column in zip(*rows, strict=True)]
        runs = [len(run) for line in lines for run in line.split(".") if len(run) > 1]
        touch = any(rows[r][c] == rows[r + 1][c + 1] == "#" for r in range(9) for c in range(9))
        right = sorted(runs) == [2, 2, 2, 3, 3, 4] and field.count("#") == 20
        print("YES" if right and not touch else "NO", file=answer)
