"""Exits with 42 if the input is as the statement promises."""

import re
import sys

text = sys.stdin.read()
assert re.fullmatch(r"([1-9]\d*\n((1[0-4]|\d) (1[0-4]|\d) [01]\n)+){1,100}0\n", text)
for count, lines in re.findall(r"(?m)^(\d+)\n((?:\d+ .*\n)+)", text):
    stones = {tuple(map(int, line.split())) for line in lines.splitlines()}
    assert int(count) == lines.count("\n") == len({stone[:2] for stone in stones}) <= 224
    for x, y, colour in stones:
        for dx, dy in ((1, 0), (0, 1), (1, 1), (1, -1)):
            assert not all((x + i * dx, y + i * dy, colour) in stones for i in range(1, 5))
sys.exit(42)
