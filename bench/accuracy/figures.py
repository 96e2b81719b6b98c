"""One function for each figure. Each yields lines of text."""

import os
import statistics
import subprocess
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from harness import COMPLEX_MULTIPLY, ROOT, Setup, output_of, rate


def twins(setup: Setup) -> Iterator[str]:
    verdicts = [setup.planted(0, seed)["verdict"] for seed in range(setup.trials)]
    different = rate([verdict in ("faster", "slower") for verdict in verdicts])
    equivalent = rate([verdict == "equivalent" for verdict in verdicts])
    yield f"a kernel against itself: different in {different}, equivalent in {equivalent}"


def planted(setup: Setup) -> Iterator[str]:
    for percent in (6, 3):
        found = [setup.planted(percent, seed) for seed in range(setup.trials)]
        error = max(abs(each["ratio"] - 1 - percent / 100) for each in found)
        slower = rate([each["verdict"] == "slower" for each in found])
        yield f"a planted {percent}%: slower in {slower}; the ratio is off by at most {error:.4f}"


def resolution(setup: Setup) -> Iterator[str]:
    percent = 0.05 if setup.device == "gpu" else 0.5
    found = [setup.planted(percent, seed) for seed in range(setup.trials)]
    seen = rate([each["interval"][0] > 1 for each in found])
    yield f"a planted {percent}%: the interval lies above 1 in {seen}"


def coverage(setup: Setup) -> Iterator[str]:
    cases = [setup.run(COMPLEX_MULTIPLY, seed, n="2^20") for seed in range(setup.trials)]
    found = [case["comparisons"][0] for case in cases]
    mean = statistics.geometric_mean(each["ratio"] for each in found)
    covered = rate([each["interval"][0] <= mean <= each["interval"][1] for each in found])
    width = statistics.median(each["interval"][1] / each["ratio"] - 1 for each in found)
    yield f"unlike kernels: the mean ratio is covered in {covered}; median width ±{width:.1%}"


def bare_seconds(
    setup: Setup, device: str, style: str, n: int, launches: int, repetitions: int
) -> list[float]:
    kernel = ROOT / f"kernels/{style}/complex_multiply.cl"
    shape = (1, 1) if style == "swi" else (n, 256)
    command = [setup.build / "bare_loop", device, kernel, n, *shape, launches, repetitions]
    return [float(line) for line in output_of(command).split()]


def bare(setup: Setup) -> Iterator[str]:
    """Each kernel is timed alone, as in the bare loop, and then paired with the other."""
    tuned = ROOT / "experiments/complex-multiply-tuned.yaml"
    for style, n, experiment, paired in (
        ("ndrange", 1 << 8, COMPLEX_MULTIPLY, True),
        ("swi", 1 << 20, COMPLEX_MULTIPLY, False),
        ("swi", 1 << 20, COMPLEX_MULTIPLY, True),
        ("ndrange", 1 << 26, tuned, False),
    ):
        case = setup.run(experiment, only="*" if paired else style, n=n)
        ours = next(each["seconds"] for each in case["variants"] if each["name"] == style)
        launches = max(1, round(0.02 / ours))
        theirs = statistics.median(
            statistics.median(bare_seconds(setup, case["device"]["name"], style, n, launches, 7))
            for _ in range(3)
        )
        yield (
            f"{style}, n = {n}, {'paired' if paired else 'alone'}: {ours * 1e6:.2f} µs, "
            f"{ours / theirs:.3f} times the bare loop's {theirs * 1e6:.2f} µs"
        )


def share(setup: Setup) -> Iterator[str]:
    start = time.monotonic()
    variants = setup.run(COMPLEX_MULTIPLY, window="3s", n="2^20")["variants"]
    elapsed = time.monotonic() - start
    measured = sum(variant["measured_seconds"] for variant in variants)
    loop = sum(each["wall_seconds"] for variant in variants for each in variant["samples"])
    yield f"measured time: {measured / elapsed:.0%} of the run, {measured / loop:.1%} of its loop"


def peak_bytes(command: list[str]) -> int:
    """The largest resident size of the command or any of its workers."""
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        raise SystemExit(f"{command} failed")
    return usage.ru_maxrss * 1024


def memory(setup: Setup) -> Iterator[str]:
    n = 1 << 24
    study = COMPLEX_MULTIPLY.read_text().replace("../kernels", str(ROOT / "kernels"))
    for copies in (1, 12):
        family = f"    local: 256\n    params: {{copy: {list(range(copies))}}}\n"
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "study.yaml")
            path.write_text(study.replace("    local: 256\n", family))
            options = ["--out", f"{folder}/out", "--window", "50ms", "--processes", "2"]
            peak = peak_bytes(setup.command("run", path, n=n) + options)
        yield f"{copies + 1} variants on {24 * n / 1e6:.0f} MB of data: {peak / 1e6:.0f} MB at most"
