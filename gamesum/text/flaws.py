"""What keeps a sentence from reading well alone."""

import re
from typing import NamedTuple

_NEEDS_CONTEXT = re.compile(
    r"(?:and|but|also|however|so|or|plus|then|yet|though|although|because|which|besides|instead|otherwise|still|even"
    r"|anyways?|again|now|lastly|finally|second(?:ly)?|third(?:ly)?|next|furthermore|moreover|additionally|another"
    r"|other than|on top|on the other|in addition|not to mention|with that|that|these|those|he|she|his|her|they|their"
    r"|both|as well|as for|for example|yes|no,|sure|oh|ok|okay|well|edit|update"
    r"|after that|while [^,]*$|it is,|further|other|with the|speaking|yeah|note|ps|p\.s|one being|worse|doing so"
    r"|this (?!game|is a|is one|is the)|the other|(?:it|there)(?:'s| is| are)? also)\b"
    r"|.*\b(?:as well|too|though)\W*$",
    re.IGNORECASE,
)
_REFERS_ELSEWHERE = re.compile(
    r"\b(?:(?:as|like) (?:i |i've |others |many |previously |already )?(?:have )?(?:said|mentioned|stated|noted)"
    r"|aforementioned|the (?:former|latter)|more on (?:that|this)"
    r"|(?:see|the|listed|mentioned|described|explained|breakdown) (?:above|below)(?![ -]average))"
    r"|^(?:or|and|which|because|said|\d(?:st|nd|rd|th) is|the (?:second|third) is|some of them|all of (?:that|this)"
    r"|what i mean)\b",
    re.IGNORECASE,
)
_HEDGES = re.compile(r"\b(?:but|however|although|though|despite|except|if|unless|used to|at first|would|could)\b", re.I)
_PLAYED_DOWN = re.compile(
    r"\b(?:(?:was|were|been|got|already|now|easily) (?:\w+ )?(?:fixed|patched|removed)|only (?:\w+ ){0,2}(?:one|once)"
    r"|(?:small|minor) (?:complaint|gripe|nitpick)"
    r"|fixed in|only (?:encountered|had|found)|don['’]?t think"
    r"|nothing (?:major|game)|not a (?:big )?deal|some (?:people|players) (?:say|may|might|complain)|to be fair)",
    re.IGNORECASE,
)
_CUT_SHORT = re.compile(r"(?:[,:;(-]|\b(?:and|or|but|the|an?|of|just|very|my|as|because|your)|[a-z] [B-HJ-UW]\.)$")
_TRAILS_OFF = re.compile(r"(?:\?|\b(?:to|with|is|are|so)|\.\.|…)$")


class Flaws(NamedTuple):
    needs_context: bool
    unfinished: bool
    shouted: bool
    hedged: bool
    played_down: bool
    ends_in_a_score: bool  # as jokes do
    commas: int
    brackets: bool
    quotation: bool
    question: bool
    starts_small: bool
    sloppy: bool
    no_full_stop: bool


def _is_cut_short(text: str) -> bool:
    return _CUT_SHORT.search(text) is not None or text.count("(") != text.count(")")


def stands_alone(text: str) -> bool:
    """Whether it is whole, and points to no other part of its review."""
    return not (_is_cut_short(text) or _REFERS_ELSEWHERE.search(text))


def flaws_of(text: str) -> Flaws:
    return Flaws(
        bool(_NEEDS_CONTEXT.match(text) or _REFERS_ELSEWHERE.search(text)),
        bool(_is_cut_short(text) or _TRAILS_OFF.search(text) or text.count('"') % 2),
        sum(map(str.isupper, text)) > 0.3 * sum(map(str.isalpha, text)),
        bool(_HEDGES.search(text)),
        bool(_PLAYED_DOWN.search(text)),
        bool(re.search(r"10/10\W*$", text)),
        min(text.count(","), 6),
        "(" in text,
        '"' in text or "“" in text,
        "?" in text,
        not text[0].isupper(),
        bool(re.search(r"!!|\.\.|\bi\b|  | ,|[a-z][.,][A-Za-z]", text)),
        text[-1] not in ".!",
    )
