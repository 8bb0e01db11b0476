"""What only a real process shows: its folder, its pipes, its signals and its imports."""

import gzip
import json
import os
import shutil
import signal
import subprocess
import sys
import sysconfig
import time
from pathlib import Path

import pytest

from tests.steam_standin import invented_reviews

GAMESUM = shutil.which("gamesum", path=sysconfig.get_path("scripts"))
PIPES = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's signals, limits and devices")


def run(*arguments, streams=PIPES, **settings):
    command = [GAMESUM, *map(str, arguments)]
    return subprocess.run(command, env=os.environ | settings, timeout=300, check=False, **streams)


@pytest.fixture
def large_file(save, monkeypatch):
    """Large enough for worker processes."""
    monkeypatch.setenv("GAMESUM_WORKERS", "2")
    return save(invented_reviews(4000), "large.jsonl")


def test_the_folders_own_python_files_are_never_run(gamesum, large_file):
    for name in ("bot", "db", "gamesum", "helpfulness", "migrations", "signal", "random"):
        Path(f"{name}.py").write_text("raise SystemExit('the wrong module')")
    ran = run("import", large_file, "--app-id", 10, "--name", "Harbor Rats")
    assert (ran.returncode, ran.stderr) == (0, b"")
    assert b"4,000 new" in ran.stdout


def test_a_stored_summary_loads_nothing_heavy(imported):
    ran = run("summary", imported, PYTHONPROFILEIMPORTTIME="1")
    loaded = {line.rpartition("|")[2].strip() for line in ran.stderr.decode().splitlines()}
    assert ran.stdout.startswith(b"Harbor Rats")
    assert "sqlalchemy" in loaded
    assert not loaded & {"numpy", "spacy", "onnxruntime", "matplotlib", "aiohttp", "alembic", "rich", "discord"}


def test_an_ascii_terminal(gamesum, file):
    gamesum("import", file, "--app-id", 10, "--name", "Café 港")
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    assert run("summary", 10, **ascii_only).stdout.decode("ascii").startswith("Caf? ? - ")
    assert json.loads(run("summary", 10, "-f", "json", **ascii_only).stdout)["game"]["name"] == "Café 港"


def test_a_closed_pipe_ends_it_quietly():
    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing, "wb") as pipe:
        assert run("demo", "--reviews", streams=PIPES | {"stdout": pipe}).stderr == b""


@linux_only
def test_a_full_disk():
    with Path("/dev/full").open("wb") as full:
        ran = run("demo", "--reviews", streams=PIPES | {"stdout": full})
    assert (ran.returncode, len(ran.stderr.splitlines())) == (1, 1)
    assert b"No space left" in ran.stderr


def interrupted(arguments, is_ready):
    """Presses Ctrl-C, which goes to the whole group. The pipes close only when every worker has gone too."""
    # A shell's background job ignores Ctrl-C, and its children inherit that unless a handler is set.
    inherited = signal.signal(signal.SIGINT, signal.default_int_handler)
    with subprocess.Popen([GAMESUM, *map(str, arguments)], start_new_session=True, **PIPES) as process:
        signal.signal(signal.SIGINT, inherited)
        while process.poll() is None and not is_ready(process):
            time.sleep(0.01)
        os.killpg(process.pid, signal.SIGINT)
        out, err = process.communicate(timeout=300)
        return process.returncode, out, err


@linux_only
def test_ctrl_c_while_the_workers_start(large_file):
    def has_workers(process):
        return len(Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text().split()) > 2

    assert interrupted(["analyze", large_file], has_workers) == (130, b"", b"")


@linux_only
def test_ctrl_c_while_steam_hangs(gamesum, steam, reviews):
    steam.add_game(10, "Harbor Rats", reviews)
    steam.broken["reviews"] = "hang"
    assert interrupted(["summary", 10], lambda _: steam.count("reviews")) == (130, b"", b"")
    steam.release()
    assert gamesum("summary", 10, "-f", "json").json["reviews"] == 120


@linux_only
def test_a_compressed_bomb_is_refused_under_a_memory_cap(tmp_path):
    bomb = tmp_path / "bomb.csv.gz"
    bomb.write_bytes(gzip.compress(b"a" * 2**20) * 2000)
    capped = ["sh", "-c", 'ulimit -v 500000 && exec "$@"', "sh", GAMESUM, "summary", "--file", bomb]
    ran = subprocess.run(capped, timeout=300, check=False, **PIPES)
    assert (ran.returncode, len(ran.stderr.splitlines())) == (1, 1)
    assert b"512 MiB, counted after decompression" in ran.stderr
