"""How soon a fresh process answers a click and draws the example, and its memory."""

import subprocess
import sys
import time
from statistics import median
from typing import NamedTuple

from armoury.__main__ import OBJECTS_BETWEEN_COLLECTIONS
from armoury.bundled import bundled
from tests.benchmarks.harness import Result

PROBE = "tests.benchmarks.launch_probe"


class Stage(NamedTuple):
    ms: float
    cpu_ms: float
    peak_mb: float


def launches(*commands, runs=9):
    """For each command, the medians at each stage. The commands take turns."""
    seen = [{} for _ in commands]
    for _ in range(runs):
        for stages, command in zip(seen, commands, strict=True):
            start = time.time()
            probe = [sys.executable, "-m", PROBE, str(OBJECTS_BETWEEN_COLLECTIONS), *command]
            for line in subprocess.check_output(probe, text=True).splitlines():
                stage, clock, cpu_s, peak_kb = line.split()
                stages.setdefault(stage, []).append(
                    ((float(clock) - start) * 1000, float(cpu_s) * 1000, int(peak_kb) / 1024)
                )
    return [
        {stage: Stage(*map(median, zip(*runs, strict=True))) for stage, runs in stages.items()}
        for stages in seen
    ]


def run(_preferences):
    qt, graph, empty, example = launches(
        ["qt"], ["pyqtgraph"], ["click"], ["view", bundled("example.armoury")]
    )
    for name, ours, limit in (
        ("Launch to the first click answered", empty["click"], 2.2),
        ("Launch to the example's figure drawn", example["figure"], None),
        ("Launch to the example fully drawn", example["drawn"], 3),
    ):
        yield Result(name, ours.ms, qt["click"].ms, limit)
        yield Result(f"{name}: CPU", ours.cpu_ms, qt["click"].cpu_ms, None)
    peaks = empty["curve"].peak_mb, graph["window"].peak_mb
    yield Result("Peak memory, with the curve", *peaks, 1.6, "MB")
