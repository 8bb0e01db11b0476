"""A Dask cluster as an Executor."""

import contextlib
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError, Executor, Future
from functools import partial
from importlib import import_module
from typing import Any, TypeVar

from gamesum.errors import GamesumError
from gamesum.model_version import model_version

T = TypeVar("T")

_CONNECT_SECONDS = 10.0
_WORKERLESS_SECONDS = 30.0  # long enough for Dask to restart a worker that died
_POLL_SECONDS = 1.0


class ClusterError(GamesumError):
    """Only the operator can act on it, and it may name the cluster's addresses."""


def _if_same_models(expected: str, task: Callable[[], T]) -> T:
    """Runs on a worker. Asking with each task also covers a worker that joins in the middle of a run."""
    if model_version() != expected:
        from distributed import get_worker

        raise ClusterError(
            f"The Dask worker {get_worker().address} has model version {model_version()}, and this program has "
            f"{expected}. Install the same release of gamesum on every worker, and restart them."
        )
    return task()


def _task(function: Callable[..., T], /, *args: Any, **kwargs: Any) -> Callable[[], T]:
    """With its arguments bound, since Dask would search plain arguments for keys, item by item."""
    return partial(_if_same_models, model_version(), partial(function, *args, **kwargs))


class Cluster(Executor):
    """Dask's own executor waits for ever on a cluster without workers, and lets any worker answer."""

    def __init__(self, scheduler: str) -> None:
        try:
            distributed: Any = import_module("distributed")  # an extra, without type annotations
        except ImportError as error:
            raise ClusterError(
                "GAMESUM_DASK_SCHEDULER is set, but Dask is not installed. "
                "Install gamesum with its dask extra (pip install '.[dask]'), or unset the variable."
            ) from error
        self._scheduler = scheduler
        try:
            self._client = distributed.Client(scheduler, timeout=_CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError, RuntimeError, TypeError) as error:
            raise self._failure("cannot be reached") from error

    def submit(self, fn: Callable[..., T], /, *args: Any, **kwargs: Any) -> Future[T]:
        future: Future[T] = self._client.get_executor(pure=False).submit(_task(fn, *args, **kwargs))
        return future

    def map(self, fn: Callable[..., T], *iterables: Iterable[Any], **_: Any) -> Iterator[T]:
        from distributed import KilledWorker

        pending = []
        try:
            for arguments in zip(*iterables, strict=False):
                pending.append(self._client.submit(_task(fn, *arguments), pure=False))
            while pending:
                yield self._result(pending[0])
                del pending[0]  # which frees the result on its worker
        except KilledWorker as error:
            raise ClusterError("Dask's workers keep dying, perhaps for lack of memory. See their logs.") from error
        except ImportError as error:
            raise ClusterError(f"A Dask worker lacks a package ({error}). Install gamesum on each one.") from error
        except (CancelledError, OSError, RuntimeError) as error:
            raise self._failure("stopped answering, or has no gamesum installed") from error
        finally:
            for future in pending:
                future.release()

    def _result(self, future: Any) -> Any:
        last_worker_seen = time.monotonic()
        while True:
            with contextlib.suppress(TimeoutError):
                return future.result(_POLL_SECONDS)
            if self._client.status != "running":
                raise self._failure("stopped answering")
            if self._client.sync(self._client.scheduler.ncores, callback_timeout=_WORKERLESS_SECONDS):
                last_worker_seen = time.monotonic()
            elif time.monotonic() - last_worker_seen > _WORKERLESS_SECONDS:
                raise self._failure("has no workers", f"Start some with 'dask worker {self._scheduler}'")

    def _failure(self, what: str, advice: str = "Check that it runs at that address") -> ClusterError:
        return ClusterError(
            f"The Dask scheduler at {self._scheduler} {what}. {advice}, "
            "or unset GAMESUM_DASK_SCHEDULER to read reviews on this machine."
        )

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        """Leaves the cluster running. The scheduler drops the tasks of a client that has gone."""
        with contextlib.suppress(OSError):
            self._client.close(_CONNECT_SECONDS)
