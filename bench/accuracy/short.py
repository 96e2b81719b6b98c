"""Kernels that are shorter than a host's launch, against a bare blocked batch. For a GPU."""

import statistics
from collections.abc import Iterator, Sequence
from dataclasses import replace

from harness import HERE, PLANTED, Setup, output_of, rate, spread

ITEMS = 1 << 16
PROCESSES = 4  # the gap between two launches differs by up to 0.2 µs between processes
RATIO_PROCESSES = 20  # at 2 µs that moves a ratio by 3%, which is the whole tolerance
FEWEST_STEPS = 40  # for the spin kernel to converge


def bare_times(
    setup: Setup, device: str, words: Sequence[object], launches: list[tuple[str, int, int]]
) -> list[float]:
    """From one process: for each launch, its seconds behind the blocking kernel and without it."""
    command = [setup.build / "bare_blocked", device, *words]
    command += [word for launch in launches for word in launch]
    return [float(word) for word in output_of(command).split()]


def bare_spins(setup: Setup, device: str, steps: list[int]) -> list[list[float]]:
    launches = [("spin", ITEMS, each) for each in steps]
    words = [HERE / "spin.cl", "", ITEMS]
    runs = [bare_times(setup, device, words, launches) for _ in range(PROCESSES)]
    means = [statistics.geometric_mean(times) for times in zip(*runs, strict=True)]
    return [means[i : i + 2] for i in range(0, len(means), 2)]


def device_name(setup: Setup) -> str:
    case = replace(setup, window="2ms", keep=None).run(PLANTED, 0, ["--processes=2"], steps=100)
    return str(case["device"]["name"])


def steps_lasting(setup: Setup, device: str, seconds: list[float]) -> list[int]:
    (few, _), (many, _) = bare_spins(setup, device, [200, 1200])
    return [max(FEWEST_STEPS, round(200 + 1000 * (each - few) / (many - few))) for each in seconds]


def short(setup: Setup) -> Iterator[str]:
    device = device_name(setup)
    lengths = [2e-6 * 7.5 ** (i / max(1, setup.trials - 1)) for i in range(setup.trials)]
    steps = sorted(set(steps_lasting(setup, device, lengths)))
    cases = setup.batch(PLANTED, 1, ["--variant", "plain"], n=ITEMS, group=256, steps=steps)
    for case, (blocked, loop) in zip(cases, bare_spins(setup, device, steps), strict=True):
        ours = case["variants"][0]
        yield (
            f"{ours['seconds'] * 1e6:.2f} µs is {ours['seconds'] / blocked:.3f} of the bare batch; "
            f"a host loop sees {(ours['loop_seconds'] or 0) * 1e6:.2f}, a bare one {loop * 1e6:.2f}"
        )


def short_planted(setup: Setup) -> Iterator[str]:
    device = device_name(setup)
    steps, more = steps_lasting(setup, device, [3e-6, 3.3e-6])
    (plain, _), (planted, _) = bare_spins(setup, device, [steps, more])
    extra = round(10_000 * (more / steps - 1))
    found = setup.studies(PLANTED, n=ITEMS, group=256, steps=steps, extra=extra)
    slower = rate([each["verdict"] == "slower" for each in found])
    yield f"{planted / plain - 1:.1%} at {plain * 1e6:.2f} µs is slower in {slower}"
    yield f"the ratio is {spread([each['ratio'] for each in found])}"


def in_place(setup: Setup) -> Iterator[str]:
    """The truth is the ratio in a bare blocked batch, in which nothing restores the data."""
    sizes = [1 << (16 + i) for i in range(setup.trials)]
    cases = setup.batch(HERE / "in_place.yaml", n=sizes, adds_y=[0, 1])
    launches = [each for n in sizes for each in (("scalar", n, 0), ("vector", n // 4, 0))]
    truths: dict[tuple[int, int], list[float]] = {}
    for adds_y in (0, 1):
        words = [HERE / "in_place.cl", f"-DADDS_Y={adds_y}", sizes[-1]]
        device = cases[0]["device"]["name"]
        runs = [bare_times(setup, device, words, launches) for _ in range(RATIO_PROCESSES)]
        for i, n in enumerate(sizes):
            truths[n, adds_y] = [times[4 * i + 2] / times[4 * i] for times in runs]
    for case in cases:
        n, adds_y = case["params"]["n"], case["params"]["adds_y"]
        ratio, truth = case["comparisons"][0]["ratio"], statistics.geometric_mean(truths[n, adds_y])
        error = statistics.stdev(truths[n, adds_y]) / RATIO_PROCESSES**0.5
        way = "chained" if case["variants"][0]["samples"][0]["chained"] else "run by run"
        yield (
            f"n = 2^{n.bit_length() - 1}, {1 + adds_y} buffers, {way}: "
            f"{ratio:.3f} for {truth:.3f} (standard error {error:.3f}), "
            f"off by {ratio / truth - 1:+.1%}"
        )
