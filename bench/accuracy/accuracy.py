#!/usr/bin/env python3
"""Measures how right clstudy is. Build with `cmake --preset bench` first."""

import argparse
from contextlib import nullcontext
from pathlib import Path

import figures
from harness import ROOT, Setup, bursty_load
from peers import peers
from survival import survival

FIGURES = {
    each.__name__: each
    for each in (
        figures.twins,
        figures.planted,
        figures.resolution,
        figures.coverage,
        figures.bare,
        figures.share,
        figures.memory,
        peers,
        survival,
    )
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=FIGURES, default=list(FIGURES))
    parser.add_argument("--device", default="pocl", help="one device, as clstudy selects it")
    parser.add_argument("--trials", type=int, default=30)
    parser.add_argument("--window", default="3s")
    parser.add_argument("--load", action="store_true", help="run beside a bursty process")
    parser.add_argument("--build", type=Path, default=ROOT / "build")
    arguments = parser.parse_args()
    setup = Setup(arguments.build, arguments.device, arguments.trials, arguments.window)
    with bursty_load() if arguments.load else nullcontext():
        for name in arguments.only:
            for line in FIGURES[name](setup):
                print(line, flush=True)


if __name__ == "__main__":
    main()
