"""What other ways of timing say about the complex multiply against itself."""

import contextlib
import io
import time
from collections.abc import Iterator
from typing import Any

from figures import bare_seconds
from harness import COMPLEX_MULTIPLY, ROOT, Setup, output_of, rate

N = 1 << 20
MARGIN = 1.02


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
                "complex_multiply", source, size, arguments, shape, iterations=iterations, **where
            )
        times.append(results[0]["time"] / 1e3)
    return times


def peers(setup: Setup) -> Iterator[str]:
    try:
        import kernel_tuner  # noqa: F401
        from scipy.stats import mannwhitneyu
    except ImportError:
        yield "peers: left out; they need `pip install kernel_tuner pyopencl scipy`"
        return
    case = setup.run(COMPLEX_MULTIPLY, n=N)
    device, seconds = case["device"]["name"], case["variants"][1]["seconds"]
    same_time = max(7, round(case["elapsed_seconds"] / 2 / seconds))
    for label, iterations in (("its defaults", 7), ("clstudy's wall time", same_time)):
        pairs = [tuner_times(device, ["ndrange"] * 2, iterations) for _ in range(setup.trials)]
        apart = rate([max(pair) > MARGIN * min(pair) for pair in pairs])
        yield f"Kernel Tuner with {label}: twins over 2% apart in {apart}"

    different = []
    for _ in range(setup.trials):
        times = bare_seconds(setup, device, "ndrange", N, max(1, same_time // 10), 20)
        different.append(bool(mannwhitneyu(times[:10], times[10:]).pvalue < 0.05))
    yield f"all of A, then all of B, with Mann–Whitney: twins different in {rate(different)}"

    start = time.monotonic()
    output_of(setup.command("check", COMPLEX_MULTIPLY, n=N))
    middle = time.monotonic()
    script = f"import peers; peers.tuner_times({device!r}, ['swi', 'ndrange'], 7)"
    output_of(["env", f"PYTHONPATH={ROOT / 'bench/accuracy'}", "python3", "-c", script])
    end = time.monotonic()
    yield f"check takes {middle - start:.2f} s, and Kernel Tuner {end - middle:.2f} s for the pair"
