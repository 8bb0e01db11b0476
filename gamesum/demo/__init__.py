"""A game that does not exist, with reviews that were written for the demo and come from no player."""

from pathlib import Path

NAME = "Harbor Rats"
NOTE = "Harbor Rats and its reviews are invented for this demo. They are read just as a real game's are."
REVIEWS = Path(__file__).with_name("invented-reviews.jsonl")
