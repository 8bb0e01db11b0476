"""Takes a yes/no question apart."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from rapidfuzz import fuzz, process

from gamesum.digest import Game
from gamesum.errors import GamesumError
from gamesum.insights.question_words import FILLER, GOOD, NEGATIONS, QUALITIES, RUNS, THINGS, WORKS, WORTH, Quality
from gamesum.vocabulary import ADJECTIVE, WORD, lexicon, vocabulary

LONGEST_QUESTION = 200
_LONGEST_PHRASE = 4
_OPEN_QUESTION = re.compile(r"(?:what|whats|which|who|why|when|where|how|hows)\b|.*\w or (?!not\b|no\b)")
_TWO_QUESTIONS = re.compile(r"\w (?:and|also) (?:is|are|does|do|can) (?:it|there|they|i|you)\b")
_HINT = 'Ask a yes/no question about one thing, such as "Is it fun solo?" or "Does it run on Steam Deck?"'
_HOW_QUESTIONS = (
    (r"how(?:(?: good)? is|['’]?s) (.+)", r"Is \1 good?"),
    (r"how(?: good)? are (.+)", r"Are \1 good?"),
    (r"how (?:well )?does (.+ (?:run|work|perform))\b(.*)", r"Does \1 well\2?"),
    (r"how (?!much|many|come|long)(\w+) is (.+)", r"Is \2 \1?"),
)
_STRONG_LEAN = 0.6

# A phrase's dictionary forms run together, so that "path finding" and "pathfinding" are one.
Keys = frozenset[str]


class Question(NamedTuple):
    things: tuple[Keys, ...]  # a sentence has to name each of them
    quality: Quality | None  # None asks whether the things are there
    sign: int  # -1 where the quality, or the things being there, means "no"


def as_yes_or_no(text: str) -> str:
    """Turns "How is the story?" into "Is the story good?". The answer shows the question that it answers."""
    text = text.strip()
    for pattern, rewritten in _HOW_QUESTIONS if len(text) <= LONGEST_QUESTION else ():
        if match := re.fullmatch(pattern, text.rstrip("?!. "), re.IGNORECASE):
            return match.expand(rewritten)
    return text


def words_of(text: str) -> list[str]:
    return [word for word in WORD.findall(text.lower().replace("’", "'")) if word not in ("a", "an", "the")]


def is_negation(word: str) -> bool:
    return word in NEGATIONS or word.endswith("n't")


def _forms(words: Sequence[str]) -> list[str]:
    # "Worse" is not just "bad", nor "loading" "load".
    return [word if word == "worse" else lexicon().stem(word) or word for word in words]


@cache
def keys_of(alternatives: str) -> Keys:
    phrases = [words_of(phrase) for phrase in alternatives.split("|") if phrase]
    return frozenset("".join(words) for phrase in phrases for words in (phrase, _forms(phrase)))


def phrases_in(words: Sequence[str]) -> Iterator[tuple[str, int, int]]:
    """The key of each run of words, with its start and stop. At each start the longest comes first."""
    forms = _forms(words)
    for start in range(len(forms)):
        for stop in range(min(len(forms), start + _LONGEST_PHRASE), start, -1):
            yield "".join(forms[start:stop]), start, stop


@cache
def _meanings() -> dict[str, Keys | tuple[Quality, int]]:
    meanings: dict[str, Keys | tuple[Quality, int]] = {key: keys_of(t) for t in THINGS for key in keys_of(t)}
    for quality in QUALITIES:
        meanings |= dict.fromkeys(keys_of(quality.words), (quality, 1))
        meanings |= dict.fromkeys(keys_of(quality.opposites), (quality, -1))
    return meanings


def _respelt(word: str, known: Iterable[str]) -> str:
    if len(word) < 5 or word in _meanings() or lexicon().stem(word) in ("", *vocabulary().rows):
        return word
    near = process.extractOne(word, sorted(known), scorer=fuzz.ratio, score_cutoff=87)
    return near[0] if near else word


def _words(game: Game, text: str) -> list[str]:
    if len(text) > LONGEST_QUESTION:
        raise GamesumError(f"That question is longer than {LONGEST_QUESTION} characters. {_HINT}")
    asked = " ".join(words_of(text))
    name = words_of(game.name)
    for length in range(len(name), min(2, len(name)) - 1, -1):  # people leave out the end of a long name
        asked = re.sub(rf"\b{re.escape(' '.join(name[:length]))}\b", "it", asked) if length else asked
    if _OPEN_QUESTION.match(asked):
        raise GamesumError(f"That cannot be answered with yes or no. {_HINT}")
    if _TWO_QUESTIONS.search(asked):
        raise GamesumError(f"That is more than one question. {_HINT}")
    words = re.sub(r" or not?$", "", asked).split()
    # "Isn't it buggy?" asks the same as "Is it buggy?"
    if words and is_negation(words[0]) and words[0].endswith(("n't", "nt")):
        words[0] = "can" if words[0].startswith("can") else "is"
    return [_respelt(word, _meanings()) for word in words]


def parse(game: Game, text: str) -> Question:
    words = _words(game, text)
    things: list[Keys] = []
    qualities: list[tuple[Quality, int]] = []
    sign, done = 1, 0
    for key, start, stop in phrases_in(words):
        meaning, word = _meanings().get(key), words[start]
        if start < done or (meaning is None and stop > start + 1):
            continue
        done = stop
        stem, following = lexicon().stem(word), words[stop : stop + 1]
        if isinstance(meaning, frozenset):
            things.append(meaning)
        elif meaning:
            qualities.append(meaning)
        elif word == "without" and following and (qualities or words[0] == "can"):
            things.append(keys_of(f"without {following[0]}|no {following[0]}"))
            done += 1
        elif is_negation(word) or (word == "free" and (following in (["of"], ["from"]) or things or qualities)):
            sign = -sign
        elif stem and stem not in FILLER.split():
            lean = float(vocabulary().leans[vocabulary().row(stem)])
            if things and vocabulary().kind(stem) == ADJECTIVE and abs(lean) >= _STRONG_LEAN:
                qualities.append((GOOD, 1 if lean > 0 else -1))
            else:
                things.append(keys_of(f"{word}|{_respelt(word, lexicon().stems)}"))
    if not things and not qualities:
        raise GamesumError(f"That question names nothing to look for. {_HINT}")
    quality, direction = _main_quality(qualities, words, bool(things))
    return Question(tuple(things), quality, sign * direction)


def _main_quality(
    qualities: list[tuple[Quality, int]], words: list[str], has_things: bool
) -> tuple[Quality | None, int]:
    if not qualities:
        return WORKS if words[0] == "can" and "play" in words else None, 1
    quality, direction = min(qualities, key=lambda found: (found[0] is GOOD, found[0] is WORKS))
    # "Badly optimized" turns its quality round. In "is the lag bad?" the second word only adds weight.
    if quality.valence * direction > 0 and any(q in (GOOD, WORKS) and way < 0 for q, way in qualities):
        direction = -direction
    if not has_things and quality is WORKS and "run" in _forms(words):
        return RUNS, direction
    if not has_things and quality is GOOD and "worth" in words:
        return WORTH, direction
    return quality, direction
