"""Fits the teacher to the games in a folder, for a given time."""

import itertools
import queue
import random
import threading
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import torch
from torch import Tensor
from torch.nn import functional

from .muon import Muon
from .net import Net
from .positions import NO_MOVE, RULES, Positions, TeacherError, by_size, games_in, read

# Positions come game by game, so those of this many batches are shuffled together.
BATCHES_AT_ONCE = 24
# This many such lots wait for each size of board, to tide over the reading of its files.
LOTS_IN_STOCK = 16
SCORE_WEIGHT = 0.5
POLICY_WEIGHT = 0.25
WARM_UP_STEPS = 200
# The step falls to zero over this share of the run.
COOL_DOWN = 0.75
ADAM_SHARE = 0.25
SECONDS_PER_REPORT = 30


@dataclass(frozen=True)
class Run:
    filotto: str
    folder: Path
    out: Path
    seconds: float
    batch: int
    rate: float
    device: torch.device


def train(net: Net, run: Run) -> None:
    others = [weights for weights in net.parameters() if weights is not net.kernels]
    adam = torch.optim.AdamW(others, betas=(0.9, 0.99), weight_decay=0.01, fused=True)
    muon = Muon(net.kernels)
    start, reported, losses = 0.0, 0.0, []
    for step, batch in enumerate(batches(run), start=1):
        start = start or time.monotonic()
        elapsed = time.monotonic() - start
        if elapsed >= run.seconds:
            break
        value, score, policy = mean_losses(net, batch)
        net.zero_grad()
        (value + SCORE_WEIGHT * score + POLICY_WEIGHT * policy).backward()
        torch.nn.utils.clip_grad_norm_(net.parameters(), 1.0)
        rate = run.rate * min(1, step / WARM_UP_STEPS, (1 - elapsed / run.seconds) / COOL_DOWN)
        adam.param_groups[0]["lr"] = ADAM_SHARE * rate
        adam.step()
        muon.step(rate)
        losses.append(torch.stack((value, policy)).detach())
        if elapsed >= reported + min(SECONDS_PER_REPORT, run.seconds / 4):
            value, policy = torch.stack(losses).mean(0)
            print(f"{elapsed:.0f} s, {step * run.batch} positions: value {value:.4f}, policy {policy:.3f}", flush=True)
            reported, losses = elapsed, []
            net.save(run.out)
    net.save(run.out)


def mean_losses(net: Net, batch: Positions) -> tuple[Tensor, Tensor, Tensor]:
    (values, moves), (best, rates) = net(batch), batch.labels()
    value, score = divergence(values, rates[:, :2]).mean(0)
    policy = functional.cross_entropy(moves.masked_fill(~batch.candidates(), -1e4), best, ignore_index=NO_MOVE)
    return value, score, policy


def divergence(logits: Tensor, targets: Tensor) -> Tensor:
    """The value loss, as Filotto's own trainer counts it."""
    entropy = -(targets.xlogy(targets) + (1 - targets).xlogy(1 - targets))
    return functional.softplus(logits) - targets * logits - entropy


def batches(run: Run) -> Iterator[Positions]:
    """Endless batches, in which each size of board has the share that it has of the files."""
    groups = by_size(games_in(run.folder))
    shares = [sum(path.stat().st_size for path in files) for files in groups.values()]
    streams, rng = [batches_of(size, run) for size in groups], random.Random(1)
    while True:
        yield next(rng.choices(streams, shares)[0])


def batches_of(size: bytes, run: Run) -> Iterator[Positions]:
    stock: queue.Queue[Positions | Exception] = queue.Queue(LOTS_IN_STOCK)
    lot_length = BATCHES_AT_ONCE * run.batch

    def supply() -> None:
        try:
            for seed in itertools.count():
                # The folder is listed anew, since self-play may still be adding to it.
                files = by_size(games_in(run.folder))[size]
                lots = read([run.filotto, "teach", "examples", f"--seed={seed}", "--", *files], lot_length)
                first = next(lots, None)
                if first is None or len(first) < run.batch:
                    raise TeacherError(f"the games on {size[0]}x{size[1]} are too few for a batch")
                for lot in itertools.chain([first], lots):
                    stock.put(lot)
        except Exception as error:
            stock.put(error)

    def draw() -> Iterator[Positions]:
        while not isinstance(lot := stock.get(), Exception):
            lot = lot.to(run.device)
            order = torch.randperm(len(lot), device=run.device)
            yield from (lot[rows] for rows in order.split(run.batch) if len(rows) == run.batch)
        raise lot

    threading.Thread(target=supply, daemon=True).start()
    return draw()


@torch.no_grad()
def validate(net: Net, run: Run) -> None:
    """Prints the teacher's value loss on held-out games, beside that of the engine's own net."""
    totals = torch.zeros(len(RULES), 3, device=run.device)
    for files in by_size(games_in(run.folder)).values():
        for batch in read([run.filotto, "teach", "examples", "--held-out", "--", *files], run.batch):
            batch = batch.to(run.device)
            (values, _), (_, rates) = net(batch), batch.labels()
            losses = divergence(torch.stack((values[:, 0], rates[:, 2].logit(1e-5)), dim=1), rates[:, :1])
            totals.index_add_(0, batch.state()[:, 0], functional.pad(losses, (0, 1), value=1))
    for rule, (teacher, engine, count) in zip(RULES, totals.tolist(), strict=True):
        if count:
            print(f"{rule}: teacher {teacher / count:.4f}, engine {engine / count:.4f}, {count:.0f} held-out positions")
