"""Draws fleets and shoots at them with the champion's own code, compiled for this processor.

A placement is one place where a ship can lie (a `Berth` in the module), and its rim is the water
beside it. A fleet is a row of ten placement numbers, longest ship first. A layout is a fleet whose
last ships are UNPLACED. A placer is four numbers: how much long ships and one-deckers prefer to
save open water, and how much each prefer the border. Costs give a cost for each number of misses.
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
from kletka.games.battleship.rules import CELLS, FLEET, SIZE
from kletka.games.battleship.training.tables import Floats, Ints

BOTS = Path(__file__).parents[1] / "bots"
ROW, PLACEMENTS, SHIPS, LONG_SHIPS, UNPLACED = 11, 7 * 112, len(FLEET), 6, -1
ALL_SHIPS = 2**SHIPS - 1
SINGLES = ALL_SHIPS >> LONG_SHIPS << LONG_SHIPS
MISSES = np.arange(CELLS + 1, dtype=np.float32)

_PLACEMENT = np.dtype(
    [("decks", "i4"), ("deck", "i4", 4), ("rim_cells", "i4"), ("rim", "i4", 14), ("slot", "i4")]
)
_FLAGS = "-std=c++17 -O3 -march=native -ffast-math -fno-semantic-interposition -fPIC"
# Unrolled whole, the loops over the neurons are no longer vectorised.
_FLAGS += " --param max-completely-peel-times=5 --param vect-max-version-for-alias-checks=40"
_FLAGS += " -funroll-loops -fno-tree-loop-distribute-patterns -fno-loop-unroll-and-jam"


@dataclass(frozen=True)
class Shooter:
    """An informed one knows the layouts last given to `Simulator.reveal`."""

    styles: Floats
    gunner: Floats
    informed: bool = False


@dataclass(frozen=True)
class GradientRequest:
    """Asks for the gradient of the weighted costs, less a reward for the shots' entropy."""

    gradient: Floats
    weights: ArrayLike
    entropy: float


class Simulator:
    def __init__(self, seed: int) -> None:
        self._library = _compile()
        self.seed(seed)
        placements = np.zeros(PLACEMENTS, _PLACEMENT)
        self._call("prepare", placements)
        self.slot: Ints = placements["slot"]
        self.length: Ints = placements["decks"]  # 0 for a number that is no placement
        # The last row stays empty, and stands for UNPLACED.
        self.decks = np.zeros((PLACEMENTS + 1, CELLS), np.float32)
        self.rim = np.zeros((PLACEMENTS + 1, CELLS), np.float32)
        for number, placement in enumerate(placements):
            decks = placement["deck"][: placement["decks"]]
            rim = placement["rim"][: placement["rim_cells"]]
            self.decks[number, decks // ROW * SIZE + decks % ROW] = 1
            self.rim[number, rim // ROW * SIZE + rim % ROW] = 1
        self.footprint = self.decks + self.rim

    def seed(self, seed: int) -> None:
        self.rng = np.random.default_rng(seed)
        self._call("seed_draws", seed)

    def redraw(
        self, fleets: Ints, placers: ArrayLike, ships_to_move: ArrayLike, *, displace: bool
    ) -> Ints:
        """Places again the ships in these bit masks. Long ones may `displace` one-deckers."""
        fleets = fleets.copy()
        placers = np.broadcast_to(placers, (len(fleets), 4)).astype(np.float32, order="C")
        ships_to_move = np.broadcast_to(ships_to_move, len(fleets)).astype(np.int32)
        self._call("redraw", len(fleets), fleets, placers, ships_to_move, displace)
        return fleets

    def complete(self, layouts: Ints) -> Ints:
        """Completes layouts as the champion does."""
        fleets = layouts.copy()
        self._call("complete", len(fleets), fleets)
        return fleets

    def reveal(self, layouts: Ints, shares: Floats) -> None:
        self._call("reveal", len(layouts), layouts, shares)

    def shoot(
        self,
        fleets: Ints,
        shooter: Shooter,
        costs: Floats = MISSES,
        request: GradientRequest | None = None,
    ) -> tuple[Ints, Floats]:
        """Each game's misses, and its cost with most of the luck taken out."""
        games = len(fleets)
        misses, smoothed = np.zeros(games, np.int32), np.zeros(games, np.float32)
        learning: list[NDArray[Any] | None] = [None] * 3
        if request:
            weights = np.broadcast_to(request.weights, games).astype(np.float32)
            learning = [weights, np.array(request.entropy, "f4"), request.gradient]
        shooter_parts = (shooter.styles, shooter.informed, shooter.gunner)
        self._call("shoot", games, fleets, *shooter_parts, costs, misses, smoothed, *learning)
        return misses, smoothed

    def blind_misses(self, fleets: Ints, order: ArrayLike = 0) -> Ints:
        """The misses of `builtin:finisher`, or of a shooter who takes cells in this 10x10 order."""
        grid = np.pad(np.broadcast_to(order, (SIZE, SIZE)), [(0, 0), (0, ROW - SIZE)])
        misses = np.zeros(len(fleets), np.int32)
        self._call("shoot_blindly", len(fleets), fleets, grid.astype(np.int32), misses)
        return misses

    def open_water(self, fleets: Ints) -> NDArray[np.bool_]:
        """For each fleet, the cells that its long ships and their rims leave free."""
        return np.asarray(self.footprint[fleets[:, :LONG_SHIPS]].sum(axis=1) == 0)

    def _call(self, name: str, *arguments: int | NDArray[Any] | None) -> None:
        function = self._library[name]
        function.restype = None
        function(*(_pointer(each) if isinstance(each, np.ndarray) else each for each in arguments))


def _pointer(array: NDArray[Any]) -> ctypes.c_void_p:
    if not array.flags.c_contiguous or array.dtype in (np.float64, np.int64):
        raise TypeError("the simulator takes contiguous arrays of 32-bit numbers")
    return ctypes.c_void_p(array.ctypes.data)


def _compile() -> ctypes.CDLL:
    source = str(Path(__file__).with_suffix(".cpp"))
    with TemporaryDirectory() as folder:
        # Linked with -ffast-math, it would change the arithmetic of the whole process.
        for words in (
            [*_FLAGS.split(), "-I", str(BOTS), "-c", source, "-o", "simulator.o"],
            ["-shared", "simulator.o", "-o", "simulator.so"],
        ):
            done = subprocess.run(["g++", *words], capture_output=True, text=True, cwd=folder)
            if done.returncode:
                raise MachineError(f"the champion doesn't compile:\n{done.stderr}")
        return ctypes.CDLL(str(Path(folder, "simulator.so")))
