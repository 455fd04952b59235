"""The engine's side of the Gomocup protocol."""

import dataclasses
import time
from collections.abc import Callable, Iterable
from random import Random

from kletka.errors import InputError
from kletka.games.gomoku.engine import messages, swap2
from kletka.games.gomoku.engine.balance import balance
from kletka.games.gomoku.engine.inbox import STOPS, Inbox
from kletka.games.gomoku.engine.levels import Level
from kletka.games.gomoku.engine.limits import UNLIMITED_TIME, Limits
from kletka.games.gomoku.engine.network import Weights
from kletka.games.gomoku.engine.player import BLACK, WHITE, Player, Point, Question
from kletka.games.gomoku.engine.threads import cores
from kletka.games.gomoku.rules import RULE_OF_CODE, SIZES, Rule

ABOUT = 'name="kletka", version="0.1.0"'
RULES = {**RULE_OF_CODE, 5: Rule.RENJU}  # a code is a set of bits, and Renju's five is exact too
OWN, OPPONENT = 1, 2
LIMIT_KEYS = {field.name for field in dataclasses.fields(Limits)}
YIXIN_RENJU = 2  # to any other manager, the continuous game
# Yixin-Board sends these straight after the engine's move, so pondering goes on after them.
AFTER_A_MOVE = ("YXBLOCKRESET", "YXQUERYDATABASEALLT", "YXSHOWFORBID")

# By the rule, the size and the moves so far, a move that needs no search.
Book = Callable[[str, int, list[Point]], Point | None]


