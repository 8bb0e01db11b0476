"""Shares the reading of reviews out between processes, on this machine or in a Dask cluster."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Executor, ProcessPoolExecutor
from typing import Self

from gamesum.errors import GamesumError
from gamesum.review import Reading, Review

Progress = Callable[[int, int], None]  # done, of how many

_BATCH_CHARACTERS = 120_000
# Each review costs about as much again as this many characters of text.
_REVIEW_OVERHEAD = 60
# Below this many batches, starting other processes takes longer than it saves.
_WORTH_STARTING = 4
_MOST_PROCESSES = 8


def _prepare_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent handles Ctrl-C
    # One thread each: the processes already fill the cores.
    os.environ.update(TOKENIZERS_PARALLELISM="false", OPENBLAS_NUM_THREADS="1", OMP_NUM_THREADS="1")
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _read_batch(reviews: Sequence[Review]) -> list[Reading]:
    from gamesum.analysis import read_batch  # only the process that does the work pays for the heavy imports

    return read_batch(reviews)


def _batches(reviews: Sequence[Review]) -> Iterator[Sequence[Review]]:
    start = size = 0
    for end, review in enumerate(reviews, 1):
        size += len(review.text) + _REVIEW_OVERHEAD
        if size >= _BATCH_CHARACTERS or end == len(reviews):
            yield reviews[start:end]
            start, size = end, 0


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

    def read(self, reviews: Sequence[Review], progress: Progress | None = None) -> list[Reading]:
        """One reading per review, in order."""
        if not reviews:
            return []
        batches = list(_batches(reviews))
        here = not self._always and self._executor is None and len(batches) < _WORTH_STARTING
        executor = None if here else self._started()
        readings: list[Reading] = []
        try:
            for batch in executor.map(_read_batch, batches) if executor else map(_read_batch, batches):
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
                cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
                context = multiprocessing.get_context("spawn")  # forking a process that has threads can deadlock
                self._executor = ProcessPoolExecutor(min(cores, _MOST_PROCESSES), context, _prepare_worker)
            return self._executor

    def _retire(self, executor: Executor | None) -> None:
        with self._lock:
            if self._executor is executor:  # another thread may have replaced it already
                self._executor = None
        if executor:
            executor.shutdown(cancel_futures=True)

    def close(self) -> None:
        self._retire(self._executor)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
