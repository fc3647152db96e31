"""Times whole processes, and watches the memory of all their children together."""

import os
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median

import psutil

PROFILEHOUSE = str(Path(sys.executable).with_name("profilehouse"))


@dataclass
class Timing:
    seconds: float
    peak_mb: float
    output: str
    stages: dict[str, float] = field(default_factory=dict)
    cpu_seconds: float = 0.0  # With those of its children.


def timed(*command: object) -> Timing:
    """A run's stages are timed from its progress lines."""
    peak, is_done = [0], threading.Event()
    with tempfile.TemporaryFile("w+") as output:
        started, used = time.perf_counter(), _cpu_seconds()
        process = psutil.Popen(
            list(map(str, command)), stdout=output, stderr=subprocess.PIPE, text=True
        )
        threading.Thread(target=_watch, args=[process, peak, is_done]).start()
        marks = [(line.rstrip(), time.perf_counter()) for line in process.stderr]
        process.wait()
        ended = time.perf_counter()
        is_done.set()
        if process.returncode:
            raise RuntimeError(f"{command} failed: {[line for line, _ in marks[-5:]]}")
        output.seek(0)
        starts = [(line.rstrip("."), at) for line, at in marks if line.endswith("...")]
        stops = [*(at for _, at in starts[1:]), ended]
        stages = {name: stop - at for (name, at), stop in zip(starts, stops, strict=False)}
        return Timing(ended - started, peak[0] / 1e6, output.read(), stages, _cpu_seconds() - used)


def _cpu_seconds() -> float:
    return os.times().children_user + os.times().children_system


def _watch(process: psutil.Process, peak: list[int], is_done: threading.Event) -> None:
    while not is_done.wait(0.1):
        with suppress(psutil.Error):
            family = [process, *process.children(recursive=True)]
            peak[0] = max(peak[0], sum(member.memory_info().rss for member in family))


def typical(measure: Callable[[], Timing], times: int = 3) -> Timing:
    """The run with the median time."""
    timings = [measure() for _ in range(times)]
    middle = median(timing.seconds for timing in timings)
    return min(timings, key=lambda timing: abs(timing.seconds - middle))
