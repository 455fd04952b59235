import random
from functools import cache
from itertools import product

import pytest

from kletka.games.gomoku.three import answer_cases

CELLS = list(product(range(15), repeat=2))
OPEN_THREE = "6\n3 3 1\n3 4 1\n3 5 1\n9 9 0\n9 11 0\n12 0 0\n0\n"
OPEN_THREE_ANSWER = "Place black at (3,2) to win in 3 moves.\n"


def fives(stones, colour, cells=CELLS):
    def kletka(x, y, dx, dy):
        return stones.get((x + dx, y + dy)) == colour and 1 + kletka(x + dx, y + dy, dx, dy)

    return [
        cell
        for cell in cells
        if cell not in stones
        and any(
            kletka(*cell, dx, dy) + kletka(*cell, -dx, -dy) >= 4
            for dx, dy in ((1, 0), (0, 1), (1, 1), (1, -1))
        )
    ]


@cache
def in_line(x, y):
    near = [(a, b) for a, b in CELLS if max(abs(a - x), abs(b - y)) < 5]
    return [(a, b) for a, b in near if a == x or b == y or a - b == x - y or a + b == x + y]


def slow_answer(stones):
    lead = 2 * sum(stones.values()) - len(stones)
    if lead not in (0, 1):
        return "Invalid."
    mover, name = (1, "black") if lead == 0 else (0, "white")
    for x, y in fives(stones, mover):
        return f"Place {name} at ({x},{y}) to win in 1 move."
    threats = fives(stones, 1 - mover)
    if len(threats) > 1:
        return "Lose in 2 moves."
    for x, y in threats or [cell for cell in CELLS if cell not in stones]:
        if len(fives(stones | {(x, y): mover}, mover, in_line(x, y))) > 1:
            return f"Place {name} at ({x},{y}) to win in 3 moves."
    return "Cannot win in 3 moves."


def fast_answer(stones):
    answers = []
    lines = [str(len(stones)), *(f"{x} {y} {c}" for (x, y), c in stones.items())]
    answer_cases("\n".join(lines).encode(), answers.append)
    return answers[0]


def test_agrees_with_trying_every_move():
    rng = random.Random(1)
    kinds = set()
    for _ in range(100):
        left, top = rng.choice((0, 4, 8)), rng.choice((0, 4, 8))
        patch = list(product(range(left, left + 7), range(top, top + 7)))
        cells = rng.sample(patch, rng.randint(10, 36))
        stones = {cell: (i + 1) % 2 for i, cell in enumerate(cells)}
        stones[cells[0]] = int(rng.random() > 0.05)
        assert fast_answer(stones) == slow_answer(stones), stones
        kinds.add(fast_answer(stones)[-11:] + fast_answer(stones)[0])
    assert len(kinds) == 5


def test_two_fours_on_one_line_win():
    black = {(7, y): 1 for y, mark in enumerate("X.XX..X") if mark == "X"}
    white = {(0, 0): 0, (0, 14): 0, (14, 0): 0, (14, 14): 0}
    assert fast_answer(black | white) == "Place black at (7,4) to win in 3 moves."


@pytest.mark.parametrize(
    "text",
    [
        OPEN_THREE,
        "\ufeff" + OPEN_THREE.replace("\n", "\r\n\r\n"),
        OPEN_THREE.replace("\n", "\r"),
        OPEN_THREE.replace(" ", ", "),
        OPEN_THREE.replace("\n", " "),
        OPEN_THREE.removesuffix("\n0\n"),
    ],
)
def test_reads_cases_however_they_are_saved(kletka, text):
    done = kletka("gomoku", "three", stdin=text)
    assert (done.returncode, done.stdout, done.stderr) == (0, OPEN_THREE_ANSWER, "")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1\n15 0 1\n", "line 4: x must be from 0 to 14, not '15'"),
        ("1\n1 -1 1\n", "line 4: y must be from 0 to 14, not '-1'"),
        ("1\n1 1 2\n", "line 4: the colour must be from 0 to 1, not '2'"),
        ("1\n1 1.5 1\n", "line 4: y must be from 0 to 14, not '1.5'"),
        ("2\n1 1\n2 2 0\n", "line 4: the colour is missing"),
        ("2\n1 1 1\n1 1 0\n", "line 5: (1,1) already holds a stone"),
        ("3\n1 1 1\n", "line 3: the case announces 3 stones, but the input ends after 1"),
        ("0 5 1\n", "line 3: expected a count of stones"),
        ("9" * 30, "line 3: the count of stones must be from 0 to 225"),
    ],
)
def test_a_bad_case_names_its_line_and_keeps_earlier_answers(kletka, text, message):
    done = kletka("gomoku", "three", stdin="1\n7 7 0\n" + text)
    assert (done.returncode, done.stdout) == (2, "Invalid.\n")
    assert message in done.stderr


def test_text_after_the_closing_zero_is_pointed_out(kletka):
    done = kletka("gomoku", "three", stdin=OPEN_THREE * 2)
    assert (done.returncode, done.stdout) == (0, OPEN_THREE_ANSWER)
    assert "ignored from line 9" in done.stderr
