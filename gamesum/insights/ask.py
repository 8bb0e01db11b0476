"""Answers a yes/no question by counting the reviewers on each side."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from msgspec.structs import replace

from gamesum.aspects import ASPECTS, POLARITIES, Polarity
from gamesum.counting import counted
from gamesum.digest import Game
from gamesum.insights.question_words import GOOD, WORKS, Quality
from gamesum.insights.questions import Keys, Question, as_yes_or_no, is_negation, keys_of, parse, phrases_in, words_of
from gamesum.insights.values import Answer, Verdict
from gamesum.quotes import best_quotes
from gamesum.reader import reader
from gamesum.review import Entry, Opinion
from gamesum.topics import Mention, aspect_of
from gamesum.vocabulary import lexicon

_QUOTES = 2
_DOUBT = 0.3
_FEWEST_AGREEING, _CLEAR_MAJORITY = 3, 2 / 3
# Only those who meet a fault mention it, so a few of them are no "yes".
_RARE_FAULT = 0.004
# Any mention counts as a thing being there, and a few may be of other games.
_FEWEST_SIGHTINGS = 5
_NEAR = 7  # words between a thing and its quality
_HOME_SHARE = 0.4  # of the opinions in a thing's commonest aspect

_SIGNS = {"positive": 1, "neutral": 0, "negative": -1}
_CLAUSE_BREAK = re.compile(r"[;()]|\.\.+| - |\b(?:but|however|although|though|while|whereas|except|despite)\b", re.I)
# "Solo is great, online is dull" is two clauses. "Solo is great, it is so calm" goes on about one thing.
_IS = r"(?:is|are|was|were)\b"
_SPLICE = re.compile(
    rf"(\b{_IS}[^,]{{0,80}}),(?: and)?+(?= (?!(?:it|they|which|that|this|there)\b)(?:[\w-]+ ){{1,3}}{_IS})", re.I
)
_UNREAL = re.compile(
    r"\b(?:if|unless|whether|thought|expected|expecting|worried|heard|unlike|people say|used to"
    r"|could (?:be|have)|(?:most|other) games)\b"
)
_WISH = re.compile(r"\b(?:wish|hope|please|pls|should (?:add|have)|would (?:love|like|be)|could use|just add)\b")
_ABSENT = re.compile(
    r"(?:is |are |support )*(?:free\b(?! to)|missing|absent|non ?existent|not (?:support|avail|includ))"
)
_BRIDGES = "experience encounter notice find feel single real major big game run issue problem support need require far"


class _Sentence(NamedTuple):
    index: int  # type: ignore[assignment]  # of the entry
    opinions: list[Opinion]
    text: str
    clause: str  # the part that names all the things
    words: list[str]  # the clause's
    places: list[tuple[int, int]]  # of the things, among the words


def _find(keys: Keys, words: list[str]) -> list[tuple[int, int]]:
    return [(start, stop) for key, start, stop in phrases_in(words) if key in keys]


def _sentences(entries: Sequence[Entry], things: Sequence[Keys]) -> Iterator[_Sentence]:
    """The sentences that hold an opinion and name all the things in one clause."""
    hints = [re.compile("|".join(sorted({rf"\b{re.escape(key[:2])}\W?{key[2:3]}" for key in keys}))) for keys in things]
    for index, entry in enumerate(entries):
        for (start, end), group in groupby(entry.reading.opinions, lambda opinion: (opinion.start, opinion.end)):
            text = entry.review.text[start:end]
            if text.endswith("?") or not all(hint.search(text.lower()) for hint in hints):
                continue
            for clause in _CLAUSE_BREAK.split(_SPLICE.sub(r"\1;", text)) if things else [text]:
                words = words_of(clause) if things else []
                places = [_find(keys, words) for keys in things]
                if all(places):
                    yield _Sentence(index, list(group), text, clause, words, [own[0] for own in places])
                    break


def _claim(words: list[str], start: int, stop: int) -> int:
    """1 where the words at this place are asserted, -1 where they are denied, and 0 where they are only supposed."""
    before = " ".join(words[:start])
    if _UNREAL.search(before):
        return 0
    if _ABSENT.match(" ".join(words[stop:])):
        return -1
    in_list = False
    for position in range(start - 1, max(-1, start - 9), -1):
        word = words[position]
        if is_negation(word):
            return 1 if words[position + 1] in ("only", "just") or "to mention" in before else -1
        in_list = in_list or word == "or"
        stem = lexicon().stem(word)
        if word in ("and", "because", "such") or (stem and stem not in _BRIDGES.split() and not in_list):
            break
    return -1 if before.endswith(("yet to", "far from")) else 1


def _presence(sentence: _Sentence) -> int:
    """Whether the things are there. To wish for a thing is to say that it is not."""
    if _WISH.search(" ".join(sentence.words[: min(sentence.places)[0]])):
        plain = not re.search(r"\b(?:more|less|better|fix|remove|improve|was|were)", sentence.clause.lower())
        return -1 if plain or "there" in sentence.words else 0
    claims = [_claim(sentence.words, *place) for place in sentence.places]
    return 0 if 0 in claims else min(claims)


def _filed(sentence: _Sentence) -> list[tuple[str, Polarity]]:
    """A feeling such as "boring" judges both the gameplay and the game."""
    return [(aspect, o.polarity) for o in sentence.opinions for aspect in {o.aspect, aspect_of(o)}]


def _worded(quality: Quality, sentence: _Sentence, *, of_the_game: bool) -> int:
    """What a sentence says in the quality's own words or their opposites."""
    aspects = quality.aspects.split()
    filed = {_SIGNS[polarity] for aspect, polarity in _filed(sentence) if aspect in aspects}
    if of_the_game and aspects and not filed:  # "a hard drive", "a long time"
        return 0
    stances = set()
    for keys, sign in ((keys_of(quality.words), 1), (keys_of(quality.opposites), -1)):
        for start, stop in _find(keys, sentence.words):
            if of_the_game or any(abs(start - place) <= _NEAR for place, _ in sentence.places):
                stances.add(sign * _claim(sentence.words, start, stop))
    stance = stances.pop() if len(stances) == 1 else 0
    # Where the reader takes it the other way, a denial was probably missed or is sarcasm.
    return 0 if filed == {-stance * quality.valence} and quality.valence else stance


