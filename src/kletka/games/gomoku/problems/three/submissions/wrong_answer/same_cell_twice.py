"""Wrong: it counts fours, and two fours that need the same cell are one threat."""

from collections import defaultdict

WINDOWS = [
    {(x + i * dx, y + i * dy) for i in range(5)}
    for x in range(15)
    for y in range(15)
    for dx, dy in ((1, 0), (0, 1), (1, 1), (1, -1))
    if x + 4 * dx < 15 and 0 <= y + 4 * dy < 15
]


def gaps(own, other, count):
    return [left for w in WINDOWS if len(left := w - own) == count and not left & other]


def verdict(white, black):
    if len(black) - len(white) not in (0, 1):
        return "Invalid."
    name, own, other = "black", black, white
    if len(black) > len(white):
        name, own, other = "white", white, black
    if fives := set().union(*gaps(own, other, 1)):
        return "Place {} at ({},{}) to win in 1 move.".format(name, *min(fives))
    threats = set().union(*gaps(other, own, 1))
    if len(threats) > 1:
        return "Lose in 2 moves."
    follow_ups = defaultdict(list)
    for a, b in gaps(own, other, 2):
        follow_ups[a].append(b)
        follow_ups[b].append(a)
    if wins := [cell for cell in threats or follow_ups if len(follow_ups[cell]) > 1]:
        return "Place {} at ({},{}) to win in 3 moves.".format(name, *min(wins))
    return "Cannot win in 3 moves."


with open("input.txt") as given, open("output.txt", "w") as answer:
    while count := int(given.readline()):
        stones = (set(), set())
        for _ in range(count):
            x, y, colour = map(int, given.readline().split())
            stones[colour].add((x, y))
        print(verdict(*stones), file=answer)
