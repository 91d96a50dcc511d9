"""Gives the teacher's verdicts on files of games."""

import subprocess
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path

import torch
from torch.nn import functional

from .net import Net
from .positions import TeacherError, read

# Filotto makes positions more slowly than a GPU judges them, so this many files are open at a time.
FILES_AT_ONCE = 5
STEPS_PER_LOGIT = 20


@dataclass(frozen=True)
class Judge:
    net: Net
    filotto: str
    out: Path
    batch: int
    seed: int
    device: torch.device
    verdicts_only: bool

    def run(self, files: list[Path]) -> None:
        if len({path.stem for path in files}) < len(files):
            raise TeacherError("two of the files have the same name")
        self.out.mkdir(parents=True, exist_ok=True)
        with ThreadPoolExecutor(FILES_AT_ONCE) as pool:
            for line in pool.map(self.judge, files):
                print(line, flush=True)

    def judge(self, games: Path) -> str:
        """What is already in the output folder stays, so that a killed run goes on."""
        verdicts, taught = (self.out / f"{games.stem}{suffix}" for suffix in (".verdicts", ".games"))
        if not verdicts.exists():
            unfinished = verdicts.with_suffix(".part")
            unfinished.write_bytes(self.verdicts(games))
            unfinished.replace(verdicts)
        if not self.verdicts_only and not taught.exists():
            flags = [f"--seed={self.seed}", f"--verdicts={verdicts}", f"--out={taught}"]
            if subprocess.run([self.filotto, "teach", "answers", *flags, "--", games], check=False).returncode != 0:
                raise TeacherError(f"{self.filotto} failed")
        return f"{games}: {verdicts.stat().st_size} verdicts"

    @torch.no_grad()
    def verdicts(self, games: Path) -> bytes:
        parts = [torch.zeros(0, dtype=torch.int8, device=self.device)]
        for batch in read([self.filotto, "teach", "questions", f"--seed={self.seed}", "--", games], self.batch):
            # cuDNN would search anew for the fastest kernels for a shorter batch.
            records = functional.pad(batch.to(self.device).records, (0, 0, 0, self.batch - len(batch)))
            values, _ = self.net(replace(batch, records=records))
            parts.append((values[: len(batch), 0] * STEPS_PER_LOGIT).round().clamp(-127, 127).to(torch.int8))
        return torch.cat(parts).cpu().numpy().tobytes()
