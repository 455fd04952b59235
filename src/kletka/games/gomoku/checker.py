"""Checks a proof by playing it out. Of the solver it uses nothing but the rules.

This file checks version 1, and hands version 2 to compact_checker.py.

A step may leave defences to its `otherwise` branch. The checker plays that branch once, with the
defender passing, and works out for itself the zones of cells in which defending stones could spoil
it. The branch holds against up to three more stones, if the first is outside `zones[0]`, the second
outside `zones[1]` and the third outside `zones[2]`. Every defence inside `zones[0]` must have an
answer of its own. docs/reference/gomoku-proofs.md gives the argument in full.
"""

from array import array
from collections.abc import Callable

from kletka.errors import InputError
from kletka.games.gomoku.compact_checker import Checker
from kletka.games.gomoku.proof import BY_FOURS, TURNED, Proof, ProofError
from kletka.games.gomoku.rules import STEPS, Cell, Rule, Rules, cell_of, point_of, points_in

MOST_POSITIONS = 5_000_000
MOST_COMPACT_POSITIONS = 10_000_000_000
EVERYWHERE = -1

Zones = tuple[int, int, int]


def verify(proof: Proof, *, progress: Callable[[int], object] | None = None) -> None:
    """Raises `ProofError` unless the proof holds. `progress` is told the positions checked."""
    position, winner = proof.position, proof.winner
    if position.is_over():
        raise ProofError(f"the game is already over: {position.ending()}")
    if 1 in proof.steps and (proof.steps[1].move is None) == (position.turn is winner):
        raise ProofError(f"step 1 does not fit the position, where it is {position.turn}'s turn")
    own, others = (
        [move for move in position.moves[colour::2] if move] for colour in (winner, winner.other)
    )

    def count(positions: int) -> None:
        if positions > MOST_COMPACT_POSITIONS:
            raise InputError(f"the proof is past the limit of {MOST_COMPACT_POSITIONS:,} positions")
        if progress:
            progress(positions)

    if proof.version == 1:
        stones = (sum(1 << point_of(move) for move in moves) for moves in (own, others))
        plies, _ = _Checker(proof, progress).check(1, *stones)
    elif position.rule is Rule.FREESTYLE:
        plies = Checker(position.size, own, others).check(*_as_arrays(proof), count)
    else:
        raise ProofError(f"a proof of version 2 holds only in freestyle, not {position.rule}")
    if plies > proof.plies:
        raise ProofError(f"the win takes up to {plies} plies, not {proof.plies}")


def _as_arrays(proof: Proof) -> tuple["array[int]", "array[int]"]:
    """The steps as `Checker.check` takes them, with every cell and number known to exist."""
    size, count = proof.position.size, len(proof.steps)
    cells = {Cell(x, y): y * size + x for x in range(size) for y in range(size)}
    starts, words = array("i", [0, 2]), array("i", [-1, 8 * BY_FOURS])

    def target(to: int | None) -> int:
        if to is None:
            return -1
        symmetry, step = divmod(to, TURNED)
        if step > count or not 0 <= symmetry < 8:
            raise ProofError(f"there is no step {step}")
        return 8 * step + symmetry

    for number in range(1, max(count, 1) + 1):
        if (step := proof.steps.get(number)) is None:
            raise ProofError(f"there is no step {number}")
        try:
            words.extend([-1 if step.move is None else cells[step.move], target(step.otherwise)])
            for cell, to in step.answers.items():
                words.extend([cells[cell], target(to)])
        except KeyError as error:
            raise ProofError(f"step {number} names {error.args[0]}, off the board") from None
        starts.append(len(words))
    return starts, words