class Session:
    """A command that is answered with ERROR changes nothing."""

    def __init__(
        self,
        lines: Iterable[str],
        send: Callable[[str], object],
        weights: Weights,
        level: Level,
        book: Book | None = None,
    ) -> None:
        self._lines, self._send = Inbox(lines), send
        self._weights, self._level, self._book = weights, level, book
        self._limits = Limits()
        self._size = self._rule = 0
        self._owners: dict[Point, int] = {}  # in the order of play
        self._barred: set[Point] = set()
        self._player: Player | None = None
        self._seed: int | None = None
        self._asked = 0.0
        self._is_told_time = self._is_yixin = self._shows_details = self._ponders = False
        self._pondered: Question | None = None

    def run(self) -> None:
        """Obeys the commands until END."""
        commands = self._commands()
        for line in self._lines:
            self._asked = time.monotonic()
            word, rest = _split(line)
            if word == "END":
                return
            if word not in AFTER_A_MOVE:
                self._pondered = None
            try:
                answer = commands[word](rest) if word in commands else _unknown(word)
            except InputError as error:
                answer = f"ERROR {error}"
            except EOFError:
                return
            if answer:
                self._send(answer)
            self._ponder()

    def _commands(self) -> dict[str, Callable[[str], str | None]]:
        return {
            "ABOUT": lambda _: ABOUT,
            "BEGIN": lambda _: self._move(self._owners),
            "BOARD": lambda _: self._move(self._read_board()),
            "INFO": lambda text: self._info(*_split(text)),
            "PLAY": self._play,
            "RECTSTART": self._rectstart,
            "RESTART": lambda _: self._start(str(self._started())),
            "START": self._start,
            "SWAP2BOARD": self._swap2board,
            "TAKEBACK": self._takeback,
            "TURN": lambda text: self._move(self._with(self._owners, text, OPPONENT)),
            # A stop has done its work by the time that its turn comes.
            **dict.fromkeys(STOPS, lambda _: None),
            "YXBALANCEONE": lambda _: self._balance(1),
            "YXBALANCETWO": lambda _: self._balance(2),
            "YXBLOCK": lambda _: self._barred.update(self._read_points()),
            "YXBLOCKRESET": lambda _: self._barred.clear(),
            "YXBLOCKUNDO": lambda _: self._barred.difference_update(self._read_points()),
            "YXBOARD": self._yxboard,
            "YXHASHCLEAR": self._yxhashclear,
            "YXNBEST": lambda text: self._move(self._owners, max(1, *_numbers(text, "COUNT"))),
            "YXQUERYDATABASEALLT": self._yxquerydatabase,
            "YXSEARCHDEFEND": lambda _: self._move(self._owners, self._size**2),
            "YXSHOWFORBID": self._yxshowforbid,
            "YXSHOWINFO": self._yxshowinfo,
            "YXSWAP2STEP1": lambda _: self._yxswap2({}),
            "YXSWAP2STEP2": lambda _: self._yxswap2(self._owners),
            "YXSWAP2STEP3": lambda _: self._yxswap2(self._owners),
        }

    def _info(self, key: str, text: str) -> None:
        """INFO has no answer, not even an error, so what can't be used is passed over."""
        key = key.lower()
        try:
            value = int(text)
        except ValueError:
            return
        if key == "rule":
            self._rule = value
        elif key == "seed":
            self._seed = value
        elif key == "pondering":
            self._ponders = value > 0
        elif key == "show_detail":
            self._shows_details = value > 0
        elif key in LIMIT_KEYS:
            setattr(self._limits, key, max(-1, min(value, 1 << 62)))
            self._is_told_time |= key == "time_left"
            if key == "timeout_match" and not self._is_told_time and not self._owners:
                self._wind_clock()

    def _wind_clock(self) -> None:
        """For a manager that sends no time_left. Starting the process counts, so allow for it."""
        match = self._limits.timeout_match
        self._limits.time_left = match - 200 if match > 0 else None

    def _start(self, text: str) -> str:
        (size,) = _numbers(text, "SIZE")
        if size not in SIZES:
            raise InputError(f"the size must be from {SIZES[0]} to {SIZES[-1]}, not {size}")
        # Yixin-Board starts again before every search, and means no new game by it.
        if not self._is_yixin or size != self._size:
            self._player, self._barred = None, set()
        if self._size and not self._is_yixin:
            self._is_told_time = False
            self._wind_clock()
        self._size, self._owners = size, {}
        return "OK"

    def _rectstart(self, text: str) -> str:
        width, height = _numbers(text, "WIDTH,HEIGHT")
        if width != height:
            raise InputError("the board must be square")
        return self._start(str(width))

    def _read_board(self) -> dict[Point, int]:
        owners: dict[Point, int] = {}
        for line in self._until_done():
            owner = _numbers(line, "X,Y,FIELD")[2]
            if owner not in (OWN, OPPONENT):
                raise InputError(f"a field must be 1 or 2, not {owner}")
            owners = self._with(owners, line.rpartition(",")[0], owner)
        return owners

    def _read_points(self) -> list[Point]:
        return [self._point(line) for line in self._until_done()]

    def _swap2board(self, _: str) -> str:
        """After a swap the game goes on with TURN or BOARD, and after added stones with BOARD."""
        colours: dict[Point, int] = {}
        for line in self._until_done():
            colours = self._with(colours, line, len(colours) % 2)
        added = self._swap2(colours)
        own = WHITE if len(added) == 1 else BLACK
        stones = [*colours, *added]
        self._owners = {at: OWN if i % 2 == own else OPPONENT for i, at in enumerate(stones)}
        return messages.points(added) or "SWAP"

    def _swap2(self, colours: dict[Point, int]) -> tuple[Point, ...]:
        question = self._question(colours, len(colours) % 2)
        added = swap2.decide(self._ready_player(), question, Random(self._seed))
        self._charge_clock()
        return added

    def _play(self, text: str) -> str:
        self._owners = self._with(self._owners, text, OWN)
        return "{},{}".format(*self._point(text))

    def _takeback(self, text: str) -> str:
        if self._owners.pop(self._point(text), None) is None:
            raise InputError("there is no stone on {},{}".format(*self._point(text)))
        return "OK"

    def _move(self, owners: dict[Point, int], count: int | None = None) -> str:
        """With a `count`, it shows so many moves as it thinks."""
        colours, own = self._colours(owners)
        if not count and (known := self._book_move(colours)):
            self._charge_clock()
            self._owners = {**owners, known: OWN}
            return f"MESSAGE from the proof\n{messages.points([known])}"
        for choices in self._ready_player().think(self._question(colours, own), count):
            if count or self._shows_details:
                self._send("\n".join(messages.details(choices, self._size, self._elapsed())))
        self._charge_clock()
        point = choices[0].point
        self._owners = {**owners, point: OWN}
        if self._ponders and not count and len(self._owners) < self._size**2:
            self._pondered = self._question({**colours, point: own}, 1 - own)
        return f"{messages.summary(choices[0], self._elapsed())}\n{messages.points([point])}"

    def _book_move(self, colours: dict[Point, int]) -> Point | None:
        """A book needs the order of play, which BOARD may not give."""
        if not self._book or any(colour != i % 2 for i, colour in enumerate(colours.values())):
            return None
        point = self._book(self._ready_player().rule, self._size, list(colours))
        return None if point in self._barred else point

    def _ponder(self) -> None:
        """Searches the opponent's position until a line comes, and so fills the table."""
        if self._pondered and self._player and self._lines.is_idle():
            self._player.ponder(self._pondered, lambda: not self._lines.is_idle())

    def _balance(self, stones: int) -> str:
        question = self._question(*self._colours(self._owners))
        added = balance(self._ready_player(), question, stones, Random(self._seed)).points
        self._owners |= zip(added, (OWN, OPPONENT), strict=False)
        return messages.points(added)

    def _yxboard(self, _: str) -> None:
        self._owners = self._read_board()

    def _yxhashclear(self, _: str) -> None:
        self._player = None

    def _yxquerydatabase(self, _: str) -> None:
        """The board asks after every move. There is no database, so there is nothing to show."""
        self._until_done()

    def _yxshowforbid(self, _: str) -> str:
        colours, turn = _colours_in_order(self._owners)
        fouls = self._ready_player().fouls(colours) if turn == BLACK else []
        return f"FORBID {''.join(f'{x:02}{y:02}' for x, y in fouls)}."

    def _yxshowinfo(self, _: str) -> str:
        self._is_yixin = True
        # The size is the logarithm of kilobytes.
        return f"MESSAGE INFO MAX_THREAD_NUM {cores()}\nMESSAGE INFO MAX_HASH_SIZE 20"

    def _yxswap2(self, owners: dict[Point, int]) -> str:
        added = self._swap2(_colours_in_order(owners)[0])
        return "\n".join(messages.swap2(len(owners), added))

    def _colours(self, owners: dict[Point, int]) -> tuple[dict[Point, int], int]:
        """Each stone's colour, and the side to move. Yixin-Board asks for either side's moves."""
        return _colours_in_order(owners) if self._is_yixin else _colours_by_owner(owners)

    def _question(self, colours: dict[Point, int], colour: int) -> Question:
        stop = self._lines.holds_stop
        return Question(colours, colour, self._limits, self._asked, stop, self._barred)

    def _ready_player(self) -> Player:
        is_renju = self._is_yixin and self._rule == YIXIN_RENJU
        if (rule := Rule.RENJU if is_renju else RULES.get(self._rule)) is None:
            raise InputError(f"the rule must be 0, 1 or 4, not {self._rule}")
        if self._player is None or self._player.rule != rule:
            self._player = Player(self._started(), rule, self._weights, self._level, self._seed)
        return self._player

    def _elapsed(self) -> float:
        return time.monotonic() - self._asked

    def _charge_clock(self) -> None:
        if self._limits.time_left is not None and self._limits.time_left < UNLIMITED_TIME:
            self._limits.time_left -= 1 + int(1000 * self._elapsed())

    def _until_done(self) -> list[str]:
        """Reads all of a list before any of it is judged, so that no line passes for a command."""
        lines: list[str] = []
        for line in self._lines:
            if line.upper() == "DONE":
                return lines
            if line.upper() == "END":
                break
            # One more than a board holds is enough to be refused.
            if len(lines) <= SIZES[-1] ** 2:
                lines.append(line)
        raise EOFError

    def _with(self, stones: dict[Point, int], text: str, value: int) -> dict[Point, int]:
        point = self._point(text)
        if point in stones:
            raise InputError("{},{} is already taken".format(*point))
        return {**stones, point: value}

    def _point(self, text: str) -> Point:
        size = self._started()
        x, y = _numbers(text, "X,Y")
        if not (0 <= x < size and 0 <= y < size):
            raise InputError(f"{x},{y} is off the board")
        return x, y

    def _started(self) -> int:
        if not self._size:
            raise InputError("START must come first")
        return self._size


def _split(line: str) -> tuple[str, str]:
    word, rest, *_ = *line.split(maxsplit=1), "", ""
    return word.upper(), rest


def _numbers(text: str, form: str) -> list[int]:
    try:
        return [int(part) for part, _ in zip(text.split(","), form.split(","), strict=True)]
    except ValueError:
        raise InputError(f"expected {form}, not {text[:40]!a}") from None


def _unknown(word: str) -> str:
    return f"UNKNOWN command {word[:40]!a}"


def _colours_in_order(owners: dict[Point, int]) -> tuple[dict[Point, int], int]:
    return {point: i % 2 for i, point in enumerate(owners)}, len(owners) % 2


def _colours_by_owner(owners: dict[Point, int]) -> tuple[dict[Point, int], int]:
    """The engine is to move. Its colour is told by the counts or, after a pass, by who began."""
    order = list(owners.values())
    behind = order.count(OPPONENT) - order.count(OWN)
    is_black = behind == 0 if behind in (0, 1) else order[0] == OWN
    own = BLACK if is_black else WHITE
    return {point: own if owner == OWN else 1 - own for point, owner in owners.items()}, own
