"""Positions as `filotto teach` prints them."""

import struct
import subprocess
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import torch
from torch import Tensor

MAGIC = b"filotto positions\n"
VERSION = 1
STREAM_HEADER = struct.Struct(f"<{len(MAGIC)}sHBB")
RECORD_HEADER_BYTES = 12
POINT_BYTES = 7
NO_MOVE = 0xFFFF
RULES = (
    "freestyle",
    "standard",
    "caro",
    "caro-overline",
    "renju",
    "pente",
    "pente-tournament",
    "repensi",
    "g-pente",
)
# Where a file of games has the width and height of its first game.
SIZE_IN_GAMES_FILE = slice(21, 23)


class TeacherError(Exception):
    """A failure that the user can put right."""


@dataclass(frozen=True)
class Positions:
    """Positions on one size of board, with a row of bytes each."""

    width: int
    height: int
    records: Tensor

    def __len__(self) -> int:
        return len(self.records)

    def __getitem__(self, rows: slice | Tensor) -> "Positions":
        return Positions(self.width, self.height, self.records[rows])

    def to(self, device: torch.device) -> "Positions":
        return Positions(self.width, self.height, self.records.to(device, non_blocking=True))

    def state(self) -> Tensor:
        """The rule, the side to move, its captures and its opponent's."""
        return self.records[:, :4].long()

    def points(self) -> Tensor:
        return self.records[:, RECORD_HEADER_BYTES:].unflatten(1, (-1, POINT_BYTES))

    def candidates(self) -> Tensor:
        return (self.points()[..., 6] & 4) > 0

    def labels(self) -> tuple[Tensor, Tensor]:
        """The best move, and three win rates: with hindsight, of the search alone, and of the engine's own net."""
        low, high = self.records[:, 4:RECORD_HEADER_BYTES].long().unflatten(1, (-1, 2)).unbind(2)
        words = low + 256 * high
        return words[:, 0], words[:, 1:] / 0xFFFF


def read(command: Sequence[str | Path], at_once: int) -> Iterator[Positions]:
    """What a `filotto teach` command prints, so many positions at a time."""
    with subprocess.Popen(command, stdout=subprocess.PIPE, pipesize=1 << 20) as process:
        assert process.stdout is not None
        if header := process.stdout.read(STREAM_HEADER.size):
            magic, version, width, height = STREAM_HEADER.unpack(header)
            if (magic, version) != (MAGIC, VERSION):
                raise TeacherError(f"{command[0]} does not print positions of version {VERSION}")
            length = RECORD_HEADER_BYTES + POINT_BYTES * width * height
            while True:
                records = torch.empty(at_once, length, dtype=torch.uint8, pin_memory=torch.cuda.is_available())
                count = process.stdout.readinto(records.numpy()) // length  # type: ignore[attr-defined]
                if count == 0:
                    break
                yield Positions(width, height, records[:count])
    if process.returncode != 0:
        raise TeacherError(f"{command[0]} failed")


def by_size(files: Sequence[Path]) -> dict[bytes, list[Path]]:
    """The files that hold a game, sorted by its board."""
    groups: dict[bytes, list[Path]] = {}
    for path in files:
        with path.open("rb") as file:
            if size := file.read(SIZE_IN_GAMES_FILE.stop)[SIZE_IN_GAMES_FILE]:
                groups.setdefault(size, []).append(path)
    return groups


def games_in(folder: Path) -> list[Path]:
    files = sorted(folder.glob("**/*.games"))
    if not files:
        raise TeacherError(f"{folder} holds no files of games")
    return files
