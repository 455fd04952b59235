"""Muon (Jordan and others, 2024): momentum, with each layer's step made orthogonal.

PyTorch's own takes one matrix at a time, which on a GPU is slower than the teacher's backward pass.
"""

import torch
from torch import Tensor


class Muon:
    def __init__(self, layers: Tensor) -> None:
        """`layers` is indexed by layer, then by output, then by any number of inputs."""
        self._layers = layers
        self._momentum = torch.zeros_like(layers)

    @torch.no_grad()
    def step(self, rate: float, decay: float) -> None:
        gradient = self._layers.grad
        assert gradient is not None
        self._momentum.lerp_(gradient, 0.07)
        step = gradient.lerp(self._momentum, 0.93).flatten(2)
        step /= step.norm(dim=(1, 2), keepdim=True) + 1e-12
        for _ in range(5):  # Newton and Schulz's iteration drives each singular value towards 1
            square = step @ step.mT
            step = 3.4445 * step + (2.0315 * square @ square - 4.775 * square) @ step
        self._layers.mul_(1 - rate * decay).sub_(step.view_as(self._layers), alpha=rate)
