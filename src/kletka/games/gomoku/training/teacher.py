"""The teacher: a residual convolutional network, too slow to play with but quick to learn."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from kletka.games.gomoku.training import planes as bits
from kletka.games.gomoku.training.planes import AREA, FLAGS, SIDE

FEATURES = 32  # that each byte of a cell is spread into


class Teacher(nn.Module):
    features: Tensor
    offsets: Tensor

    def __init__(self, blocks: int = 12, width: int = 64) -> None:
        super().__init__()
        self.register_buffer("features", _features(), persistent=False)
        self.register_buffer("offsets", torch.tensor([0, 0, 0, 0, 256]).int(), persistent=False)
        self.stem = nn.Linear(5 * FEATURES, width)
        # One tensor, so that the optimiser takes all layers at once. Each block starts as zero.
        kernels = torch.randn(blocks, 2, width, 3, 3, width) * (2 / (9 * width)) ** 0.5
        kernels[:, 1] = 0
        self.kernels = nn.Parameter(kernels.flatten(0, 1))
        self.biases = nn.Parameter(torch.zeros(2 * blocks, width))
        self.overview = nn.Linear(2 * width, width)
        self.last = nn.Linear(width, width)
        self.hidden = nn.Linear(2 * width, 128)
        self.policy = nn.Linear(128, width)
        self.value = nn.Linear(128, 3)

    def forward(self, planes: Tensor) -> tuple[Tensor, Tensor]:
        """The logits of the moves, and of a win, a draw and a loss."""
        with torch.autocast("cuda", torch.bfloat16, enabled=planes.is_cuda):
            cells = self._trunk(planes)
            cells = self.last(cells).relu()
        hidden = self.hidden(_pool(cells).float()).relu()
        moves = cells @ self.policy(hidden).to(cells.dtype)[:, :, None]
        return moves[:, :, 0].float(), self.value(hidden)

    @torch.no_grad()
    def opinions(self, planes: Tensor) -> Tensor:
        moves, results = self(planes)
        return torch.cat([bits.move_logits(moves, planes[..., FLAGS]), results.softmax(1)], 1)

    def losses(self, planes: Tensor, targets: Tensor) -> Tensor:
        """Of the result and of the move: the divergences from the targets."""
        moves, results = self(planes)
        moves = bits.move_logits(moves, planes[..., FLAGS])
        return torch.stack(
            [
                functional.kl_div(results.log_softmax(1), targets[:, AREA:], reduction="batchmean"),
                functional.kl_div(moves, targets[:, :AREA], reduction="batchmean"),
            ]
        )

    def _trunk(self, planes: Tensor) -> Tensor:
        features = self.features.bfloat16() if planes.is_cuda else self.features
        cells = self.stem(_look_up(features, planes + self.offsets).flatten(2)).relu()
        kernels = self.kernels.to(cells.dtype).permute(0, 1, 4, 2, 3).unbind()
        biases = self.biases.to(cells.dtype).unbind()
        board = cells.unflatten(1, (SIDE, SIDE)).permute(0, 3, 1, 2)
        for layer in range(0, len(kernels), 2):
            if layer == len(kernels) // 4 * 2:
                overview = self.overview(_pool(board.permute(0, 2, 3, 1).flatten(1, 2)))
                board = board + overview[:, :, None, None]
            inner = _convolve(board, kernels[layer], biases[layer])
            board = _convolve(inner, kernels[layer + 1], biases[layer + 1], board)
        return board.permute(0, 2, 3, 1).flatten(1, 2)


def _look_up(rows: Tensor, numbers: Tensor) -> Tensor:
    """As `rows[numbers]`, which takes a GPU ten times as long for rows this short."""
    pieces = rows.view(torch.complex128)  # only for its width of 16 bytes
    places = torch.arange(pieces.shape[1], device=rows.device)
    return pieces.take(places.add(numbers[..., None], alpha=len(places))).view(rows.dtype)


def _convolve(board: Tensor, kernel: Tensor, bias: Tensor, skip: Tensor | None = None) -> Tensor:
    """A 3×3 convolution, plus `skip`, through a ReLU. cuDNN can do all three in one pass."""
    if board.is_cuda and not torch.is_grad_enabled():
        shape = (1, 1), (1, 1), (1, 1), 1
        if skip is None:
            return torch.cudnn_convolution_relu(board, kernel, bias, *shape)
        return torch.cudnn_convolution_add_relu(board, kernel, skip, 1, bias, *shape)
    result = functional.conv2d(board, kernel, bias, padding=1)
    return (result if skip is None else result.add_(skip)).relu_()


def _pool(cells: Tensor) -> Tensor:
    return torch.cat([2 * cells.mean(1), cells.amax(1) / 2], 1)


def _features() -> Tensor:
    """A row for each byte of shapes, then one for each byte of flags."""
    byte = torch.arange(256)[:, None]
    steps = torch.arange(FEATURES // 2)
    shapes = torch.cat([byte & 15 > steps, byte >> 4 > steps], 1)
    stone, turn = bits.stones(byte), bits.turn(byte)
    flags = [stone == turn, stone == 1 - turn, stone == bits.EMPTY, stone == bits.WALL]
    flags += [bits.is_candidate(byte), bits.is_foul(byte)]
    # Only in Renju does it matter which colour moves.
    flags += [bits.rule(byte) + turn * (bits.rule(byte) == 2) == torch.arange(4)]
    spread = 2.0 * torch.cat(flags, 1)
    return torch.cat([shapes, functional.pad(spread, (0, FEATURES - spread.shape[1]))])
