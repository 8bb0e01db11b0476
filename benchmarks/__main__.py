"""Prints the table of scores and speeds, beside the paper's pipeline and VADER: python -m benchmarks DATA YARDSTICK."""

import argparse
import json
import os
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks import speed

_OURS = [str(speed.GAMESUM)]
_VADER = [sys.executable, "-m", "benchmarks.vader"]


def _score_rows(data: Path, yardstick: Path) -> list[speed.Row]:
    def score(command: list[str], task: str, *inputs: str) -> dict[str, float]:
        scorer = [sys.executable, yardstick / "score.py", task, *(data / name for name in inputs)]
        return json.loads(subprocess.check_output(scorer, env=os.environ | {"GAMESUM": shlex.join(command)}))

    ours, vader = (score(command, "opinions", "opinions/test.jsonl") for command in (_OURS, [*_VADER, "--aspects"]))
    listed = [score(command, "listed", "listed-points/test.jsonl.gz") for command in (_OURS, _VADER)]
    ours_listed, vader_listed = (f"{each['precision']} at {each['coverage']}" for each in listed)
    digests = score(_OURS, "digests", "reference-digests", "steam")
    return [
        ("pair F1", str(ours["pair_f1"]), f"VADER on our aspects {vader['pair_f1']}"),
        ("pair F1 with no thumb", str(ours["pair_f1_no_thumb"]), f"VADER on our aspects {vader['pair_f1_no_thumb']}"),
        ("listed items: precision at coverage", ours_listed, f"VADER {vader_listed}"),
        ("digests: point recall", str(digests["point_recall"]), f"by aspect alone {digests['aspect_recall']}"),
        ("digests: verbatim quotes", str(digests["verbatim_quotes"]), ""),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("data", type=Path, help="the data folder")
    parser.add_argument("yardstick", type=Path, help="the folder that holds score.py and paper_pipeline.py")
    parser.add_argument("--only", choices=["scores", "speed"])
    arguments = parser.parse_args()
    rows = _score_rows(arguments.data, arguments.yardstick) if arguments.only != "speed" else []
    if arguments.only != "scores":
        with tempfile.TemporaryDirectory() as scratch:
            rows += speed.rows(arguments.data, arguments.yardstick, Path(scratch))
    print("| measure | gamesum | beside |\n|---|---|---|")
    for row in rows:
        print("|", " | ".join(row), "|")


if __name__ == "__main__":
    main()
