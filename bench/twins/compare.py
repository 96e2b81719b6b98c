#!/usr/bin/env python3
"""Prints the bandwidth of the OpenCL complex multiply over that of its CUDA twins.

Needs nvcc, and one NVIDIA GPU. The twins run before and after clstudy, so that drift shows.
"""

import argparse
import json
import statistics
import subprocess
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
N = 2**26
BYTES = 24 * N
WINDOW = 1


def output_of(*command: object) -> str:
    words = [str(word) for word in command]
    return subprocess.run(words, check=True, stdout=subprocess.PIPE, text=True).stdout


def cuda_seconds(twin: Path) -> dict[str, float]:
    rows = (line.split() for line in output_of(twin, N, WINDOW).splitlines())
    return {name: float(seconds) for name, seconds in rows}


def opencl_seconds(clstudy: Path, out: Path) -> tuple[str, dict[str, float]]:
    experiment = ROOT / "experiments/complex-multiply-tuned.yaml"
    flags = ["--device=NVIDIA", f"--set=n={N}", f"--window={WINDOW}s", f"--out={out}"]
    output_of(clstudy, "run", experiment, "--variant=ndrange*", *flags)
    (case,) = json.loads((out / "results.json").read_text())["cases"]
    return case["device"]["name"], {v["name"]: v["seconds"] for v in case["variants"]}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--clstudy", type=Path, default=ROOT / "build/clstudy")
    clstudy = parser.parse_args().clstudy

    with tempfile.TemporaryDirectory() as folder:
        twin = Path(folder, "twin")
        source = HERE / "complex_multiply.cu"
        output_of("nvcc", "-O3", "-arch=native", source, "-o", twin)
        before = cuda_seconds(twin)
        device, opencl = opencl_seconds(clstudy, Path(folder, "results"))
        after = cuda_seconds(twin)

    cuda = {name: statistics.mean([before[name], after[name]]) for name in before}
    print(f"{device}, n = {N:,}")
    for name in cuda:
        first, last = (BYTES / run[name] / 1e9 for run in (before, after))
        print(f"CUDA   {name:24} {first:,.0f} GB/s before, {last:,.0f} after")
    for name, seconds in opencl.items():
        ratios = ", ".join(f"{cuda[k] / seconds:.3f} of CUDA {k}" for k in cuda)
        print(f"OpenCL {name:24} {BYTES / seconds / 1e9:,.0f} GB/s: {ratios}")


if __name__ == "__main__":
    main()
