"""Finds games' names in a sentence, and tells a game's own names from those of other games."""

import re
from collections import defaultdict
from functools import cache, lru_cache
from importlib.resources import files
from typing import NamedTuple

_PIECE = re.compile(r"[^\W\d_]+(?:['’][st]\b)?|\d+", re.IGNORECASE)
_ROMAN = "i ii iii iv v vi vii viii ix x xi xii xiii xiv xv xvi".split()
_NUMERALS = {numeral: str(number) for number, numeral in enumerate(_ROMAN, 1) if number > 1}
# "Fallout 4", but not "Skyrim 10/10" or "Terraria 3 times".
_NUMBER = (
    rf"(?: ?(?:20)?\d\d?\b| \(20\d\d\)| (?:{'|'.join(_NUMERALS)})\b)"
    r"(?![/%$]|[.,]\d| (?:times|years?|hours?|days?|months?)\b)"
)
_JOINT = r"[ :.&-]{0,3}"
_LETTERS = bytes(ord(chr(code).lower()) if chr(code).isalpha() and code < 128 else 32 for code in range(256))

Key = tuple[str, ...]
Span = tuple[int, int]
Identity = tuple[Key, frozenset[int]]


class _Spelling(NamedTuple):
    title: str
    mark: str  # as titles.txt explains


def _word(piece: str) -> str:
    return piece.lower().replace("'", "").replace("’", "")


def _key(name: str) -> Key:
    return tuple(map(_word, _PIECE.findall(name)))


@cache
def _spellings() -> dict[Key, _Spelling]:
    spellings = {}
    for line in (files(__package__) / "titles.txt").read_text(encoding="utf-8").splitlines():
        names = [] if line.startswith(";") else line.split("|")
        for name in names:
            spellings[_key(name)] = _Spelling(names[0].lstrip("?#"), name[0] if name[0] in "?#" else "")
    return spellings


def _plain_words(text: str) -> list[bytes]:
    return text.encode(errors="ignore").translate(_LETTERS, "'’".encode()).split()


@cache
def _by_longest_word() -> dict[bytes, list[tuple[frozenset[bytes], Key]]]:
    """Each spelling with its other words, under its longest word and that word's possessive."""
    index = defaultdict(list)
    for key in _spellings():
        words = _plain_words(" ".join(key))
        longest = max(words, key=len)
        for word in (longest, longest + b"s"):
            index[word].append((frozenset(words) - {longest}, key))
    return dict(index)


@cache
def _pattern(key: Key) -> re.Pattern[str]:
    words = [re.sub(r"(?<=..)[st]$", r"['’]?\g<0>", word) for word in key]
    ending = r"(?!\d)" if key[-1].isdigit() else rf"(?![^\W\d])(?P<number>{_NUMBER})?"
    return re.compile(rf"(?<!\w){_JOINT.join(words)}{ending}", re.IGNORECASE)


def titles_in(text: str) -> list[Span]:
    """Where the text names a well-known game. A look at its words rules out nearly every sentence."""
    words, index = _plain_words(text), _by_longest_word()
    spans = []
    for word in index.keys() & words:
        for others, key in index[word]:
            if not others.issubset(words):
                continue
            for found in _pattern(key).finditer(text, text.lower().find(key[0][:2])):
                mark, capital = _spellings()[key].mark, found[0][0].isupper() and not text.isupper()
                as_a_name = capital or text[: found.start()].lower().endswith("than ")
                if not mark or found.lastgroup == "number" or (mark == "?" and as_a_name):
                    spans.append(found.span())
    kept: list[Span] = []
    for start, end in sorted(spans, key=lambda span: (span[0], -span[1])):
        if not kept or start >= kept[-1][1]:
            kept.append((start, end))
    return kept


class Title(NamedTuple):
    series: str
    number: str  # or empty

    def __str__(self) -> str:
        series = self.series.removesuffix(": Total War") if self.number else self.series
        return f"{series}{'' if series.endswith('2K') else ' '}{self.number}".strip()


@lru_cache(maxsize=10_000)
def title_of(name: str) -> Title:
    """One form for a game's spellings: "BF4" and "battlefield IV" are Battlefield 4."""
    key = _key(name)
    if key in _spellings():
        return Title(_spellings()[key].title, "")
    if key[:-1] in _spellings() and (number := _NUMERALS.get(key[-1], key[-1])).isdigit():
        return Title(_spellings()[key[:-1]].title, number)
    return Title(name, "")


@lru_cache(maxsize=10_000)
def identity(name: str) -> Identity:
    """Its words and its numbers. A year counts by its last two digits: FM20 is Football Manager 2020."""
    plain = [_NUMERALS.get(word, word) for word in _key(name)]
    words = tuple(word for word in plain if not word.isdecimal() and word != "the")
    return words, frozenset(int(word[-4:]) % 2000 for word in plain if word.isdecimal())


@lru_cache(maxsize=10_000)
def is_own(name: str, game: str) -> bool:
    """Whether a name may mean this game: by its title or part of it, its initials, or its series without a number."""
    title = title_of(name)
    words, numbers = identity(game)
    initials = "".join(word[0] for word in words)
    known = [key for key, listed in _spellings().items() if listed.title == title.series]
    for spelling in (name, *(" ".join((*key, title.number)) for key in known)):
        its_words, its_numbers = identity(spelling)
        letters = "".join(its_words)
        same_words = set(its_words) <= set(words) or letters == "".join(words) or initials.startswith(letters)
        # A game without a number is later called "Doom 2016" or "Portal 1".
        first_of_name = not numbers and its_words == words and all(n == 1 or n > 9 for n in its_numbers)
        if same_words and (its_numbers <= numbers or first_of_name):
            return True
    return False
