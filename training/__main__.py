"""Rebuild the shipped models: python -m training DATA_FOLDER [--only STEP ...]."""

import argparse
import importlib
import logging
import random
from pathlib import Path

import torch

STEPS = {
    "warm-up": "teacher.warm_up",
    "teacher": "teacher.train",
    "distil": "student.distil",
    "student": "student.train",
    "export": "export.export_reader",
    "vocabulary": "vocabulary.build",
    "terms": "terms.train",
    "helpfulness": "helpfulness_model.train",
    "norms": "norms.build",
    "salience": "editing.salience.train",
    "order": "editing.order.train",
    "headings": "editing.headings.train",
    "quotes": "editing.quotes.train",
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
    parser.add_argument("data", type=Path, help="the data folder that docs/models.md describes")
    parser.add_argument("--work", type=Path, default=Path("training-work"), help="where checkpoints go")
    parser.add_argument("--only", nargs="+", choices=STEPS, default=list(STEPS), help="resume from checkpoints")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    logging.basicConfig(format="%(asctime)s %(message)s")
    logging.getLogger("training").setLevel(logging.INFO)
    arguments.work.mkdir(parents=True, exist_ok=True)
    for step in arguments.only:
        # Seeded per step, so that a resumed run matches a whole one.
        random.seed(arguments.seed)
        torch.manual_seed(arguments.seed)
        module, function = STEPS[step].rsplit(".", 1)
        getattr(importlib.import_module(f"training.{module}"), function)(arguments.data, arguments.work)


if __name__ == "__main__":
    main()
