"""The `gamesum` command."""

import atexit
import gc
import os
import sys


def main() -> None:
    # A command is short and makes few cycles. Searching for them costs a tenth of the start, and more at the exit.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    os.environ["PYTHONSAFEPATH"] = "1"  # or a worker process would run a signal.py that lies in the current folder
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # our arrays are small, and each thread reserves memory
    try:
        from gamesum.cli.app import run  # each worker process imports this module again, and needs no commands

        run()
    except KeyboardInterrupt:
        sys.exit(130)
