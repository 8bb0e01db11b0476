"""Targets in sentences, and the three public sets that give their polarity."""

import re
import zlib
from dataclasses import dataclass
from pathlib import Path
from typing import Literal
from xml.etree import ElementTree

from gamesum.aspects import NEGATIVE, NEUTRAL, POLARITIES, POSITIVE

Part = Literal["train", "test"]
_FILES = {
    "laptops": {
        "train": "semeval-2014/laptop/Laptop_Train_v2.xml",
        "test": "semeval-2014/laptop/Laptops_Test_Gold.xml",
    },
    "restaurants": {
        "train": "semeval-2014/rest/Restaurants_Train_v2.xml",
        "test": "semeval-2014/rest/Restaurants_Test_Gold.xml",
    },
    "Twitter": {"train": "twitter-2014/train.raw", "test": "twitter-2014/test.raw"},
}
SETS = tuple(_FILES)
_TWEET_POLARITIES = {"1": POSITIVE, "0": NEUTRAL, "-1": NEGATIVE}


@dataclass(frozen=True)
class Mention:
    """A sentence, and the character spans where it names one target."""

    text: str
    spans: tuple[tuple[int, int], ...]

    def covers(self, start: int, end: int) -> bool:
        return any(start < own_end and own_start < end for own_start, own_end in self.spans)


Labelled = list[tuple[Mention, int]]


def _semeval(file: Path) -> Labelled:
    """Targets labelled "conflict" are left out, as they are from the published figures."""
    return [
        (
            Mention(sentence.findtext("text", ""), ((int(term.attrib["from"]), int(term.attrib["to"])),)),
            POLARITIES.index(term.attrib["polarity"]),
        )
        for sentence in ElementTree.parse(file).iter("sentence")
        for term in sentence.iter("aspectTerm")
        if term.attrib["polarity"] != "conflict"
    ]


def _tweets(file: Path) -> Labelled:
    """Three lines each: the tweet with $T$ for its target, the target, and the polarity."""
    lines = file.read_text(encoding="utf-8").strip().split("\n")
    labelled = []
    for template, target, polarity in zip(lines[::3], lines[1::3], lines[2::3], strict=True):
        starts = [len(template[: slot.start()].replace("$T$", target)) for slot in re.finditer(r"\$T\$", template)]
        spans = tuple((start, start + len(target)) for start in starts)
        labelled.append((Mention(template.replace("$T$", target), spans), _TWEET_POLARITIES[polarity]))
    return labelled


def read(data: Path, name: str, part: Part) -> Labelled:
    file = data / "public" / _FILES[name][part]
    return _semeval(file) if file.suffix == ".xml" else _tweets(file)


def split(labelled: Labelled) -> tuple[Labelled, Labelled]:
    """The targets to learn from, and a twelfth to validate on. A sentence's targets stay together."""
    parts: tuple[Labelled, Labelled] = [], []
    for mention, polarity in labelled:
        parts[zlib.crc32(mention.text.encode()) % 12 == 0].append((mention, polarity))
    return parts
