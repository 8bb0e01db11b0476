"""Shares the reading of reviews out between processes, on this machine or in a Dask cluster."""

import atexit
import gc
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Executor, ProcessPoolExecutor
from contextlib import contextmanager
from multiprocessing.process import BaseProcess
from typing import Self

from gamesum.errors import GamesumError
from gamesum.review import Reading, Review

Progress = Callable[[int, int], None]  # done, of how many

_BATCH_CHARACTERS = 120_000
# Each review costs about as much again as this many characters of text.
_REVIEW_OVERHEAD = 60
# Below this many full batches, starting other processes takes longer than it saves.
_WORTH_STARTING = 2
_MOST_PROCESSES = 4  # unless the operator asks for more: each holds its own copy of the libraries and models


def _process_count() -> int:
    if given := os.environ.get("GAMESUM_WORKERS", "").strip():
        if not given.isdecimal() or not 0 < int(given) <= 60:  # Windows allows no more
            raise GamesumError("GAMESUM_WORKERS must be a number from 1 to 60. Correct it or unset it.")
        return int(given)
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(cores, _MOST_PROCESSES)


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """A process that is started in here inherits this, so a Ctrl-C before it is prepared prints no traceback."""
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT]) if os.name == "posix" else None
    try:
        yield
    finally:
        if before is not None:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)


def prepare_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent handles Ctrl-C
    # One thread each: the processes already fill the cores.
    os.environ.update(TOKENIZERS_PARALLELISM="false", OPENBLAS_NUM_THREADS="1", OMP_NUM_THREADS="1")
    gc.set_threshold(100_000)  # importing and reading make many objects and few cycles
    atexit.register(gc.freeze)  # the parent waits for the exit, which would otherwise search them all once more
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _read_batch(reviews: Sequence[Review]) -> list[Reading]:
    from gamesum.analysis import read_batch  # only the process that does the work pays for the heavy imports

    return read_batch(reviews)


def _cost(review: Review) -> int:
    return len(review.text) + _REVIEW_OVERHEAD


def _batches(reviews: Sequence[Review]) -> Iterator[Sequence[Review]]:
    """The last ones are smaller, so that the processes finish together."""
    left = sum(map(_cost, reviews))
    start = size = 0
    for end, review in enumerate(reviews, 1):
        size += _cost(review)
        if size >= min(_BATCH_CHARACTERS, max(left / 4, _BATCH_CHARACTERS / 6)) or end == len(reviews):
            yield reviews[start:end]
            start, size, left = end, 0, left - size


class Workers:
    """Starts its processes when they are first needed, and keeps them until it is closed.

    With `always`, even a few reviews go to another process, which leaves the caller's event loop free.
    With a Dask scheduler's address, by default from GAMESUM_DASK_SCHEDULER, all of them go to its workers.
    """

    def __init__(self, *, always: bool = False, scheduler: str | None = None) -> None:
        self._scheduler = scheduler or os.environ.get("GAMESUM_DASK_SCHEDULER", "").strip()
        self._always = always or bool(self._scheduler)
        self._executor: Executor | None = None
        self._lock = threading.Lock()
        self._unused: set[BaseProcess] = set()

    def warm_up(self) -> None:
        """Has local processes load the models now, while the caller is still getting its reviews."""
        if not self._scheduler and (count := _process_count()) > 1:
            executor, before = self._started(), set(multiprocessing.active_children())
            with _interrupts_held():
                for _ in range(count):
                    executor.submit(_read_batch, [Review("", "The music is fine.")])
                self._unused = set(multiprocessing.active_children()) - before

    def read(self, reviews: Sequence[Review], progress: Progress | None = None) -> list[Reading]:
        """One reading per review, in order."""
        if not reviews:
            return []
        worth_it = sum(map(_cost, reviews)) >= _WORTH_STARTING * _BATCH_CHARACTERS and _process_count() > 1
        executor = self._started() if self._always or self._executor or worth_it else None
        self._unused = set()
        readings: list[Reading] = []
        try:
            with _interrupts_held():
                results = (executor.map if executor else map)(_read_batch, _batches(reviews))
            for batch in results:
                readings += batch
                if progress:
                    progress(len(readings), len(reviews))
        except BrokenExecutor as error:
            self._retire(executor)
            raise GamesumError("A worker process died, perhaps for lack of memory. Try again.") from error
        except GamesumError:
            if self._scheduler:
                self._retire(executor)  # the next call connects afresh
            raise
        return readings

    def _started(self) -> Executor:
        with self._lock:
            if self._executor is None and self._scheduler:
                from gamesum.cluster import Cluster

                self._executor = Cluster(self._scheduler)
            elif self._executor is None:
                context = multiprocessing.get_context("spawn")  # forking a process that has threads can deadlock
                self._executor = ProcessPoolExecutor(_process_count(), context, prepare_worker)
            return self._executor

    def _retire(self, executor: Executor | None) -> None:
        with self._lock:
            if self._executor is executor:  # another thread may have replaced it already
                self._executor = None
        if executor:
            executor.shutdown(cancel_futures=True)

    def close(self) -> None:
        for process in self._unused:  # an error in the caller's input need not wait for the models to load
            process.kill()
        self._retire(self._executor)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
