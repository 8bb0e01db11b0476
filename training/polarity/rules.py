"""The rule baseline of Ding, Liu and Yu (2008): split at "but", and weight each opinion word by its distance."""

import re
from fractions import Fraction
from pathlib import Path

from gamesum.aspects import NEGATIVE, NEUTRAL, POSITIVE
from training.polarity.mentions import Mention

BUT = re.compile(r"\b(?:but|however|except|although|though|whereas)\b", re.IGNORECASE)
_WORD = re.compile(r"\w+(?:['’-]\w+)*")
_NEGATION = re.compile(r"no|not|never|cannot|without|hardly|\w*n['’]t")
_NEGATION_REACH = 3


def orientations(data: Path) -> dict[str, int]:
    """Hu and Liu's opinion words: 1 for praise, -1 for complaint."""
    return {
        word: sign
        for side, sign in (("positive", 1), ("negative", -1))
        for word in (data / f"public/liu-lexicon/{side}-words.txt").read_text(encoding="utf-8").splitlines()
        if word and not word.startswith(";")
    }


def polarity(mention: Mention, lexicon: dict[str, int]) -> int:
    # Each word of a segment, and whether it is part of the target.
    segments: list[list[tuple[str, bool]]] = [[]]
    for word in _WORD.finditer(mention.text):
        in_target = mention.covers(*word.span())
        if BUT.fullmatch(word[0]) and not in_target:
            segments.append([])
        else:
            segments[-1].append((word[0].lower(), in_target))
    score = Fraction()  # exact, so that opinions which cancel give neutral
    for segment in segments:
        targets = [place for place, (_, in_target) in enumerate(segment) if in_target]
        for place, (text, in_target) in enumerate(segment):
            if targets and not in_target and text in lexicon:
                before = segment[max(place - _NEGATION_REACH, 0) : place]
                negated = any(_NEGATION.fullmatch(earlier) for earlier, _ in before)
                score += Fraction(-lexicon[text] if negated else lexicon[text], min(abs(place - t) for t in targets))
    return POSITIVE if score > 0 else NEGATIVE if score < 0 else NEUTRAL