class _Checker:
    def __init__(self, proof: Proof, progress: Callable[[int], object] | None) -> None:
        self.steps, self.progress = proof.steps, progress
        self.winner, self.loser = proof.winner, proof.winner.other
        self.rules = Rules(proof.position.rule, proof.position.size)
        # Steps that differ only in their move often lead to one position, which is checked once.
        alike: dict[object, int] = {}
        self.defences = {
            number: alike.setdefault((tuple(step.answers.items()), step.otherwise), number)
            for number, step in proof.steps.items()
        }
        self.checked: dict[tuple[int, int, int], tuple[int, Zones]] = {}
        self.path: list[Cell | str] = []
        self.positions = 0

    def check(self, number: int, own: int, others: int) -> tuple[int, Zones]:
        """The plies within which this step wins from this position, and its zones."""
        if number not in self.steps:
            raise self.flaw(f"there is no step {number}")
        move = self.steps[number].move
        if move is None:
            if self.path:
                raise self.flaw(f"step {number} has no move")
            return self.check_defences(number, own, others)
        point = self.empty_point(move, own | others, number)
        if self.rules.makes_five(self.winner, own, point):
            fives, fours, threes = self.reach(own, others)
            return 1, (fives | 1 << point, fours | 1 << point, threes | 1 << point)
        if foul := self.rules.foul(self.winner, own, others, point):
            raise self.flaw(f"step {number} plays {move}, a forbidden {foul}")
        self.path.append(move)
        plies, zones = self.check_defences(number, own | 1 << point, others)
        self.path.pop()
        needs = 1 << point
        if (
            self.rules.has_fouls(self.winner)
            and len(self.rules.apparent_threes(own, others, point)) > 1
        ):
            needs = EVERYWHERE  # a far stone could turn a false three into a real one
        return plies + 1, (zones[0] | needs, zones[1] | needs, zones[2] | needs)

    def check_defences(self, number: int, own: int, others: int) -> tuple[int, Zones]:
        _, answers, otherwise = self.steps[number]
        key = self.defences[number], own, others
        if key in self.checked:
            return self.checked[key]
        self.count_position()
        plies, spoilers, first, second = 0, EVERYWHERE, EVERYWHERE, EVERYWHERE
        if otherwise is not None:
            self.path.append("pass")
            plies, (spoilers, first, second) = self.check(otherwise, own, others)
            self.path.pop()
        for cell in answers:
            spoilers |= 1 << self.empty_point(cell, own | others, number)
        for point in points_in(spoilers & self.rules.board & ~(own | others)):
            cell = cell_of(point)
            if self.rules.makes_five(self.loser, others, point):
                raise self.flaw(f"{self.loser} makes five at {cell}")
            if self.rules.foul(self.loser, others, own, point):
                first = second = EVERYWHERE  # a far stone could lift the foul
                continue
            if cell not in answers:
                raise self.flaw(f"step {number} has no answer to {cell}")
            self.path.append(cell)
            length, zones = self.check(answers[cell], own, others | 1 << point)
            self.path.pop()
            plies = max(plies, length)
            first, second = first | zones[0] | 1 << point, second | zones[1] | 1 << point
        if not plies:
            raise self.flaw(f"step {number} makes no five, and nothing follows it")
        self.checked[key] = plies + 1, (first, second, EVERYWHERE)
        return self.checked[key]

    def reach(self, own: int, others: int) -> Zones:
        """The cells of the fives that the loser lacks at most one, two and three stones of."""
        free = self.rules.board & ~own
        zones = [0, 0, 0]
        for step in STEPS:
            starts = free  # each bit stands for the five cells that start there
            if self.rules.needs_exactly_five(self.loser):
                starts &= ~(others << step | others >> 5 * step)
            one = two = three = four = 0  # where at least so many of the five are his
            for shift in range(0, 5 * step, step):
                starts &= free >> shift
                stone = others >> shift
                four |= three & stone
                three |= two & stone
                two |= one & stone
                one |= stone
            for i, enough in enumerate((four, three, two)):
                if found := starts & enough:
                    for shift in range(0, 5 * step, step):
                        zones[i] |= found << shift
        return zones[0], zones[1], zones[2]

    def empty_point(self, cell: Cell, stones: int, number: int) -> int:
        if min(cell) < 0 or max(cell) >= self.rules.size or stones >> point_of(cell) & 1:
            raise self.flaw(f"step {number} names {cell}, which is taken or off the board")
        return point_of(cell)

    def count_position(self) -> None:
        self.positions += 1
        if self.positions > MOST_POSITIONS or len(self.path) > 255:
            raise InputError(
                f"the proof is past the limit of {MOST_POSITIONS:,} positions or 255 plies"
            )
        if self.progress and self.positions % 10_000 == 0:
            self.progress(self.positions)

    def flaw(self, problem: str) -> ProofError:
        line = " ".join(map(str, self.path))
        return ProofError(f"after {line}: {problem}" if line else problem)
