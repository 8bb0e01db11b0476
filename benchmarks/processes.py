"""Measures a whole command from the outside."""

import subprocess
import time
from contextlib import suppress
from statistics import median

import psutil


def seconds(command: list[object], runs: int) -> float:
    """The median wall-clock time."""
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        subprocess.run(list(map(str, command)), check=True, capture_output=True)
        times.append(time.perf_counter() - start)
    return median(times)


def watched(command: list[object]) -> tuple[float, float]:
    """One run's seconds, and the peak of its processes' summed resident memory in MB. Watching slows it a little."""
    start, peak = time.perf_counter(), 0
    with psutil.Popen(list(map(str, command)), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        while process.poll() is None:
            with suppress(psutil.Error):  # a process ended meanwhile
                peak = max(peak, sum(each.memory_info().rss for each in (process, *process.children(recursive=True))))
            time.sleep(0.1)
        if process.returncode:
            raise subprocess.CalledProcessError(process.returncode, process.args)
    return time.perf_counter() - start, peak / 2**20
