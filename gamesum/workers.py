"""Shares the reading of reviews out between processes."""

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
    """

    def __init__(self, *, always: bool = False) -> None:
        self._always = always
        self._executor: Executor | None = None
        self._lock = threading.Lock()

    def read(self, reviews: Sequence[Review], progress: Progress | None = None) -> list[Reading]:
        """One reading per review, in order."""
        batches = list(_batches(reviews))
        here = not self._always and self._executor is None and len(batches) < _WORTH_STARTING
        readings: list[Reading] = []
        try:
            for batch in map(_read_batch, batches) if here else self._started().map(_read_batch, batches):
                readings += batch
                if progress:
                    progress(len(readings), len(reviews))
        except BrokenExecutor as error:
            self.close()
            raise GamesumError("A worker process died, perhaps for lack of memory. Try again.") from error
        return readings

    def _started(self) -> Executor:
        with self._lock:
            if self._executor is None:
                cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
                context = multiprocessing.get_context("spawn")  # forking a process that has threads can deadlock
                self._executor = ProcessPoolExecutor(min(cores, _MOST_PROCESSES), context, _prepare_worker)
            return self._executor

    def close(self) -> None:
        with self._lock:
            executor, self._executor = self._executor, None
        if executor:
            executor.shutdown(cancel_futures=True)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
