#!/usr/bin/env python3
"""Holds `clstudy fpga estimate` against streams measured on an Arria 10 board.

The CSV has a row for each measurement, with the columns model (SWI or NDR), vec (floats in a
cycle), fmax_mhz, pattern (such as R2W1) and gbps. Exits 1 if a measurement beats the bound, or if
the median error is 5% or more where demand is at most half of peak.
"""

import argparse
import csv
import json
import statistics
import subprocess
import sys
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

PEAK_GBPS = 34.128
FLOATS = 2**26


@dataclass
class Point:
    """Rates in GB/s."""

    demand: float
    measured: float
    bound: float
    slow_end: float

    @property
    def error(self) -> float:
        return self.bound / self.measured - 1


@cache
def estimate(clstudy: str, clock: str, width: int, reads: int, writes: int) -> dict[str, Any]:
    command = [clstudy, "fpga", "estimate", str(Path(__file__).with_name("streams.yaml"))]
    command += ["--clock", clock, "--json"]
    for name, value in {"n": FLOATS, "width": width, "reads": reads, "writes": writes}.items():
        command += ["--set", f"{name}={value}"]
    output = subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout
    return {variant["name"]: variant for variant in json.loads(output)["cases"][0]["variants"]}


def compare(clstudy: str, row: dict[str, str]) -> Point:
    reads, writes = (int(count) for count in row["pattern"].removeprefix("R").split("W"))
    width = int(row["vec"])
    figures = estimate(clstudy, row["fmax_mhz"], width, reads, writes)[row["model"]]
    gigabytes = 4 * FLOATS * (reads + writes) / 1e9
    return Point(
        demand=4 * width * (reads + writes) * float(row["fmax_mhz"]) / 1e3,
        measured=float(row["gbps"]),
        bound=gigabytes / figures["least_seconds"],
        slow_end=gigabytes / figures["most_seconds"],
    )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measurements", type=Path)
    parser.add_argument("--clstudy", default="build/clstudy")
    arguments = parser.parse_args()
    with arguments.measurements.open(newline="") as file:
        points = [compare(arguments.clstudy, row) for row in csv.DictReader(file)]

    light = [point for point in points if point.demand <= PEAK_GBPS / 2]
    heavy = [point for point in points if point.demand > PEAK_GBPS / 2]
    print("| demand | measurements | beat the bound | median error | worst | beyond the slow end |")
    print("|---|---|---|---|---|---|")
    for name, group in (("at most half of peak", light), ("above half of peak", heavy)):
        if errors := [point.error for point in group]:
            print(
                f"| {name} | {len(group)} | {sum(error < 0 for error in errors)} "
                f"| {statistics.median(errors):.1%} | {max(errors):.0%} "
                f"| {sum(point.measured < point.slow_end for point in group)} |"
            )
    holds = all(point.error >= 0 for point in points)
    close = bool(light) and statistics.median(point.error for point in light) < 0.05
    return 0 if holds and close else 1


if __name__ == "__main__":
    sys.exit(main())
