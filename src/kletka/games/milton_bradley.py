"""Battleship by the Milton Bradley rules, in which each hit names the ship.

A sea is one string, row after row, as its owner sees it: `.` is water and `o` a miss. A ship's
cells have its letter, a capital until the cell is hit. A ship's place is a slice of that string.
"""

from dataclasses import dataclass
from functools import cached_property
from random import Random, choice, choices, random
from string import ascii_lowercase
from typing import ClassVar

from kletka.game import Game, Grid, Result

# The two seas, the number of moves so far, and the cell of the last shot.
State = tuple[tuple[str, str], int, int | None]

LETTERS = "ABCDEFGHIJ"
HIDE_SHIPS = str.maketrans(LETTERS, "." * len(LETTERS))

RUSSIAN = """# Морской бой по правилам Milton Bradley

У каждого игрока своё море {size}×{size}, скрытое от соперника. Длины кораблей: {ships}; в этом же
порядке корабли называются `A`, `B`, `C` и так далее. Сначала игроки по очереди ставят по одному
кораблю, по горизонтали или по вертикали. Корабли могут касаться друг друга, но не пересекаться.

Затем игроки по очереди стреляют, по одному выстрелу за ход, даже после попадания. Стрелявший
узнаёт, попал ли он, в какой корабль и потоплен ли тот. Побеждает тот, кто первым потопит весь флот
соперника.

Позиция состоит из таких строк:

- Ваш номер: `0`, если вы ходите первым, и `1`, если вторым.
- Что нужно сделать: `place A 5` — поставить корабль `A` длины 5, `shoot` — выстрелить.
- Строки обоих морей сверху вниз: ваша, пробел и строка соперника. `o` — промах, строчная буква —
  попадание в этот корабль, заглавная — целая клетка вашего корабля. `.` в вашем море — вода, а в
  чужом — клетка, в которую вы ещё не стреляли.
- Слово `sunk` и через пробел заглавные буквы кораблей, которые вы потопили.

Клетка — это буква строки и номер столбца; левая верхняя клетка — `a1`. Ход `b3 across` ставит
корабль от клетки `b3` вправо, а `b3 down` — вниз. Ход `b3` — выстрел в эту клетку.
"""


