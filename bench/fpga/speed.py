#!/usr/bin/env python3
"""Times `clstudy fpga estimate` on each file of the kernel library. Exits 1 at a second."""

import argparse
import statistics
import subprocess
import sys
import time
from pathlib import Path

LIBRARY = Path(__file__).resolve().parents[2] / "kernels"


def seconds_for(clstudy: str, source: Path) -> float:
    start = time.perf_counter()
    subprocess.run([clstudy, "fpga", "estimate", source], check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - start


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--clstudy", default="build/clstudy")
    clstudy = parser.parse_args().clstudy
    times = {source: seconds_for(clstudy, source) for source in sorted(LIBRARY.glob("*/*.cl"))}
    slowest = max(times, key=lambda source: times[source])
    print(
        f"{len(times)} files: median {statistics.median(times.values()):.2f} s, "
        f"slowest {times[slowest]:.2f} s ({slowest.relative_to(LIBRARY)})"
    )
    return 0 if times[slowest] < 1 else 1


if __name__ == "__main__":
    sys.exit(main())
