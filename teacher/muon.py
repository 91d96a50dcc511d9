"""Muon, which steps each layer by the orthogonal matrix nearest to its mean gradient."""

import torch
from torch import Tensor

MOMENTUM = 0.95
DECAY = 0.03
NEWTON_SCHULZ_STEPS = 5
# Keller Jordan's coefficients, which bring every singular value near to one in few steps.
LINEAR, CUBIC, QUINTIC = 3.4445, -4.7750, 2.0315


class Muon:
    """For a stack of layers, each with its outputs first and no more of them than inputs."""

    def __init__(self, layers: Tensor) -> None:
        self.layers = layers
        self.mean = torch.zeros_like(layers)

    @torch.no_grad()
    def step(self, rate: float) -> None:
        gradient = self.layers.grad
        assert gradient is not None
        self.mean.lerp_(gradient, 1 - MOMENTUM)
        step = orthogonal(gradient.lerp(self.mean, MOMENTUM).flatten(2))
        self.layers.mul_(1 - rate * DECAY).sub_(step.view_as(self.layers), alpha=rate)


def orthogonal(matrices: Tensor) -> Tensor:
    matrices = matrices / (matrices.norm(dim=(1, 2), keepdim=True) + 1e-12)
    if matrices.is_cuda:
        matrices = matrices.bfloat16()
    for _ in range(NEWTON_SCHULZ_STEPS):
        gram = matrices @ matrices.mT
        factor = torch.baddbmm(gram, gram, gram, beta=CUBIC, alpha=QUINTIC)
        matrices = torch.baddbmm(matrices, factor, matrices, beta=LINEAR)
    return matrices