@dataclass(frozen=True)
class MiltonBradley(Game):
    """# Battleship, Milton Bradley rules

    Each player has a sea of {size}×{size} cells, hidden from the other. The ships' lengths are
    {ships}, and in that order they are named `A`, `B`, `C` and so on. First the players take turns
    to place one ship each, across or down. Ships may touch, but not overlap.

    Then they take turns to fire one shot each, even after a hit. You are told whether you hit,
    which ship you hit, and whether it sank. Whoever first sinks the other's whole fleet wins.

    Your view has these lines:

    - Your number: `0` if you move first, and `1` if second.
    - What to do: `place A 5` to place the ship `A`, of length 5, or `shoot`.
    - The rows of both seas, from the top: yours, a space, and your opponent's. `o` is a miss, a
      small letter is a hit on that ship, and a capital is a cell of your ship that isn't hit. `.`
      is water in your sea, and in the other a cell that you haven't fired at.
    - The word `sunk`, and the capital letter of each ship that you have sunk, with spaces between.

    A cell is a row's letter and a column's number, and the top left one is `a1`. The move
    `b3 across` places a ship from `b3` to the right, and `b3 down` downwards. The move `b3` fires.
    """

    translations: ClassVar = {"ru": RUSSIAN}

    size: int = 10
    ships: str = "5-4-3-3-2"

    def __post_init__(self) -> None:
        if not 2 <= self.size <= 20:
            raise ValueError("the size is from 2 to 20")
        lengths = self.ships.split("-")
        if len(lengths) > len(LETTERS) or not all(n.isdecimal() and int(n) > 1 for n in lengths):
            raise ValueError("ships are up to 10 lengths of 2 or more, as in 5-4-3-3-2")
        # The rows can be cut into this many places for a ship, and one of them must stay free.
        taken = 0
        for length in self.lengths.values():
            if taken >= self.size * (self.size // length):
                raise ValueError("a player could run out of room for these ships; enlarge the sea")
            taken += length

    @cached_property
    def lengths(self) -> dict[str, int]:
        return dict(zip(LETTERS, map(int, self.ships.split("-")), strict=False))

    @cached_property
    def cells(self) -> dict[str, int]:
        """Each cell's name, and its index in a sea."""
        rows, columns = ascii_lowercase[: self.size], range(1, self.size + 1)
        names = [f"{row}{column}" for row in rows for column in columns]
        return {name: cell for cell, name in enumerate(names)}

    @cached_property
    def places(self) -> dict[str, dict[str, slice]]:
        """For each ship, the moves that place it in an empty sea."""
        found: dict[str, dict[str, slice]] = {ship: {} for ship in self.lengths}
        for ship, length in self.lengths.items():
            for name, cell in self.cells.items():
                row, column = divmod(cell, self.size)
                if column + length <= self.size:
                    found[ship][f"{name} across"] = slice(cell, cell + length)
                if row + length <= self.size:
                    found[ship][f"{name} down"] = slice(cell, cell + length * self.size, self.size)
        return found

    def possible(self, ship: str, seen: str) -> list[slice]:
        """The places where an opponent's ship may lie, given the shots at that sea."""
        hit = ship.lower()
        hits = seen.count(hit)
        unseen = self.lengths[ship] - hits
        return [
            place
            for place in self.places[ship].values()
            if seen[place].count(".") == unseen and seen[place].count(hit) == hits
        ]

    def with_ship(self, sea: str, ship: str, place: slice) -> str:
        cells = list(sea)
        cells[place] = sea[place].replace(".", ship)
        return "".join(cells)

    def next_ship(self, count: int) -> str | None:
        """The ship that is placed after this many moves."""
        return LETTERS[count // 2] if count < 2 * len(self.lengths) else None

    def sunk(self, sea: str) -> list[str]:
        return [ship for ship in self.lengths if ship not in sea and ship.lower() in sea]

    def start(self, random: Random) -> State:
        return ("." * self.size**2, "." * self.size**2), 0, None

    def turn(self, state: State) -> int:
        return state[1] % 2

    def moves(self, state: State) -> list[str]:
        seas, count, _ = state
        if ship := self.next_ship(count):
            sea, water = seas[count % 2], "." * self.lengths[ship]
            return [move for move, place in self.places[ship].items() if sea[place] == water]
        seen = seas[1 - count % 2].translate(HIDE_SHIPS)
        return [name for name, letter in zip(self.cells, seen, strict=True) if letter == "."]

    def after(self, state: State, move: str) -> State:
        seas, count, _ = state
        if ship := self.next_ship(count):
            owner, cell = count % 2, None
            sea = self.with_ship(seas[owner], ship, self.places[ship][move])
        else:
            owner, cell = 1 - count % 2, self.cells[move]
            sea = seas[owner]
            sea = sea[:cell] + sea[cell].replace(".", "o").lower() + sea[cell + 1 :]
        return (seas[0], sea) if owner else (sea, seas[1]), count + 1, cell

    def result(self, state: State) -> Result | None:
        seas, count, _ = state
        player = count % 2
        return Result(1 - player) if seas[player].islower() else None  # no capital is left

    def rows(self, sea: str) -> list[str]:
        return [sea[start : start + self.size] for start in range(0, len(sea), self.size)]

    def view(self, state: State, player: int) -> str:
        seas, count, _ = state
        ship = self.next_ship(count + (count % 2 != player))
        task = f"place {ship} {self.lengths[ship]}" if ship else "shoot"
        own, other = seas[player], seas[1 - player]
        rows = zip(self.rows(own), self.rows(other.translate(HIDE_SHIPS)), strict=True)
        sunk = " ".join(["sunk", *self.sunk(other)])
        return "\n".join([str(player), task, *map(" ".join, rows), sunk])

    def read(self, view: str) -> tuple[str, str]:
        """The player's own sea, and what they have seen of the other."""
        halves = " ".join(view.splitlines()[2:-1]).split()
        return "".join(halves[0::2]), "".join(halves[1::2])

    def parse(self, view: str) -> State:
        """The hidden ships are a new guess each time. All fleets that fit are equally likely."""
        player, (own, seen) = int(view[0]), self.read(view)
        placed = sum(ship in own.upper() for ship in self.lengths)
        count = 2 * (placed + len(seen) - seen.count(".")) + player
        fleet = {ship: self.possible(ship, seen) for ship in list(self.lengths)[: placed + player]}
        while True:
            other = seen
            for ship, places in fleet.items():
                other = self.with_ship(other, ship, choice(places))
            if all(other.upper().count(ship) == self.lengths[ship] for ship in fleet):
                return (other, own) if player else (own, other), count, None

    def draw(self, state: State, player: int | None = None) -> list[Grid]:
        """Both seas, each with its ships that are afloat. A player's own sea comes first."""
        seas, count, last = state

        def grid(owner: int) -> Grid:
            sea, sunk = seas[owner], self.sunk(seas[owner])
            afloat = [ship for ship in self.lengths if ship not in sunk]
            # A hit is drawn as a capital on orange, and a sunk ship in small letters on red.
            pictures = dict.fromkeys(LETTERS, "#" if player in (None, owner) else ".")
            pictures |= {ship.lower(): ship for ship in afloat}
            fills = dict.fromkeys(afloat, "#ff8a3d") | {ship.lower(): "#8e1b1b" for ship in sunk}
            is_fired_at = last is not None and owner == count % 2
            return Grid(
                self.rows(sea.translate(str.maketrans(pictures | {"o": "•"}))),
                fills=fills | {"#": "#607d8b"},
                background="#cfe8fa",
                row_labels=ascii_lowercase[: self.size],
                column_labels=[str(number) for number in range(1, self.size + 1)],
                marked=[divmod(last or 0, self.size)] if is_fired_at else [],
                caption=" ".join(f"{ship}{self.lengths[ship]}" for ship in afloat),
                clickable=(owner == player) == bool(self.next_ship(count)),
            )

        return [grid(1), grid(0)] if player == 1 else [grid(0), grid(1)]

    def bot_easy(self, view: str, moves: list[str]) -> str:
        """Fires at random, and after a hit at the cells around it."""
        _, seen = self.read(view)
        wounded = [s.lower() for s, n in self.lengths.items() if seen.count(s.lower()) < n]
        hits = [divmod(cell, self.size) for cell, letter in enumerate(seen) if letter in wounded]

        def is_beside_hit(move: str) -> bool:
            row, column = divmod(self.cells[move], self.size)
            return any(abs(row - r) + abs(column - c) == 1 for r, c in hits)

        return choice((hits and list(filter(is_beside_hit, moves))) or moves)

    def bot_medium(self, view: str, moves: list[str]) -> str:
        """Fires at a place where the ship with the fewest places may lie."""
        if "shoot" not in view:
            return choice(moves)
        _, seen = self.read(view)
        afloat = [s for s, length in self.lengths.items() if seen.count(s.lower()) < length]
        places = min((self.possible(ship, seen) for ship in afloat), key=len)
        return choice([name for name in list(self.cells)[choice(places)] if name in moves])

    def bot_hard(self, view: str, moves: list[str]) -> str:
        """Fires at the likeliest cell. It hides at the edges, and expects you to."""
        indices = range(self.size**2)

        def weight(place: slice) -> float:
            """Twice as much for a place that touches an edge, and four times for two."""
            rows, columns = zip(*(divmod(cell, self.size) for cell in indices[place]), strict=True)
            edges = {0, self.size - 1}
            return 2.0 ** (bool(edges.intersection(rows)) + bool(edges.intersection(columns)))

        _, task, *_ = view.splitlines()
        if task != "shoot":
            places = self.places[task.split()[1]]
            return choices(moves, [weight(places[move]) for move in moves])[0]
        _, seen = self.read(view)
        chances = [0.0 for _ in indices]
        for ship in self.lengths:
            possible = self.possible(ship, seen)
            total = sum(weights := list(map(weight, possible)))
            for place, share in zip(possible, weights, strict=True):
                for cell in indices[place]:
                    chances[cell] += share / total
        return max(moves, key=lambda move: chances[self.cells[move]] * (1 + random() / 20))
