"""Draws fleets and shoots at them with the champion's own code, compiled for this processor.

A fleet is a row of ten berth numbers, longest ship first. A layout is a fleet whose last ships
are NOWHERE. A placer is four numbers: how much long ships and one-deckers like to spare open
water, and how much each like the shore. Costs say what each number of misses is worth.
"""

import ctypes
import subprocess
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from kletka.errors import MachineError
from kletka.games.battleship.rules import CELLS, DECK, FLEET, SIZE, WATER
from kletka.games.battleship.tuning.tables import Floats, Ints

BOTS = Path(__file__).parents[1] / "bots"
ROW, BERTHS, SHIPS, LONG_SHIPS, NOWHERE = 11, 7 * 112, len(FLEET), 6, -1
ALL_SHIPS = 2**SHIPS - 1
SINGLES = ALL_SHIPS >> LONG_SHIPS << LONG_SHIPS
MISSES = np.arange(CELLS + 1, dtype=np.float32)

_BERTH = np.dtype(
    [("decks", "i4"), ("deck", "i4", 4), ("rim_cells", "i4"), ("rim", "i4", 14), ("slot", "i4")]
)
_FLAGS = "-std=c++17 -O3 -march=native -ffast-math -fno-semantic-interposition -fPIC"
# Unrolled whole, the loops over the neurons are no longer vectorised.
_FLAGS += " --param max-completely-peel-times=5 --param vect-max-version-for-alias-checks=40"
_FLAGS += " -funroll-loops -fno-tree-loop-distribute-patterns -fno-loop-unroll-and-jam"


@dataclass(frozen=True)
class Shooter:
    """An informed one has in mind the layouts last revealed to the range."""

    styles: Floats
    gunner: Floats
    informed: bool = False


@dataclass(frozen=True)
class Lesson:
    """Asks for the gradient of the weighted costs, less a reward for the shots' entropy."""

    gradient: Floats
    weights: ArrayLike
    entropy: float
    memory: float = 0.97


class FiringRange:
    def __init__(self, seed: int) -> None:
        self._library = _compile()
        self.seed(seed)
        berths = np.zeros(BERTHS, _BERTH)
        self._call("prepare", berths)
        self.slot: Ints = berths["slot"]
        self.length: Ints = berths["decks"]  # 0 for a number that is no berth
        # The last row stays empty, and stands for NOWHERE.
        self.decks = np.zeros((BERTHS + 1, CELLS), np.float32)
        self.rim = np.zeros((BERTHS + 1, CELLS), np.float32)
        for number, berth in enumerate(berths):
            decks, rim = berth["deck"][: berth["decks"]], berth["rim"][: berth["rim_cells"]]
            self.decks[number, decks // ROW * SIZE + decks % ROW] = 1
            self.rim[number, rim // ROW * SIZE + rim % ROW] = 1
        self.footprint = self.decks + self.rim

    def seed(self, seed: int) -> None:
        self.rng = np.random.default_rng(seed)
        self._call("seed_draws", seed)

    def stir(self, fleets: Ints, placers: ArrayLike, lifted: ArrayLike, *, shove: bool) -> Ints:
        """Draws anew the ships in the bit masks `lifted`. Long ones may `shove` one-deckers."""
        fleets = fleets.copy()
        placers = np.broadcast_to(placers, (len(fleets), 4)).astype(np.float32, order="C")
        lifted = np.broadcast_to(lifted, len(fleets)).astype(np.int32)
        self._call("stir", len(fleets), fleets, placers, lifted, shove)
        return fleets

    def strew(self, layouts: Ints) -> Ints:
        """Completes layouts as the champion does."""
        fleets = layouts.copy()
        self._call("strew", len(fleets), fleets)
        return fleets

    def reveal(self, layouts: Ints, shares: Floats) -> None:
        self._call("reveal", len(layouts), layouts, shares)

    def shoot(
        self, fleets: Ints, shooter: Shooter, costs: Floats = MISSES, lesson: Lesson | None = None
    ) -> tuple[Ints, Floats]:
        """Each game's misses, and its cost with most of the luck taken out."""
        games = len(fleets)
        misses, fair = np.zeros(games, np.int32), np.zeros(games, np.float32)
        learning: list[NDArray[Any] | None] = [None] * 3
        if lesson:
            weights = np.broadcast_to(lesson.weights, games).astype(np.float32)
            learning = [weights, np.array([lesson.entropy, lesson.memory], "f4"), lesson.gradient]
        who = (shooter.styles, shooter.informed, shooter.gunner)
        self._call("shoot", games, fleets, *who, costs, misses, fair, *learning)
        return misses, fair

    def blind_misses(self, fleets: Ints, turns: ArrayLike = 0) -> Ints:
        """Those of the ladder's finisher, or of one who takes the cells by a 10x10 of `turns`."""
        grid = np.pad(np.broadcast_to(turns, (SIZE, SIZE)), [(0, 0), (0, ROW - SIZE)])
        misses = np.zeros(len(fleets), np.int32)
        self._call("shoot_blindly", len(fleets), fleets, grid.astype(np.int32), misses)
        return misses

    def open_water(self, fleets: Ints) -> NDArray[np.bool_]:
        """For each fleet, the cells that its long ships and their rims leave free."""
        return np.asarray(self.footprint[fleets[:, :LONG_SHIPS]].sum(axis=1) == 0)

    def field(self, fleet: Ints) -> str:
        return "".join(DECK if deck else WATER for deck in self.decks[fleet].sum(axis=0))

    def _call(self, name: str, *arguments: int | NDArray[Any] | None) -> None:
        function = self._library[name]
        function.restype = None
        function(*(_pointer(each) if isinstance(each, np.ndarray) else each for each in arguments))


def _pointer(array: NDArray[Any]) -> ctypes.c_void_p:
    if not array.flags.c_contiguous or array.dtype in (np.float64, np.int64):
        raise TypeError("the firing range takes contiguous arrays of 32-bit numbers")
    return ctypes.c_void_p(array.ctypes.data)


def _compile() -> ctypes.CDLL:
    source = str(Path(__file__).with_suffix(".cpp"))
    with TemporaryDirectory() as folder:
        # Linked with -ffast-math, it would change the arithmetic of the whole process.
        for words in (
            [*_FLAGS.split(), "-I", str(BOTS), "-c", source, "-o", "range.o"],
            ["-shared", "range.o", "-o", "range.so"],
        ):
            done = subprocess.run(["g++", *words], capture_output=True, text=True, cwd=folder)
            if done.returncode:
                raise MachineError(f"the champion doesn't compile:\n{done.stderr}")
        return ctypes.CDLL(str(Path(folder, "range.so")))
