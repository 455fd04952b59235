"""A game in progress: its rule, its board and its moves."""

from collections.abc import Iterable
from operator import index
from typing import Self

from kletka.errors import InputError
from kletka.games.gomoku import drawing
from kletka.games.gomoku.formats import movelist, psq, sgf
from kletka.games.gomoku.formats.detect import read_record
from kletka.games.gomoku.formats.record import Move, Record
from kletka.games.gomoku.formats.tree import GameTree
from kletka.games.gomoku.rules import Cell, Colour, Foul, Rule, Rules, cell_of, point_of, points_in
from kletka.translation import gettext


class Position:
    """Black moves first. A move is a `Cell`, its name, or `None` for a pass.

    A forbidden move can be played, and loses; but if white answers it, the game goes on.
    """

    def __init__(
        self, moves: Iterable[Move | str] = (), *, rule: Rule | str = Rule.FREESTYLE, size: int = 15
    ) -> None:
        if (name := str(rule).lower()) not in tuple(Rule):
            raise InputError(
                gettext("the rule must be freestyle, standard or renju, not {rule}").format(
                    rule=repr(rule)
                )
            )
        self._rules = Rules(Rule(name), size)
        self._moves: list[Move] = []
        self._stones = [0, 0]
        self._five = False
        for move in _all_understood(moves):
            self.push(move)

    @classmethod
    def parse(cls, text: str, *, rule: Rule | str | None = None, size: int | None = None) -> Self:
        """Reads one position in any format. By default the text decides, then freestyle on 15."""
        return cls._of_record(read_record(text, size), rule, size)

    @classmethod
    def _of_record(cls, record: Record, rule: Rule | str | None, size: int | None) -> Self:
        if size and record.size and size != record.size:
            raise InputError(
                gettext("the position is for a board of size {size}, not {wanted}").format(
                    size=record.size, wanted=size
                )
            )
        size = next(given for given in (size, record.size, 15) if given is not None)
        position = cls(rule=rule or record.known_rule(), size=size)
        for move, place in record.in_order(position._rules):
            try:
                position.push(move)
            except InputError as error:
                raise InputError(f"{place}{error}") from error
        return position

    @property
    def rule(self) -> Rule:
        return self._rules.rule

    @property
    def size(self) -> int:
        return self._rules.size

    @property
    def moves(self) -> tuple[Move, ...]:
        return tuple(self._moves)

    @property
    def turn(self) -> Colour:
        return Colour(len(self._moves) % 2)

    def stone_at(self, cell: Cell | str) -> Colour | None:
        point = self._point(cell)
        return next((colour for colour in Colour if self._stones[colour] >> point & 1), None)

    def push(self, move: Move | str) -> None:
        try:
            cell = _understood(move)
            if self._five:
                raise InputError(
                    gettext("the game is already over: {ending}").format(ending=self.ending())
                )
            if cell is not None:
                point = self._point(cell)
                if not self._empty() >> point & 1:
                    earlier = self._moves.index(cell) + 1
                    raise InputError(
                        gettext("{cell} is already taken, by move {first}").format(
                            cell=cell, first=earlier
                        )
                    )
                self._five = self._rules.makes_five(self.turn, self._stones[self.turn], point)
                self._stones[self.turn] |= 1 << point
        except InputError as error:
            raise InputError(
                gettext("move {move}: {fault}").format(move=len(self._moves) + 1, fault=error)
            ) from None
        self._moves.append(cell)

    def pop(self) -> Move:
        """Takes the last move back, and returns it."""
        move = self._moves.pop()
        if move is not None:
            self._stones[self.turn] ^= 1 << point_of(move)
        self._five = False
        return move

    def copy(self) -> Self:
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), _moves=list(self._moves), _stones=list(self._stones))
        return twin

    __copy__ = copy

    def winner(self) -> Colour | None:
        if self._five:
            return self.turn.other
        return Colour.WHITE if self._last_foul() else None

    def is_over(self) -> bool:
        return self.winner() is not None or not self._empty()

    def ending(self) -> str | None:
        """How the game ended, in words."""
        if self.winner() is None:
            return None if self._empty() else gettext("the board is full")
        last = {"number": len(self._moves), "cell": self._moves[-1]}
        if foul := None if self._five else self._last_foul():
            sentence = gettext("black made a forbidden {foul} with move {number}, {cell}")
            return sentence.format(foul=gettext(foul.value), **last)
        if self.turn is Colour.WHITE:
            return gettext("black made five with move {number}, {cell}").format(**last)
        return gettext("white made five with move {number}, {cell}").format(**last)

    def legal_moves(self) -> list[Cell]:
        if self.is_over():
            return []
        fouls = self._fouls() if self.turn is Colour.BLACK else 0
        return sorted(map(cell_of, points_in(self._empty() & ~fouls)))

    def foul_at(self, cell: Cell | str) -> Foul | None:
        """Why black may not play on this cell, whoever's turn it is."""
        point = self._point(cell)
        black, white = self._stones
        is_empty = self._empty() >> point & 1
        return self._rules.foul(Colour.BLACK, black, white, point) if is_empty else None

    def forbidden_cells(self) -> list[Cell]:
        return sorted(map(cell_of, points_in(self._fouls())))

    def pos(self) -> str:
        """The moves, as in `h8i9g7`."""
        return movelist.write(self._moves)

    def sgf(self) -> str:
        return sgf.write(GameTree.of_moves(self._moves, self.size, self.rule))

    def psq(self) -> str:
        return psq.write(self._moves, self._rules)

    def diagram(self, line: Iterable[Move | str] = ()) -> str:
        """The board as text, with the moves of `line` numbered on it."""
        return drawing.text(self.size, self._moves, _all_understood(line))

    def svg(self, line: Iterable[Move | str] = ()) -> str:
        return drawing.svg(self.size, self._moves, _all_understood(line), self.forbidden_cells())

    def _repr_svg_(self) -> str:
        return self.svg()

    def __str__(self) -> str:
        return self.diagram()

    def __repr__(self) -> str:
        return f"Position({self.pos()!r}, rule={self.rule.value!r}, size={self.size})"

    def __eq__(self, other: object) -> bool:
        """The same stones, turn and rules, in whatever order they were played."""
        if not isinstance(other, Position):
            return NotImplemented
        return (self._rules, self._stones, self.turn) == (other._rules, other._stones, other.turn)

    def _empty(self) -> int:
        return self._rules.board & ~(self._stones[0] | self._stones[1])

    def _fouls(self) -> int:
        black, white = self._stones
        points = points_in(self._empty()) if self._rules.has_fouls(Colour.BLACK) else ()
        return sum(1 << at for at in points if self._rules.foul(Colour.BLACK, black, white, at))

    def _point(self, cell: Cell | str) -> int:
        found = _understood(cell)
        if found is None or not (0 <= found.x < self.size and 0 <= found.y < self.size):
            raise InputError(
                gettext("{cell} is off the {size}×{size} board").format(
                    cell=found or cell, size=self.size
                )
            )
        return point_of(found)

    def _last_foul(self) -> Foul | None:
        if self.turn is Colour.BLACK or self._moves[-1] is None:
            return None
        point = point_of(self._moves[-1])
        black, white = self._stones
        return self._rules.foul(Colour.BLACK, black ^ 1 << point, white, point)


def position_of(record: Record, rule: Rule | str | None, size: int | None) -> Position:
    """As `Position.parse`, for a caller that needs the record too."""
    return Position._of_record(record, rule, size)


def _understood(move: Move | str) -> Move:
    if isinstance(move, str):
        return movelist.read_move(move)
    if move is None:
        return None
    try:
        x, y = move
        return Cell(index(x), index(y))  # NumPy's integers would overflow as bits of a board
    except (TypeError, ValueError):
        raise InputError(
            gettext("expected a cell such as h8 or (7, 7), not {found}").format(found=repr(move))
        ) from None


def _all_understood(moves: Iterable[Move | str]) -> list[Move]:
    return movelist.read_moves(moves) if isinstance(moves, str) else list(map(_understood, moves))
