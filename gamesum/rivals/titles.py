"""Finds games' names in a sentence, and tells a game's own names from those of other games."""

import re
from functools import cache, lru_cache
from importlib.resources import files
from typing import NamedTuple

_PIECE = re.compile(r"[^\W\d_]+(?:['’][st]\b)?|\d+", re.IGNORECASE)
_ROMAN = "i ii iii iv v vi vii viii ix x xi xii xiii xiv xv xvi".split()
_NUMERALS = {numeral: str(number) for number, numeral in enumerate(_ROMAN, 1) if number > 1}
# "Fallout 4", but not "Skyrim 10/10" or "Terraria 3 times".
_NUMBER = re.compile(
    rf" ?\(?((?:20)?\d\d?|{'|'.join(_NUMERALS)})\b(?![/%$]|[.,]\d| (?:times|years?|hours?|days?|months?)\b)", re.IGNORECASE
)
_JOINT = re.compile(r"[ :.&-]{0,3}")
_LETTERS = bytes(ord(chr(code).lower()) if chr(code).isalpha() and code < 128 else 32 for code in range(256))

Key = tuple[str, ...]
Span = tuple[int, int]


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
def _clues() -> tuple[dict[bytes, list[frozenset[bytes]]], frozenset[bytes], frozenset[Key]]:
    """Each spelling's words by the longest of them, those longest words, and every start of a spelling."""
    by_longest: dict[bytes, list[frozenset[bytes]]] = {}
    for key in _spellings():
        words = _plain_words(" ".join(key))
        by_longest.setdefault(max(words, key=len), []).append(frozenset(words))
    return by_longest, frozenset(by_longest), frozenset(key[:n] for key in _spellings() for n in range(1, len(key) + 1))


def _may_name(text: str) -> bool:
    """Rules out nearly every sentence, in a microsecond or two."""
    by_longest, longest, _ = _clues()
    words = _plain_words(text)
    for word in longest.intersection(words):
        for needed in by_longest[word]:
            if needed.issubset(words) or needed.issubset([word.removesuffix(b"s") for word in words]):
                return True
    return False


def titles_in(text: str) -> list[Span]:
    """Where the text names a well-known game."""
    if not _may_name(text):
        return []
    pieces = list(_PIECE.finditer(text))
    words = [_word(piece[0]) for piece in pieces]
    found: list[Span] = []
    for first, word in enumerate(words):
        start = pieces[first].start()
        if (word,) not in _clues()[2] or (found and start < found[-1][1]):
            continue
        longest = None
        for last in range(first, len(words)):
            key, end = tuple(words[first : last + 1]), pieces[last].end()
            joined = last == first or _JOINT.fullmatch(text, pieces[last - 1].end(), pieces[last].start())
            if key not in _clues()[2] or not joined:
                break
            if spelling := _spellings().get(key):
                number = None if key[-1].isdigit() else _NUMBER.match(text, end)
                capital = text[start].isupper() and not text.isupper()
                if number or not spelling.mark or (spelling.mark == "?" and capital):
                    longest = start, number.end() if number else end
        found += [longest] if longest else []
    return found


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


def _words_and_numbers(key: Key) -> tuple[Key, set[int]]:
    """A year counts by its last two digits: FM20 is Football Manager 2020."""
    plain = [_NUMERALS.get(word, word) for word in key]
    words = tuple(word for word in plain if not word.isdecimal() and word != "the")
    return words, {int(word[-4:]) % 2000 for word in plain if word.isdecimal()}


@lru_cache(maxsize=10_000)
def is_own(name: str, game: str) -> bool:
    """Whether a name may mean this game: by its title or part of it, its initials, or its series without a number."""
    title = title_of(name)
    words, numbers = _words_and_numbers(_key(game))
    initials = "".join(word[0] for word in words)
    known = [key for key, spelling in _spellings().items() if spelling.title == title.series]
    for key in (_key(name), *((*key, title.number) for key in known)):
        its_words, its_numbers = _words_and_numbers(tuple(filter(None, key)))
        letters = "".join(its_words)
        same_words = set(its_words) <= set(words) or letters == "".join(words) or initials.startswith(letters)
        # A game without a number is later called "Doom 2016" or "Portal 1".
        first_of_name = not numbers and its_words == words and all(n == 1 or n > 9 for n in its_numbers)
        if same_words and (its_numbers <= numbers or first_of_name):
            return True
    return False
