"""The teacher: a residual net of 3x3 convolutions, one for all rules and sizes."""

import pickle
from itertools import accumulate
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

from .positions import RULES, Positions, TeacherError

VERSION = 1
# How many values each field of a point takes: eight line classes, two summaries of pairs, two threats, the content.
POINT_FIELDS = (14,) * 8 + (27,) * 2 + (8,) * 2 + (4,)
# Tensor cores want a multiple of 16.
PLANES = -(-sum(POINT_FIELDS) // 16) * 16
CAPTURE_COUNTS = 6
# The state's fields: the rule with the side to move, both sides' captures, the board's width.
STATE_FIELDS = (2 * len(RULES), CAPTURE_COUNTS**2, 33)
HIDDEN = 256
# Every so many blocks, each point is told of the whole board.
BLOCKS_PER_SURVEY = 3
# Sums over the board are divided by this.
USUAL_AREA = 225


class ConvolveAndRectify(torch.autograd.Function):
    """relu(convolution + skip) in one cuDNN call, which PyTorch offers without a gradient."""

    @staticmethod
    def forward(ctx: Any, inputs: Tensor, kernel: Tensor, skip: Tensor | None) -> Tensor:
        one = (1, 1)
        if not inputs.is_cuda:
            outputs = functional.conv2d(inputs, kernel, padding=one)
            outputs = (outputs if skip is None else outputs.add_(skip)).relu_()
        elif skip is None:
            outputs = torch.cudnn_convolution_relu(inputs, kernel, None, one, one, one, 1)
        else:
            outputs = torch.cudnn_convolution_add_relu(inputs, kernel, skip, 1, None, one, one, one, 1)
        ctx.save_for_backward(inputs, kernel, outputs)
        return outputs

    @staticmethod
    def backward(ctx: Any, gradient: Tensor) -> tuple[Tensor, Tensor, Tensor | None]:
        inputs, kernel, outputs = ctx.saved_tensors
        one = (1, 1)
        gradient = torch.ops.aten.threshold_backward(gradient, outputs, 0).contiguous(memory_format=torch.channels_last)
        at_inputs, at_kernel, _ = torch.ops.aten.convolution_backward(
            gradient, inputs, kernel, None, one, one, one, False, (0, 0), 1, (True, True, False)
        )
        return at_inputs, at_kernel, gradient if ctx.needs_input_grad[2] else None


class Net(nn.Module):
    point_starts: Tensor
    state_starts: Tensor

    def __init__(self, blocks: int, channels: int) -> None:
        super().__init__()
        for name, fields in (("point_starts", POINT_FIELDS), ("state_starts", STATE_FIELDS)):
            self.register_buffer(name, torch.tensor([0, *accumulate(fields[:-1])]), persistent=False)
        self.points = nn.Parameter(0.25 * torch.randn(channels, PLANES))
        self.states = nn.Parameter(0.1 * torch.randn(sum(STATE_FIELDS), channels))
        # Nothing normalises the trunk, so each block starts close to the identity.
        kernels = torch.randn(blocks, 2, channels, 3, 3, channels) * (2 / (9 * channels)) ** 0.5
        kernels[:, 1] *= 0.1
        self.kernels = nn.Parameter(kernels.flatten(0, 1))
        self.surveys = nn.Parameter(torch.zeros((blocks - 1) // BLOCKS_PER_SURVEY, channels, 2 * channels))
        self.hidden = nn.Linear(2 * channels, HIDDEN)
        self.values = nn.Linear(HIDDEN, 2)
        self.policy = nn.Parameter(torch.zeros(channels))

    def save(self, path: Path) -> None:
        shape = {"blocks": len(self.kernels) // 2, "channels": len(self.points)}
        unfinished = path.with_name(f"{path.name}.part")
        with unfinished.open("wb") as file:
            torch.save({"version": VERSION, "shape": shape, "weights": self.state_dict()}, file)
        unfinished.replace(path)

    @classmethod
    def load(cls, path: Path) -> "Net":
        with path.open("rb") as file:
            try:
                saved = torch.load(file, map_location="cpu", weights_only=True)
                if saved["version"] != VERSION:
                    raise TeacherError(f"{path}: a teacher of version {saved['version']} needs a newer Filotto")
                net = cls(**saved["shape"])
                net.load_state_dict(saved["weights"])
            except (pickle.UnpicklingError, EOFError, LookupError, OSError, RuntimeError, TypeError) as error:
                raise TeacherError(f"{path} is damaged, or does not hold a teacher") from error
        return net

    def forward(self, positions: Positions) -> tuple[Tensor, Tensor]:
        """The logits of the value with hindsight and without, and those of the moves."""
        kind = torch.bfloat16 if positions.records.is_cuda else torch.float32
        trunk = self.embed(positions, kind)
        kernels = self.kernels.to(kind).permute(0, 1, 4, 2, 3).unbind()
        for block, (first, second) in enumerate(zip(kernels[::2], kernels[1::2], strict=True)):
            if block > 0 and block % BLOCKS_PER_SURVEY == 0:
                survey = functional.linear(pooled(trunk), self.surveys[block // BLOCKS_PER_SURVEY - 1])
                trunk = trunk + survey.to(kind)[..., None, None]
            trunk = ConvolveAndRectify.apply(ConvolveAndRectify.apply(trunk, first, None), second, trunk)
        moves = functional.linear(by_point(trunk), self.policy.to(kind)[None])[..., 0].float()
        return self.values(functional.gelu(self.hidden(pooled(trunk)))), moves

    def embed(self, positions: Positions, kind: torch.dtype) -> Tensor:
        lines, summaries, content = positions.points().split((4, 2, 1), dim=2)
        fields = torch.cat((lines & 15, lines >> 4, summaries & 31, summaries >> 5, content & 3), dim=2)
        planes = fields.new_zeros((*fields.shape[:2], PLANES), dtype=kind).scatter_(2, fields + self.point_starts, 1)
        rule, mover, own, opposing = positions.state().unbind(1)
        captures = CAPTURE_COUNTS * own.clamp(max=CAPTURE_COUNTS - 1) + opposing.clamp(max=CAPTURE_COUNTS - 1)
        state = torch.stack((2 * rule + mover, captures, torch.full_like(rule, positions.width)), dim=1)
        whole = functional.embedding(state + self.state_starts, self.states).sum(1, keepdim=True)
        trunk = (functional.linear(planes, self.points.to(kind)) + whole.to(kind)).relu_()
        return trunk.unflatten(1, (positions.height, positions.width)).permute(0, 3, 1, 2)


def by_point(trunk: Tensor) -> Tensor:
    return trunk.permute(0, 2, 3, 1).flatten(1, 2)


def pooled(trunk: Tensor) -> Tensor:
    """The sum and the maximum of each channel over the board, normalised."""
    points = by_point(trunk)
    both = torch.stack((points.sum(1).float() / USUAL_AREA, points.max(1).values.float()), dim=1)
    return functional.rms_norm(both, both.shape[2:], eps=1e-6).flatten(1)
