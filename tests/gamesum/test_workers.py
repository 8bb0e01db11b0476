import multiprocessing
import subprocess
import sys
from contextlib import ExitStack

import pytest

from gamesum import cluster
from gamesum.analysis import read_batch
from gamesum.errors import GamesumError
from gamesum.review import Review
from gamesum.workers import Workers

TEXTS = ("The servers drop you all the time.", "Sailing with a crew is great fun.", "", "The music is lovely.")
REVIEWS = [Review(str(number), TEXTS[number % len(TEXTS)], number % 3 > 0) for number in range(60)]


@pytest.fixture(autouse=True)
def small_batches(monkeypatch):
    monkeypatch.delenv("GAMESUM_DASK_SCHEDULER", raising=False)
    monkeypatch.setattr("gamesum.workers._BATCH_CHARACTERS", 200)
    monkeypatch.setenv("GAMESUM_WORKERS", "2")


def gist(readings):
    return [([(o.aspect, o.polarity, o.start) for o in r.opinions], round(r.helpfulness, 3)) for r in readings]


def test_a_few_reviews_start_no_process():
    before = set(multiprocessing.active_children())
    with Workers() as workers:
        assert (workers.read([]), workers.read(REVIEWS[:1])) == ([], read_batch(REVIEWS[:1]))
        assert set(multiprocessing.active_children()) == before


def test_one_worker_is_this_process(monkeypatch):
    monkeypatch.setenv("GAMESUM_WORKERS", "1")
    before = set(multiprocessing.active_children())
    with Workers() as workers:
        workers.warm_up()
        assert gist(workers.read(REVIEWS)) == gist(read_batch(REVIEWS))
        assert set(multiprocessing.active_children()) == before


@pytest.mark.parametrize("count", ["0", "many", "1000"])
def test_a_senseless_number_of_workers(monkeypatch, count):
    monkeypatch.setenv("GAMESUM_WORKERS", count)
    with pytest.raises(GamesumError, match="GAMESUM_WORKERS must be"):
        Workers().read(REVIEWS)


def test_workers_that_were_warmed_up_for_nothing_are_not_waited_for():
    before = set(multiprocessing.active_children())
    with Workers() as workers:
        workers.warm_up()
        started = set(multiprocessing.active_children()) - before
    assert [process.exitcode not in (None, 0) for process in started] == [True, True]


def test_local_processes_report_a_death_and_start_again():
    before = set(multiprocessing.active_children())

    def kill(*_):
        for process in set(multiprocessing.active_children()) - before:
            process.kill()

    steps = []
    with Workers() as workers:
        with pytest.raises(GamesumError, match="worker process died"):
            workers.read(REVIEWS * 50, kill)
        assert gist(workers.read(REVIEWS, lambda *step: steps.append(step))) == gist(read_batch(REVIEWS))
    assert steps == sorted(steps)
    assert steps[-1] == (60, 60)
    assert set(multiprocessing.active_children()) == before


def test_dask_is_not_installed(monkeypatch, closed_port):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(GamesumError, match="dask extra"):
        Workers(scheduler=f"tcp://127.0.0.1:{closed_port}").read(REVIEWS)


def test_the_scheduler_is_unreachable(monkeypatch, closed_port):
    pytest.importorskip("distributed")
    monkeypatch.setattr(cluster, "_CONNECT_SECONDS", 0.2)
    with pytest.raises(GamesumError, match="cannot be reached"):
        Workers(scheduler=f"tcp://127.0.0.1:{closed_port}").read(REVIEWS)


@pytest.fixture
def scheduler(monkeypatch):
    """A scheduler on loopback with no workers, named in the environment."""
    distributed = pytest.importorskip("distributed")
    place = {"host": "127.0.0.1", "protocol": "tcp://", "dashboard_address": "127.0.0.1:0"}
    with distributed.LocalCluster(n_workers=0, scheduler_kwargs={"dashboard": False}, **place) as local:
        monkeypatch.setenv("GAMESUM_DASK_SCHEDULER", local.scheduler_address)
        yield local


def test_a_cluster_without_workers(scheduler, monkeypatch):
    monkeypatch.setattr(cluster, "_WORKERLESS_SECONDS", 0.2)
    monkeypatch.setattr(cluster, "_POLL_SECONDS", 0.1)
    with Workers() as workers, pytest.raises(GamesumError, match="has no workers"):
        workers.read(REVIEWS)


def test_two_real_workers(scheduler, monkeypatch, tmp_path):
    """One is killed in mid-run; then the other has the wrong models; then the scheduler goes."""
    command = [sys.executable, "-m", "distributed.cli.dask_worker", scheduler.scheduler_address, "--nthreads", "1"]
    command += ["--host", "127.0.0.1", "--dashboard-address", "127.0.0.1:0", "--no-dashboard", "--no-nanny"]
    with ExitStack() as stack:
        processes = [stack.enter_context(subprocess.Popen([*command, "--local-directory", tmp_path])) for _ in range(2)]
        for process in processes:
            stack.callback(process.kill)
        scheduler.wait_for_workers(2, timeout=120)
        workers = stack.enter_context(Workers())

        assert gist(workers.read(REVIEWS * 5, lambda *_: processes[0].kill())) == gist(read_batch(REVIEWS)) * 5
        assert [process.poll() is None for process in processes] == [False, True]

        with monkeypatch.context() as patch, pytest.raises(GamesumError, match="this program has other"):
            patch.setattr(cluster, "model_version", lambda: "other")
            workers.read(REVIEWS)

        with pytest.raises(GamesumError, match="stopped answering"):
            workers.read(REVIEWS * 5, lambda *_: scheduler.close())
