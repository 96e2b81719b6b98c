"""What clstudy adds to the kernels' own time and memory."""

import os
import statistics
import subprocess
import tempfile
import time
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from harness import COMPLEX_MULTIPLY, ROOT, TWINS, Setup, edited, output_of, seconds_of, spread


def bare_seconds(
    setup: Setup, device: str, style: str, n: int, launches: int, repetitions: int
) -> list[float]:
    kernel = ROOT / f"kernels/{style}/complex_multiply.cl"
    shape = (1, 1) if style == "swi" else (n, 256)
    command = [setup.build / "bare_loop", device, kernel, n, *shape, launches, repetitions]
    return [float(line) for line in output_of(command).split()]


def bare(setup: Setup) -> Iterator[str]:
    """clstudy and the bare loop take turns, since the machine drifts between any two runs."""
    tuned = ROOT / "experiments/complex-multiply-tuned.yaml"
    for style, n, experiment in (
        ("ndrange", 1 << 8, COMPLEX_MULTIPLY),
        ("swi", 1 << 20, COMPLEX_MULTIPLY),
        ("ndrange", 16_000_000, tuned),
        ("ndrange", 1 << 24, tuned),
    ):
        ratios = []
        for seed in range(setup.trials):
            case = setup.run(experiment, seed, ["--variant", style], n=n)
            variant = next(each for each in case["variants"] if each["name"] == style)
            ours, device = variant["seconds"], case["device"]["name"]
            # As many processes, and batches of as many launches, as clstudy had.
            theirs = statistics.geometric_mean(
                statistics.median(
                    bare_seconds(setup, device, style, n, each["runs"], len(each["round"]))
                )
                for each in variant["samples"]
            )
            ratios.append(ours / theirs)
        yield f"{style}, n = {n}, {ours * 1e6:.1f} µs: {spread(ratios)} times the bare loop"


def fill_caches(setup: Setup) -> None:
    """The first run on a device compiles the kernels, and measures the ceilings."""
    replace(setup, window="2ms", keep=None).run(COMPLEX_MULTIPLY, 0, ["--processes=2"], n="2^20")


def share(setup: Setup) -> Iterator[str]:
    fill_caches(setup)
    of_run, of_loop = [], []
    for seed in range(setup.trials):
        start = time.monotonic()
        variants = setup.run(COMPLEX_MULTIPLY, seed, n="2^20")["variants"]
        measured = sum(variant["measured_seconds"] for variant in variants)
        of_run.append(measured / (time.monotonic() - start))
        loop = sum(each["wall_seconds"] for variant in variants for each in variant["samples"])
        of_loop.append(measured / loop)
    yield f"measured time is {spread(of_run)} of the run, and {spread(of_loop)} of its slices"


def measured_share(setup: Setup, experiment: Path, **params: object) -> str:
    start = time.monotonic()
    cases = setup.batch(experiment, 1, (), **params)
    seconds = time.monotonic() - start
    variants = [variant for case in cases for variant in case["variants"]]
    timed = sum(variant["measured_seconds"] for variant in variants)
    energy = sum((each.get("sensors") or {}).get("energy_seconds") or 0 for each in variants)
    quickest = min(variant["seconds"] for variant in cases[0]["variants"])
    return (
        f"{timed / seconds:.3f} of {seconds:.1f} s is timed, and {energy / seconds:.3f} more "
        f"measures energy, with a kernel of {quickest * 1e6:.1f} µs"
    )


def batch(setup: Setup) -> Iterator[str]:
    """On a GPU the complex multiply is quicker than a launch, so this takes one that is not."""
    fill_caches(setup)
    if setup.device == "gpu":
        studies = list(range(setup.trials))
        yield f"one case: {measured_share(setup, TWINS, n='2^22')}"
        yield f"{setup.trials} cases: {measured_share(setup, TWINS, n='2^22', study=studies)}"
    else:
        sizes = [(1 << 20) + (i << 14) for i in range(setup.trials)]
        yield f"{setup.trials} cases: {measured_share(setup, COMPLEX_MULTIPLY, n=sizes)}"


def first_use(setup: Setup) -> Iterator[str]:
    """What measuring the ceilings adds to a run, with clstudy's cache empty."""
    fill_caches(setup)
    for _ in range(setup.trials):
        with tempfile.TemporaryDirectory() as cache:
            command = ["env", f"XDG_CACHE_HOME={cache}"]
            command += setup.command("run", COMPLEX_MULTIPLY, n="2^20")
            command += ["--window", setup.window, "--out", f"{cache}/out", "--overwrite"]
            first, second = seconds_of(command), seconds_of(command)
        yield f"the first run takes {first:.2f} s, and the second {second:.2f} s"


def diagnosis(setup: Setup) -> Iterator[str]:
    """An upper bound: `check` diagnoses the code as a run does, and also builds and verifies it."""
    shares = []
    for seed in range(setup.trials):
        start = time.monotonic()
        setup.run(COMPLEX_MULTIPLY, seed, n="2^20")
        run = time.monotonic() - start
        check = seconds_of(setup.command("check", COMPLEX_MULTIPLY, n="2^20"))
        shares.append(check / (run - check))
    yield f"`check` takes {spread(shares)} of the rest of a run"


def peak_bytes(command: list[str]) -> int:
    """The largest resident size of the command or any of its workers."""
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        raise SystemExit(f"{command} failed")
    return usage.ru_maxrss * 1024


def memory(setup: Setup) -> Iterator[str]:
    n = 1 << 24
    for copies in (1, 12):
        family = f"    local: 256\n    params: {{copy: {list(range(copies))}}}\n"
        with edited(COMPLEX_MULTIPLY, "    local: 256\n", family) as study:
            options = ["--out", f"{study.parent}/out", "--window", setup.window, "--processes", "2"]
            peak = peak_bytes(setup.command("run", study, n=n) + options)
        yield f"{copies + 1} variants on {24 * n / 1e6:.0f} MB of data: {peak / 1e6:.0f} MB at most"
