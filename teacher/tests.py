"""The teacher from end to end, with a tiny net. FILOTTO names the program."""

import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import torch
from torch.nn import functional

from .net import ConvolveAndRectify, Net
from .positions import read

FILOTTO = os.environ.get("FILOTTO", "filotto")
SAMPLE = Path(__file__).parent.parent / "tests/samples/teacher-v1.pt"


class Teacher(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.games, self.net = self.folder / "a.games", self.folder / "net"
        self.filotto("selfplay", "--rule=renju", "--nodes=100", "--games=32", f"--out={self.games}")

    def filotto(self, *arguments: str | Path) -> None:
        subprocess.run([FILOTTO, *arguments], check=True, capture_output=True)

    def teacher(self, *arguments: str | Path) -> subprocess.CompletedProcess[str]:
        command = [sys.executable, "-m", "teacher", *arguments, f"--net={self.net}", f"--filotto={FILOTTO}"]
        return subprocess.run([str(word) for word in command], check=False, capture_output=True, text=True)

    def test_a_new_teacher_judges_games_that_filotto_can_train_on(self) -> None:
        trained = self.teacher("train", self.folder, "--minutes=0.02", "--blocks=1", "--channels=8", "--batch=16")
        self.assertRegex(trained.stdout, r"renju: teacher 0\.\d+, engine 0\.\d+", trained.stderr)
        judged = self.teacher("judge", self.games, "--batch=64", f"--out={self.folder / 'judged'}")
        self.assertEqual(judged.returncode, 0, judged.stderr)
        weights = self.folder / "weights"
        self.filotto("train", self.folder / "judged/a.games", "--linear-epochs=1", "--net-epochs=0", f"--out={weights}")
        self.assertTrue(weights.exists())

    def test_a_teacher_is_not_overwritten_and_a_damaged_one_is_refused(self) -> None:
        self.net.write_bytes(SAMPLE.read_bytes()[:-100])
        self.assertIn("exists", self.teacher("train", self.folder).stderr)
        self.assertIn("is damaged", self.teacher("judge", self.games, f"--out={self.folder / 'judged'}").stderr)

    def test_the_stored_teacher_still_tells_wins_from_losses(self) -> None:
        [positions] = read([FILOTTO, "teach", "examples", self.games], 10_000)
        (values, _), (_, rates) = Net.load(SAMPLE)(positions), positions.labels()
        self.assertGreater(torch.corrcoef(torch.stack((values[:, 0], rates[:, 0])))[0, 1].item(), 0.5)


class Convolution(unittest.TestCase):
    def test_its_gradients_are_those_of_the_plain_steps(self) -> None:
        torch.manual_seed(1)
        shapes = ((2, 4, 5, 5), (4, 4, 3, 3), (2, 4, 5, 5))
        inputs, kernel, skip = leaves = [torch.randn(shape, requires_grad=True) for shape in shapes]
        plain = (functional.conv2d(inputs, kernel, padding=1) + skip).relu()
        fused = ConvolveAndRectify.apply(inputs, kernel, skip)
        torch.testing.assert_close(*(torch.autograd.grad(out.square().sum(), leaves) for out in (plain, fused)))
