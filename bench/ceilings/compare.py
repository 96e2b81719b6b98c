#!/usr/bin/env python3
"""Prints the ceilings of `clstudy calibrate` over those of clpeak, for one device.

clpeak runs before and after clstudy, and its better figure counts. clstudy starts with an empty
cache, which also leaves your stored calibration alone.
"""

import argparse
import json
import os
import subprocess
import tempfile
import time
from pathlib import Path
from xml.etree import ElementTree

ROOT = Path(__file__).resolve().parents[2]
# Our ceiling, clpeak's flag for its counterpart, and that one's element in clpeak's XML.
CEILINGS = [
    ("read_bytes", "--global-bandwidth", "global_memory_bandwidth"),
    ("fp32_flops", "--compute-sp", "single_precision_compute"),
    ("integer_ops", "--compute-integer", "integer_compute"),
]


def clpeak_rates(selection: list[str], folder: str) -> tuple[str, dict[str, float]]:
    dump = Path(folder, "clpeak.xml")
    flags = [flag for _, flag, _ in CEILINGS] + ["--enable-xml-dump", "-f", str(dump)]
    subprocess.run(["clpeak", *selection, *flags], check=True, stdout=subprocess.DEVNULL)
    (device,) = ElementTree.parse(dump).iter("device")
    rates = {
        name: 1e9 * max(float(width.text or 0) for width in device.findall(f"{element}/*"))
        for name, _, element in CEILINGS
    }
    return device.attrib["name"], rates


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--clstudy", type=Path, default=ROOT / "build/clstudy")
    parser.add_argument("--device", default="pocl", help="as clstudy selects it")
    parser.add_argument("--clpeak", default="0:0", help="the same device, as PLATFORM:DEVICE")
    arguments = parser.parse_args()
    platform, ordinal = arguments.clpeak.split(":")
    selection = ["-p", platform, "-d", ordinal]

    os.environ.setdefault("POCL_AFFINITY", "1")  # clpeak gets pinned threads too.
    with tempfile.TemporaryDirectory() as folder:
        peer, before = clpeak_rates(selection, folder)
        cold = os.environ | {"XDG_CACHE_HOME": folder, "CUDA_CACHE_PATH": folder}
        command = [arguments.clstudy, "calibrate", "--device", arguments.device, "--json"]
        start = time.monotonic()
        output = subprocess.run(command, check=True, stdout=subprocess.PIPE, env=cold).stdout
        seconds = time.monotonic() - start
        _, after = clpeak_rates(selection, folder)

    (ours,) = json.loads(output)["devices"]
    if ours["device"]["name"].split() != peer.split():
        raise SystemExit(f"clstudy measured {ours['device']['name']}, and clpeak {peer}")
    busy = ", on a busy machine" if ours["busy"] else ""
    print(f"{peer}: calibrated in {seconds:.1f} s{busy}")
    for name, _, _ in CEILINGS:
        own, theirs = ours["ceilings"][name], max(before[name], after[name])
        print(f"{name:12} {own / 1e9:10,.1f} G/s over {theirs / 1e9:10,.1f} = {own / theirs:.3f}")


if __name__ == "__main__":
    main()
