"""The engine's network (see engine/network.py), in floats and for whole batches."""

from itertools import product

import torch
from torch import Tensor, nn
from torch.nn import functional

from kletka.games.gomoku.engine import lines, packing
from kletka.games.gomoku.training import planes as bits
from kletka.games.gomoku.training.planes import AREA, SIDE

LINES = lines.SIDES * (lines.SIDES + 1) // 2
RULES = 3
STEPS = ((1, 0), (0, 1), (1, 1), (-1, 1))
MOST_ROW, MOST_WEIGHT = 3.98, 1.999  # that the engine's 16 bits can hold
GENERATOR = 128  # the width of the small network that makes the rows


class Pupil(nn.Module):
    pairs: Tensor
    taps: Tensor

    def __init__(self, width: int, mixed: int, hidden: int) -> None:
        super().__init__()
        self.finder = LineFinder()
        # The rows are made by a small network, so that rare lines learn from common ones.
        high, low = torch.tril_indices(lines.SIDES, lines.SIDES)
        self.register_buffer("pairs", (functional.one_hot(high) + functional.one_hot(low)).float())
        self.sides = nn.Parameter(torch.randn(lines.SIDES, GENERATOR) / 2)
        self.kinds = nn.Parameter(torch.randn(RULES * 8, 1, GENERATOR) / 2)
        self.lines = nn.Parameter(torch.zeros(LINES, GENERATOR))
        self.generator = nn.Sequential(
            nn.ReLU(), nn.Linear(GENERATOR, GENERATOR), nn.ReLU(), nn.Linear(GENERATOR, width)
        )
        taps = functional.one_hot(torch.tensor([2, 1, 2, 1, 0, 1, 2, 1, 2]))
        self.register_buffer("taps", taps.float())
        self.mixing = nn.Parameter(torch.randn(3, mixed) * 0.15 + torch.tensor([[0.7], [0], [0]]))
        self.mixing_bias = nn.Parameter(torch.zeros(mixed))
        self.hidden, self.inner = Layer(2 * width, hidden), Layer(hidden, hidden)
        self.value, self.policy = Layer(hidden, 1), Layer(hidden, width)
        self.refine = Layer(width + mixed, hidden)
        self.refine_bias, self.refine_policy = Layer(hidden, hidden), Layer(hidden, hidden)

    def forward(self, flags: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """The mover's log-odds, the moves' logits, and their refined logits."""
        kind = torch.bfloat16 if flags.is_cuda else torch.float32
        active = functional.hardtanh(self._sums(flags).to(kind), 0, 2)
        count = len(self.mixing_bias)
        first, rest = active.split([count, active.shape[2] - count], 2)
        mixed = self._mix(first.contiguous())
        cells = torch.cat([mixed, rest], 2)
        on_board = (bits.stones(flags) != bits.WALL).to(kind)
        totals = (on_board[:, None] @ cells)[:, 0].float() / 16
        pool = torch.cat([totals, (cells * on_board[:, :, None]).max(1).values.float()], 1)
        head = 2 * bits.rule(flags[:, :1]) + bits.turn(flags[:, :1])
        heads = (head == torch.arange(2 * RULES, device=flags.device)).float()
        hidden = functional.hardtanh(self.hidden(pool, heads), 0, 16)
        value = self.value(functional.hardtanh(self.inner(hidden, heads), 0, 16), heads)[:, 0]
        logits = (cells @ self.policy(hidden, heads).to(kind)[:, :, None])[:, :, 0].float()
        refine = (heads @ self.refine.weights().flatten(1)).to(kind)
        inputs = torch.cat([active, mixed], 2)
        bias = self.refine_bias(hidden, heads).to(kind)[:, None]
        inner = torch.baddbmm(bias, inputs, refine.view(len(flags), inputs.shape[2], -1))
        weights = self.refine_policy(hidden, heads).to(kind)[:, :, None]
        return value, logits, logits + (functional.hardtanh(inner, 0, 4) @ weights)[:, :, 0]

    def losses(self, flags: Tensor, opinions: Tensor) -> Tensor:
        """Divergences from the teacher: of the chance, the refined logits and the plain ones."""
        value, plain, refined = self(flags)
        moves, (win, draw, loss) = opinions[:, :AREA].float(), opinions[:, AREA:].float().unbind(1)
        odds = ((win + draw / 2 + 1e-4) / (loss + draw / 2 + 1e-4)).log()
        # The softer term keeps won positions apart, which the search and the prover must rank.
        found = [_divergence(value, odds) + _divergence(value / 3, odds / 3)]
        for logits in (refined, plain):
            found.append((moves.exp() * (moves - bits.move_logits(logits, flags))).sum(1).mean())
        return torch.stack(found)

    @torch.no_grad()
    def packed(self) -> bytes:
        """For the engine's `Weights`."""
        rows = (self._rows() * self.finder.used()[:, :, None]).unflatten(0, (RULES, 8)).cpu()
        mixing = torch.cat([self.mixing, self.mixing_bias.clamp(max=0)[None]]).cpu().numpy()
        layers = [getattr(self, name).with_biases().cpu().numpy() for name in packing.Head._fields]
        heads = [packing.Head(*(layer[head] for layer in layers)) for head in range(2 * RULES)]
        heads = [head._replace(refine=head.refine[:-1]) for head in heads]
        return b"".join(
            packing.pack(rows[rule].numpy(), mixing, heads[2 * rule : 2 * rule + 2])
            for rule in range(RULES)
        )

    def _sums(self, flags: Tensor) -> Tensor:
        """Each sample has its own row of zeros, as a GPU adds up a row's gradients one by one."""
        rows, numbers = self._rows().flatten(0, 1), self.finder(flags)
        zeros = len(rows) + torch.arange(len(flags), device=flags.device, dtype=numbers.dtype)
        numbers = numbers.where(numbers > 0, zeros[:, None, None]).flatten(0, 1)
        rows = functional.pad(rows, (0, 0, 0, len(flags)))
        return functional.embedding_bag(numbers, rows, mode="sum").unflatten(0, (-1, AREA))

    def _rows(self) -> Tensor:
        rows = self.generator(self.pairs @ self.sides + self.lines + self.kinds)
        return functional.hardtanh(rows, -MOST_ROW, MOST_ROW)

    def _mix(self, cells: Tensor) -> Tensor:
        """The same in all eight symmetries of the board. The bias leaves empty space at zero."""
        kernel = (self.taps @ self.mixing).T.reshape(-1, 1, 3, 3).to(cells.dtype)
        bias = self.mixing_bias.clamp(max=0).to(cells.dtype)
        board = cells.unflatten(1, (SIDE, SIDE)).permute(0, 3, 1, 2)
        board = functional.conv2d(board, kernel, bias, padding=1, groups=len(kernel))
        return functional.hardtanh(board.permute(0, 2, 3, 1).flatten(1, 2), 0, 2)


def _divergence(log_odds: Tensor, target: Tensor) -> Tensor:
    cross_entropy, chance = functional.binary_cross_entropy_with_logits, target.sigmoid()
    return cross_entropy(log_odds, chance) - cross_entropy(target, chance)


class Layer(nn.Module):
    """A linear layer for each rule and side to move. The rules share most of their weights."""

    def __init__(self, inputs: int, outputs: int) -> None:
        super().__init__()
        self.shared = nn.Parameter(torch.randn(2, inputs, outputs) * inputs**-0.5)
        self.own = nn.Parameter(torch.zeros(RULES, 2, inputs, outputs))
        self.biases = nn.Parameter(torch.zeros(2 * RULES, outputs))

    def forward(self, inputs: Tensor, heads: Tensor) -> Tensor:
        """`heads` has a 1 for each sample's rule and side."""
        return ((inputs @ self.weights() + self.biases[:, None]) * heads.T[:, :, None]).sum(0)

    def weights(self) -> Tensor:
        weights = torch.add(self.shared, self.own, alpha=0.3).flatten(0, 1)
        return functional.hardtanh(weights, -MOST_WEIGHT, MOST_WEIGHT)

    def with_biases(self) -> Tensor:
        return torch.cat([self.weights(), self.biases[:, None]], 1)


class LineFinder(nn.Module):
    """Finds the eight rows of each cell. A side's five cells are first made a number in base 4."""

    places: Tensor
    walls: Tensor
    sides: Tensor
    lines: Tensor
    kinds: Tensor

    def __init__(self) -> None:
        super().__init__()
        places, walls = torch.zeros(AREA, AREA, 4, 2), torch.zeros(AREA, 4, 2)
        cells = torch.arange(AREA)
        for (direction, (dx, dy)), side, place in product(enumerate(STEPS), (0, 1), range(5)):
            distance = (place + 1) * (2 * side - 1)
            x, y = cells % SIDE + distance * dx, cells // SIDE + distance * dy
            inside = (x.minimum(y) >= 0) & (x.maximum(y) < SIDE)
            places[(SIDE * y + x)[inside], cells[inside], direction, side] = 4**place
            walls[~inside, direction, side] += bits.WALL * 4**place
        sides = [_sides(stones[::-1], rule) for rule in range(RULES) for stones in _FIVE_CELLS]
        every_pair = product((False, True), range(lines.SIDES), range(lines.SIDES))
        numbers = [lines.line_number(left, right, on_stone) for on_stone, left, right in every_pair]
        tables = {
            "places": places.flatten(1),
            "walls": walls.flatten(),
            "sides": torch.tensor(sides).int(),
            "lines": torch.tensor(numbers).int(),
            "kinds": torch.tensor(
                [[0, 2], [0, 2], [4, 6], [4, 6]]
            ).int(),  # by direction and colour
        }
        for name, table in tables.items():
            self.register_buffer(name, table, persistent=False)

    def forward(self, flags: Tensor) -> Tensor:
        stones, rule = bits.stones(flags)[:, :, None, None], bits.rule(flags[:, :1]).int()
        rule = rule[:, :, None, None]
        codes = torch.addmm(self.walls, stones.flatten(1).float(), self.places).int()
        sides = functional.embedding(codes.view(-1, AREA, 4, 2) + 4**5 * rule, self.sides)
        on_stone = stones == torch.arange(2, device=flags.device)
        pairs = (on_stone.int() * lines.SIDES + sides[:, :, :, 0]) * lines.SIDES + sides[:, :, :, 1]
        line = self.lines[pairs] * (on_stone | (stones == bits.EMPTY))
        return ((line + LINES * (8 * rule + self.kinds + on_stone)) * (line > 0)).flatten(2)

    def used(self) -> Tensor:
        """Which rows can be met, by rule and kind, and by line."""
        used = torch.zeros(RULES, 2, 2, 2, LINES, device=self.lines.device)
        numbers = self.lines.view(2, lines.SIDES, lines.SIDES)
        for rule, colour, on_stone in product(range(RULES), (0, 1), (0, 1)):
            sides = int(self.sides.view(RULES, -1, 2)[rule, :, colour].max()) + 1
            used[rule, :, colour, on_stone, numbers[on_stone, :sides, :sides].flatten()] = 1
        used[..., 0] = 0
        return used.flatten(0, 3)


_FIVE_CELLS = list(product(range(4), repeat=5))


def _sides(stones: tuple[int, ...], rule: int) -> list[int]:
    """Black's and white's. A five is exact in the standard rule, and for black in Renju."""
    return [
        lines.side_number(
            [
                {colour: lines.OWN, bits.EMPTY: lines.EMPTY}.get(stone, lines.BLOCKED)
                for stone in stones
            ],
            exact=rule == 1 or (rule == 2 and colour == bits.BLACK),
        )
        for colour in (bits.BLACK, bits.WHITE)
    ]
