"""What other ways of timing say about the complex multiply against itself."""

import contextlib
import importlib.util
import io
import statistics
import sys
from collections.abc import Iterator
from typing import Any

from costs import bare_seconds
from harness import COMPLEX_MULTIPLY, HERE, MARGIN, ROOT, TWINS, Setup, rate, seconds_of, spread

N = 1 << 20
INSTALLED = all(map(importlib.util.find_spec, ("kernel_tuner", "pyopencl", "scipy")))
ADVICE = "left out; it needs `pip install kernel_tuner pyopencl scipy`"


def tuner_times(device: str, styles: list[str], iterations: int) -> list[float]:
    import kernel_tuner
    import numpy
    import pyopencl

    where = next(
        {"platform": p, "device": d}
        for p, platform in enumerate(pyopencl.get_platforms())
        for d, each in enumerate(platform.get_devices())
        if each.name == device
    )
    dice = numpy.random.default_rng(1)
    arguments: list[Any] = [dice.uniform(-1, 1, 2 * N).astype("float32") for _ in range(3)]
    arguments += [numpy.uint32(N), numpy.float32(0.5)]
    times = []
    for style in styles:
        source = (ROOT / f"kernels/{style}/complex_multiply.cl").read_text()
        size, group = (1, 1) if style == "swi" else (N, 256)
        shape = {"block_size_x": [group]}
        with contextlib.redirect_stdout(io.StringIO()):
            results, _ = kernel_tuner.tune_kernel(
                "complex_multiply",
                source,
                size,
                arguments,
                shape,
                iterations=iterations,
                lang="OpenCL",
                **where,
            )
        times.append(results[0]["time"] / 1e3)
    return times


def peers(setup: Setup) -> Iterator[str]:
    if not INSTALLED:
        yield ADVICE
        return
    from scipy.stats import mannwhitneyu

    case = setup.run(TWINS)
    device, seconds = case["device"]["name"], case["variants"][1]["seconds"]
    same_time = max(7, round(case["elapsed_seconds"] / 2 / seconds))
    for label, iterations in (("its defaults", 7), ("clstudy's wall time", same_time)):
        pairs = [tuner_times(device, ["ndrange"] * 2, iterations) for _ in range(setup.trials)]
        apart = rate([max(pair) > MARGIN * min(pair) for pair in pairs])
        yield f"Kernel Tuner with {label}: over 2% apart in {apart}"

    significant, large = [], []
    for _ in range(setup.trials):
        times = bare_seconds(setup, device, "ndrange", N, max(1, same_time // 10), 20)
        significant.append(bool(mannwhitneyu(times[:10], times[10:]).pvalue < 0.05))
        medians = statistics.median(times[:10]), statistics.median(times[10:])
        large.append(max(medians) > MARGIN * min(medians))
    both = [a and b for a, b in zip(significant, large, strict=True)]
    yield f"all of A, then all of B: over 2% apart in {rate(large)}"
    yield f"with Mann–Whitney: different in {rate(significant)}, and by over 2% in {rate(both)}"


def check(setup: Setup) -> Iterator[str]:
    if not INSTALLED:
        yield ADVICE
        return
    device = setup.run(COMPLEX_MULTIPLY, n=N)["device"]["name"]
    script = f"import peers; peers.tuner_times({device!r}, ['swi', 'ndrange'], 7)"
    tuner = ["env", f"PYTHONPATH={HERE}", sys.executable, "-c", script]
    ours = setup.command("check", COMPLEX_MULTIPLY, n=N)
    seconds_of(tuner)  # Fills its cache.
    pairs = [(seconds_of(ours), seconds_of(tuner)) for _ in range(setup.trials)]
    seconds, shares = spread([a for a, _ in pairs]), spread([a / b for a, b in pairs])
    yield f"{seconds} s, which is {shares} of Kernel Tuner's time"
