"""Kills clstudy or one of its workers at random moments, and looks at what is left."""

import contextlib
import json
import os
import random
import signal
import subprocess
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from harness import HERE, Setup, rate

CASES = 4


def processes_using(folder: str) -> list[int]:
    found = []
    for entry in Path("/proc").glob("[0-9]*"):
        with contextlib.suppress(OSError):
            if f"TMPDIR={folder}".encode() in (entry / "environ").read_bytes().split(b"\0"):
                found.append(int(entry.name))
    return found


def stored_cases(folder: str) -> int:
    path = Path(folder, "out/results.json")
    return len(json.loads(path.read_text())["cases"]) if path.exists() else 0


def survives(setup: Setup, dice: random.Random) -> bool:
    sizes = [32 * (1 + i) for i in range(CASES)]
    with tempfile.TemporaryDirectory() as folder:
        command = setup.command("run", HERE / "planted.yaml", n=sizes, steps=100)
        command += ["--out", f"{folder}/out", "--window", "2ms", "--processes", "2", "--resume"]
        environment = os.environ | {"TMPDIR": folder}
        run = subprocess.Popen(
            command, env=environment, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
        )
        time.sleep(dice.uniform(0, 1.5))
        workers = [each for each in processes_using(folder) if each != run.pid]
        victim = dice.choice(workers) if workers and dice.random() < 0.5 else run.pid
        with contextlib.suppress(ProcessLookupError):
            os.kill(victim, signal.SIGKILL)
        announced = run.communicate()[0].count(b"| variant")
        kept = stored_cases(folder) >= announced
        subprocess.run(command, env=environment, capture_output=True)
        litter = [*Path(folder).glob("clstudy-scratch-*"), *Path(folder).rglob("*.part")]
        return kept and stored_cases(folder) == CASES and not (litter or processes_using(folder))


def survival(setup: Setup) -> Iterator[str]:
    dice = random.Random(1)
    clean = rate([survives(setup, dice) for _ in range(setup.trials)])
    yield f"SIGKILL at random: nothing lost, and nothing left after the next run, in {clean}"
