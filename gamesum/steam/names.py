"""How well a game's name fits what someone typed."""

import re
import unicodedata
from collections.abc import Iterable
from enum import IntEnum
from functools import lru_cache

from msgspec import Struct

LONGEST_QUERY = 300
LARGEST_APP_ID = 2**32 - 1
_MOST_SEARCHES = 4

_STORE_URL = re.compile(
    r"(?:steampowered\.com|steamcommunity\.com|steamdb\.info|s\.team)/(?:\w+/)?a(?:pp)?/(\d+)", re.I
)
_NUMERALS = {
    numeral: str(number)
    for number, numeral in enumerate("ii iii iv v vi vii viii ix x xi xii xiii xiv xv xvi".split(), 2)
}
_SUBTITLE = re.compile(r":|\s[-–—]\s|\(")
_EDITION = re.compile(r" (?:(?:game of the year|goty|\w+) edition|remastered|enhanced|legacy|goty|directors cut)$")
_AUTHOR = re.compile(r"^(?:sid meiers|tom clancys|marvels) ")
_EXTRA = re.compile(r"\b(?:soundtrack|ost|demo|dlc|season pass|art ?book|playtest|dedicated server|pack|upgrade)\b")
# Steam's search knows no initials. These are spelled out for it; a stored game's own initials always work.
_SERIES = {
    "ac": "assassin's creed",
    "aoe": "age of empires",
    "bf": "battlefield",
    "bg": "baldur's gate",
    "civ": "civilization",
    "ck": "crusader kings",
    "cod": "call of duty",
    "cs": "counter-strike",
    "csgo": "counter-strike 2",
    "dbd": "dead by daylight",
    "drg": "deep rock galactic",
    "ds": "dark souls",
    "dst": "don't starve together",
    "ets": "euro truck simulator",
    "eu": "europa universalis",
    "ff": "final fantasy",
    "fnaf": "five nights at freddy's",
    "gmod": "garry's mod",
    "gta": "grand theft auto",
    "hl": "half-life",
    "hoi": "hearts of iron",
    "kcd": "kingdom come deliverance",
    "ksp": "kerbal space program",
    "mgs": "metal gear solid",
    "mh": "monster hunter",
    "nfs": "need for speed",
    "nms": "no man's sky",
    "poe": "path of exile",
    "rdr": "red dead redemption",
    "re": "resident evil",
    "ror": "risk of rain",
    "tf": "team fortress",
}


class Fit(IntEnum):
    EXACT = 0
    SHORT = 1  # without its subtitle or edition, or by its initials
    MISSPELLED = 2
    PART = 3  # some of its words, the last perhaps unfinished
    LOOSE = 4  # a misspelled start


class Title(Struct, frozen=True):
    app_id: int
    name: str


def app_id_in(query: str) -> int | None:
    match = _STORE_URL.search(query) or re.fullmatch(r"([0-9]+)", query.strip())
    return int(match[1]) if match else None


def name_key(name: str) -> str:
    """The same for names that differ only in case, accents, punctuation, marks, numerals or a leading "The"."""
    plain = unicodedata.normalize("NFKD", re.sub(r"[™®©'’`.]|\((?:tm|r)\)", "", name.casefold().replace("&", " and ")))
    words = re.findall(r"\d+|[^\W\d_]+", re.sub(r"[\u0300-\u036f]", "", plain))
    return " ".join(_NUMERALS.get(word, word) for word in words).removeprefix("the ") or name.casefold().strip()


def is_extra(name: str, query: str) -> bool:
    """Whether it is a soundtrack, demo or the like that was not asked for."""
    return not set(_EXTRA.findall(name_key(name))) <= set(_EXTRA.findall(name_key(query)))


