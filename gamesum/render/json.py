"""The public JSON forms. They are pure ASCII, so no review can drive a terminal or split a line."""

import json
from typing import Any

import msgspec

from gamesum.digest import Digest
from gamesum.review import Reading, Review


def to_json(value: object) -> str:
    fields: Any = msgspec.to_builtins(value)
    if isinstance(value, Digest):
        del fields["topics"]  # only refreshes need them
    return json.dumps(fields, indent=2) + "\n"


def analysis_line(review: Review, reading: Reading) -> str:
    opinions = [
        {
            "aspect": o.aspect,
            "polarity": o.polarity,
            "term": o.term or None,
            "text": review.text[o.start : o.end],
            "start": o.start,
            "end": o.end,
        }
        for o in reading.opinions
    ]
    fields = {"id": review.id, "helpfulness": reading.helpfulness, "opinions": opinions, "set_aside": reading.set_aside}
    return json.dumps(fields) + "\n"
