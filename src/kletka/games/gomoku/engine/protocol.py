"""The engine's side of the Gomocup protocol."""

import dataclasses
import time
from collections.abc import Callable, Iterable, Iterator

from kletka.errors import InputError
from kletka.games.gomoku.engine.levels import Level
from kletka.games.gomoku.engine.limits import UNLIMITED_TIME, Limits
from kletka.games.gomoku.engine.player import BLACK, WHITE, Choice, Player, Point
from kletka.games.gomoku.engine.search import plies_to_five
from kletka.games.gomoku.rules import RULE_OF_CODE, SIZES, Rule

ABOUT = 'name="kletka", version="0.1.0"'
RULES = {**RULE_OF_CODE, 5: Rule.RENJU}  # a code is a set of bits, and Renju's five is exact too
OWN, OPPONENT = 1, 2
LIMIT_KEYS = {field.name for field in dataclasses.fields(Limits)}
# Near a corner, so that it fits every size. On 15×15 the search finds it even.
SWAP2_OPENING = "2,3 3,3 4,1"


class Session:
    """A command that is answered with ERROR changes nothing."""

    def __init__(self, lines: Iterable[str], weights: bytes, level: Level) -> None:
        self._lines = filter(None, map(str.strip, lines))
        self._weights, self._level = weights, level
        self._limits = Limits()
        self._size = self._rule = 0
        self._owners: dict[Point, int] = {}  # in the order of play
        self._player: Player | None = None
        self._seed: int | None = None
        self._asked = 0.0
        self._is_told_time = False

    def answers(self) -> Iterator[str]:
        """Reads a command only when the last answer has been taken."""
        commands: dict[str, Callable[[str], str]] = {
            "ABOUT": lambda _: ABOUT,
            "BEGIN": lambda _: self._move(self._owners),
            "BOARD": self._board,
            "PLAY": self._play,
            "RECTSTART": self._rectstart,
            "RESTART": lambda _: self._start(str(self._started())),
            "START": self._start,
            "SWAP2BOARD": self._swap2board,
            "TAKEBACK": self._takeback,
            "TURN": lambda text: self._move(self._with(self._owners, text, OPPONENT)),
        }
        for line in self._lines:
            self._asked = time.monotonic()
            word, rest = _split(line)
            if word == "END":
                return
            if word == "INFO":
                self._info(*_split(rest))
            elif word not in commands:
                yield f"UNKNOWN command {word[:40]!a}"
            else:
                try:
                    yield commands[word](rest)
                except InputError as error:
                    yield f"ERROR {error}"
                except EOFError:
                    return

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
        if self._size:
            self._is_told_time = False
            self._wind_clock()
        self._size, self._owners, self._player = size, {}, None
        return "OK"

    def _rectstart(self, text: str) -> str:
        width, height = _numbers(text, "WIDTH,HEIGHT")
        if width != height:
            raise InputError("the board must be square")
        return self._start(str(width))

    def _board(self, _: str) -> str:
        owners: dict[Point, int] = {}
        for line in self._until_done():
            owner = _numbers(line, "X,Y,FIELD")[2]
            if owner not in (OWN, OPPONENT):
                raise InputError(f"a field must be 1 or 2, not {owner}")
            owners = self._with(owners, line.rpartition(",")[0], owner)
        return self._move(owners)

    def _swap2board(self, _: str) -> str:
        """Takes the better colour. The game itself then begins with BOARD."""
        colours: dict[Point, int] = {}
        for line in self._until_done():
            colours = self._with(colours, line, len(colours) % 2)
        self._started()
        if not colours:
            return SWAP2_OPENING
        if len(colours) not in (3, 5):
            raise InputError(f"SWAP2BOARD takes 0, 3 or 5 stones, not {len(colours)}")
        choice = self._choose(colours, WHITE)
        self._owners = {
            point: OWN if (colour == WHITE) == (choice.score >= 0) else OPPONENT
            for point, colour in colours.items()
        }
        if choice.score < 0:
            return "SWAP"
        self._owners[choice.point] = OWN
        return "{},{}".format(*choice.point)

    def _play(self, text: str) -> str:
        self._owners = self._with(self._owners, text, OWN)
        return "{},{}".format(*self._point(text))

    def _takeback(self, text: str) -> str:
        if self._owners.pop(self._point(text), None) is None:
            raise InputError("there is no stone on {},{}".format(*self._point(text)))
        return "OK"

    def _move(self, owners: dict[Point, int]) -> str:
        own = _own_colour(list(owners.values()))
        colours = {point: own if owner == OWN else 1 - own for point, owner in owners.items()}
        choice = self._choose(colours, own)
        self._owners = {**owners, choice.point: OWN}
        report = _report(choice, time.monotonic() - self._asked)
        return "MESSAGE {}\n{},{}".format(report, *choice.point)

    def _choose(self, colours: dict[Point, int], colour: int) -> Choice:
        if (rule := RULES.get(self._rule)) is None:
            raise InputError(f"the rule must be 0, 1 or 4, not {self._rule}")
        if self._player is None or self._player.rule != rule:
            self._player = Player(self._started(), rule, self._weights, self._level, self._seed)
        choice = self._player.choose(colours, colour, self._limits, self._asked)
        if self._limits.time_left is not None and self._limits.time_left < UNLIMITED_TIME:
            self._limits.time_left -= 1 + int(1000 * (time.monotonic() - self._asked))
        return choice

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


def _own_colour(owners: list[int]) -> int:
    """By the count of stones; if someone has passed, by who played first."""
    behind = owners.count(OPPONENT) - owners.count(OWN)
    is_black = behind == 0 if behind in (0, 1) else owners[0] == OWN
    return BLACK if is_black else WHITE


def _report(choice: Choice, seconds: float) -> str:
    plies = plies_to_five(choice.score)
    verdict = (
        f"{'win' if choice.score > 0 else 'loss'} {plies}" if plies else f"score {choice.score}"
    )
    return f"depth {choice.depth} {verdict} nodes {choice.nodes} time {1000 * seconds:.0f}"