def search_terms(query: str) -> list[list[str]]:
    """What to ask Steam, in rounds, the most faithful first. It needs whole words or their starts, spelled right."""
    first, _, rest = name_key(query).partition(" ")
    if first in _SERIES:
        return [_with_either_numeral(f"{_SERIES[first]} {rest}"), [query]]
    faithful = _with_either_numeral(query)
    words = [word for word in name_key(query).split() if not word.isdigit()] or [query]
    looser = [" ".join(word[:4] for word in words), words[0], words[-1], max(words, key=len)[:3]]
    untried = [[term] for term in dict.fromkeys(looser) if term != query.lower()]
    return [faithful, *untried[: _MOST_SEARCHES - len(faithful)]]


def _with_either_numeral(term: str) -> list[str]:
    """A game and its namesake may write one number in two ways."""
    swaps = _NUMERALS | {number: numeral for numeral, number in _NUMERALS.items()}
    words = term.lower().split()
    return list(dict.fromkeys([" ".join(words), " ".join(swaps.get(word, word) for word in words)]))


class _Forms(Struct, frozen=True):
    key: str
    joined: str
    short: frozenset[str]
    initials: frozenset[str]


def _initials(key: str) -> str:
    return "".join(word if word.isdigit() else word[0] for word in key.split())


@lru_cache(maxsize=50_000)
def _forms(name: str) -> _Forms:
    key = name_key(name)
    parts = [name_key(part) for part in _SUBTITLE.split(name) if part.strip()]
    short = {key, *parts[:1], *parts[1:2]}
    short |= {_AUTHOR.sub("", _EDITION.sub("", form)) for form in short}
    initials = {_initials(form) for form in short if " " in form}
    if len(parts) > 1:  # "Fallout NV"
        initials.add(parts[0].replace(" ", "") + _initials(parts[1]))
    return _Forms(key, key.replace(" ", ""), frozenset(short), frozenset(initials))


def ranked(query: str, titles: Iterable[Title]) -> list[tuple[Fit, Title]]:
    """The titles that fit at all, the best first. Equal fits keep their order."""
    from rapidfuzz.distance import OSA

    key = name_key(query)
    first, space, rest = key.partition(" ")
    keys = {key, name_key(_SERIES[first]) + space + rest} if first in _SERIES else {key}
    joined, numbers = key.replace(" ", ""), re.findall(r"\d+", key)
    slips = 0 if len(joined) < 5 else 1 if len(joined) < 10 else 2
    # A series' name must stand whole: "cs go" is not "Counter Pixel: Go Gun Strike".
    starts = [[f" {word}" for word in key.split()]]
    starts += [[f" {word}" for word in (name_key(_SERIES[first]), *rest.split())]] if first in _SERIES else []

    def fit(forms: _Forms) -> Fit | None:
        if forms.key in keys or forms.joined == joined:
            return Fit.EXACT
        if not keys.isdisjoint(forms.short) or joined in forms.initials:
            return Fit.SHORT
        spaced = f" {forms.key}"
        part = any(all(start in spaced for start in words) for words in starts)
        for form in forms.short:
            # Another number is another game, not a slip.
            if slips and OSA.distance(key, form, score_cutoff=slips) <= slips and re.findall(r"\d+", form) == numbers:
                return Fit.MISSPELLED
        if part:
            return Fit.PART
        openings = (forms.joined[: len(joined) + extra] for extra in (0, 1)) if slips else ()
        return Fit.LOOSE if any(OSA.distance(joined, each, score_cutoff=slips) <= slips for each in openings) else None

    fits = [(fit(_forms(title.name)), title) for title in titles]
    return sorted(((found, title) for found, title in fits if found is not None), key=lambda pair: pair[0])


def without_add_ons(titles: list[Title]) -> list[Title]:
    """Leaves out each title that is another one with a further subtitle."""
    keys = {name_key(title.name) for title in titles}

    def extends_another(name: str) -> bool:
        return any(name_key(name[: cut.start()]) in keys for cut in _SUBTITLE.finditer(name) if cut[0] != "(")

    return [title for title in titles if not extends_another(title.name)]