def _judged(quality: Quality, sentences: list[_Sentence], *, of_the_game: bool) -> list[int]:
    """Each sentence's praise (1) or complaint (-1), in the aspects that bear on the question."""
    aspects = set(quality.aspects.split())
    if of_the_game:
        aspects = set(quality.aspects.split()[:1]) or {"overall"}
    elif quality in (GOOD, WORKS):
        homes = Counter(o.aspect for sentence in sentences for o in sentence.opinions if o.aspect != "overall")
        aspects |= {aspect for aspect, count in homes.items() if count >= _HOME_SHARE * max(homes.values())}
    judged = list(map(_filed, sentences))
    # "Fun with friends but dull alone" has two answers, so the clause in question is read by itself.
    parted = [row for row, sentence in enumerate(sentences) if sentence.clause != sentence.text]
    for row in parted:
        judged[row] = []
    hidden = [0] * len(parted)
    for found in reader().findings([sentences[row].clause.strip() for row in parted], hidden, hidden):
        judged[parted[found.sentence]].append((ASPECTS[found.aspect], POLARITIES[found.polarity]))
    signs = [{_SIGNS[polarity] for aspect, polarity in own if aspect in aspects} for own in judged]
    return [sum(own) for own in signs]


def _stances(question: Question, entries: Sequence[Entry]) -> Iterator[tuple[_Sentence, int]]:
    quality, things = question.quality, question.things
    of_the_game = not things
    if quality and of_the_game and not quality.broad:
        things = (keys_of(quality.words) | keys_of(quality.opposites),)
    sentences = list(_sentences(entries, things))
    if quality is None:
        stances = [_presence(sentence) for sentence in sentences]
    elif not quality.broad:
        stances = [_worded(quality, sentence, of_the_game=of_the_game) for sentence in sentences]
    else:
        stances = [quality.valence * sign for sign in _judged(quality, sentences, of_the_game=of_the_game)]
        for row, sentence in enumerate(sentences if things else ()):
            if quality is WORKS and _presence(sentence) < 0 and stances[row] <= 0:
                stances[row] = -1
            elif not stances[row]:
                stances[row] = _worded(quality, sentence, of_the_game=False) if quality is not GOOD else 0
    return zip(sentences, [question.sign * stance for stance in stances], strict=True)


def _as_quotes(question: Question, sentence: _Sentence, side: int) -> Iterator[Opinion]:
    """The sentence's opinions, each as fit to quote as it is plain about the answer."""
    tone = side * question.sign * (question.quality.valence if question.quality else 0)
    for opinion in sentence.opinions:
        doubts = (sentence.clause != sentence.text) + 2 * (tone not in (0, _SIGNS[opinion.polarity]))
        yield replace(opinion, quotability=opinion.quotability * _DOUBT**doubts)


def _verdict(question: Question, yes: int, no: int, reviews: int) -> Verdict:
    if max(yes, no) < _FEWEST_AGREEING:
        return "unknown"
    if max(yes, no) < _CLEAR_MAJORITY * (yes + no):
        return "mixed"
    if question.quality is None and question.sign * (yes - no) > 0 and max(yes, no) < _FEWEST_SIGHTINGS:
        return "unknown"
    valence = question.quality.valence if question.quality and not question.things else 0
    if valence * question.sign * (yes - no) < 0 and max(yes, no) < _RARE_FAULT * reviews:
        return "unknown"
    return "yes" if yes > no else "no"


def ask(game: Game, entries: Sequence[Entry], question: str) -> Answer:
    """Each reviewer counts once, on the side that most of their sentences take."""
    question = as_yes_or_no(question)
    parsed, kept = parse(game, question), counted(entries).entries
    said: dict[int, list[tuple[_Sentence, int]]] = defaultdict(list)
    for sentence, stance in _stances(parsed, kept):
        if stance:
            said[sentence.index].append((sentence, stance))
    sides: dict[int, list[Mention]] = {1: [], -1: []}
    for index, own in said.items():
        if lead := sum(stance for _, stance in own):
            side = 1 if lead > 0 else -1
            opinions = [o for sentence, stance in own if stance == side for o in _as_quotes(parsed, sentence, side)]
            sides[side].append(Mention(index, max(opinions, key=lambda o: o.certainty * o.quotability)))
    yes, no = len(sides[1]), len(sides[-1])
    quotes = (tuple(best_quotes(game, kept, found, _QUOTES)) for found in sides.values())
    return Answer(game, question, _verdict(parsed, yes, no, len(kept)), len(kept), yes, no, *quotes)
