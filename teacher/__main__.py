"""The command line: python -m teacher train|judge."""

import argparse
import sys
from pathlib import Path
from typing import Any

import torch

from .judge import Judge
from .net import Net
from .positions import TeacherError
from .train import Run, train, validate


def parser() -> argparse.ArgumentParser:
    shared = argparse.ArgumentParser(add_help=False)
    shared.add_argument("--net", type=Path, required=True, metavar="FILE", help="the teacher's weights")
    shared.add_argument("--filotto", default="filotto", metavar="PROGRAM", help="the filotto program")
    whole = argparse.ArgumentParser(prog="python -m teacher", description="Train a teacher, and let it judge games.")
    commands = whole.add_subparsers(dest="command", required=True)
    options: dict[str, Any] = {"parents": [shared], "formatter_class": argparse.ArgumentDefaultsHelpFormatter}

    fit = commands.add_parser("train", help="fit a new teacher to the games in a folder", **options)
    fit.add_argument("folder", type=Path)
    fit.add_argument("--minutes", type=float, default=15, help="how long to train")
    fit.add_argument("--blocks", type=int, default=8, help="residual blocks")
    fit.add_argument("--channels", type=int, default=128, help="numbers for each point")
    fit.add_argument("--batch", type=int, default=1024, help="positions in a step")
    fit.add_argument("--rate", type=float, default=0.006, help="the largest step")

    judge = commands.add_parser("judge", help="write games with the teacher's verdicts", **options)
    judge.add_argument("files", type=Path, nargs="+")
    judge.add_argument("--out", type=Path, required=True, metavar="FOLDER", help="where the judged games go")
    judge.add_argument("--batch", type=int, default=4096, help="positions judged at a time")
    judge.add_argument("--seed", type=int, default=1, help="seeds the hunches")
    judge.add_argument("--verdicts-only", action="store_true", help="leave `filotto teach answers` for later")
    return whole


def main() -> None:
    args = parser().parse_args()
    device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
    torch.backends.cudnn.benchmark = True
    torch.manual_seed(1)
    if args.command == "train":
        if args.net.exists():
            raise TeacherError(f"{args.net} exists: choose another file for a new teacher")
        net = Net(args.blocks, args.channels).to(device)
        run = Run(args.filotto, args.folder, args.net, 60 * args.minutes, args.batch, args.rate, device)
        train(net, run)
        validate(net, run)
    else:
        net = Net.load(args.net).to(device)
        Judge(net, args.filotto, args.out, args.batch, args.seed, device, args.verdicts_only).run(args.files)


if __name__ == "__main__":
    try:
        main()
    except (TeacherError, OSError) as error:
        sys.exit(f"error: {error}")
