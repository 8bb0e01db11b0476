"""Finds the phrases in a sentence that could serve as a heading."""

import re
from collections.abc import Iterator

from gamesum.vocabulary import ADJECTIVE, ADVERB, NOUN, VERB, WORD, lexicon, vocabulary

_CLAUSE_BREAK = re.compile(r"[,;:.!?()\"“”/&+]| [-–—] |\b(?:but|and|because|although|though|however|while|which)\b")
_LEAD_IN = re.compile(
    r"(?:(?:also|plus|so|overall|honestly|just|oh|yes|well|then|still|now|the|an?|some|with|i think|i feel like"
    r"|i (?:really )?(?:love|like|enjoy|hate)d?|(?:this|the) game(?:'s| is| was| has| can be)?|game (?:is|has)"
    r"|it(?:'s|s| is| was| has| can be)?|this is|there(?:'s|s| is| are)|is|has|very|really|pretty|quite|super) )+"
)
_FILLER = frozenset(
    """very really pretty quite super extremely absolutely just so incredibly actually also still simply completely
    totally truly honestly literally definitely fairly rather kinda utterly overall""".split()
)
_BEING = frozenset("is are was were feels feel felt looks look seems seem".split())
# The only function words that a heading may hold. Pronouns and the like tie a phrase to its sentence.
_GLUE = frozenset(
    """the a an of to with for on in at as from no not too many much enough than up out off over after without all
    every is are don't doesn't won't can't cannot do does never get gets keeps well more less few only nothing
    last own your has have behind per""".split()
)
_CANNOT_START = frozenset(
    "of to with for on in at as from than up out off after is are a an the do does has have".split()
)
_CAN_END = frozenset({"up", "out", "off", "well", "do", "enough", "much"})
_QUANTITIES = re.compile(r"(?:(?:lack|lots|tons|plenty|loads|full|variety) of|too (?:many|much)|not enough|no)$")
_NEGATIONS = frozenset("not no never isn't aren't isnt arent without hardly less more most nor than".split())
_MOST_WORDS = 6

Phrase = tuple[str, ...]


def _kind(word: str) -> str:
    """The word's part of speech, or a space for a function word."""
    stem = lexicon().stem(word)
    if not stem:
        return " "
    kind = vocabulary().kind(word if word in vocabulary().rows else stem)
    # After an adjective, "crashes" and "grind" are nouns.
    return NOUN if kind == VERB and not word.endswith("ed") else kind


def phrases(sentence: str) -> Iterator[Phrase]:
    """Short whole clauses, and noun phrases: "the servers are so laggy" gives "laggy servers"."""
    for clause in _CLAUSE_BREAK.split(sentence.lower().replace("’", "'")):
        words = [word for word in WORD.findall(clause) if word not in _FILLER]
        if not words:
            continue
        kinds = "".join(["B" if word in _BEING else _kind(word) for word in words])
        yield from _noun_phrases(words, kinds)
        joined = " ".join(words)
        lead_in = _LEAD_IN.match(joined)
        rest = joined[lead_in.end() if lead_in else 0 :].split()
        if _stands_alone(rest) and not re.search(f"B{ADJECTIVE}$", kinds[-len(rest) :]):
            yield tuple(rest)


def _stands_alone(words: list[str]) -> bool:
    stem = lexicon().stem
    return (
        0 < len(words) <= _MOST_WORDS
        and words[0] not in _CANNOT_START
        and (bool(stem(words[-1])) or words[-1] in _CAN_END)
        and all(stem(word) or word in _GLUE for word in words)
    )


def _noun_phrases(words: list[str], kinds: str) -> Iterator[Phrase]:
    for found in re.finditer(f"({ADJECTIVE}?)({NOUN}+)(?:B{ADVERB}?({ADJECTIVE})$)?", kinds):
        nouns = words[found.start(2) : found.end(2)]
        before = words[max(0, found.start() - 2) : found.start()]
        if len(nouns) > 3:
            continue
        quantity = _QUANTITIES.search(" ".join(before))
        if quantity and quantity[0].split()[0] in before:
            yield (*quantity[0].split(), *words[found.start() : found.end(2)])
        elif _NEGATIONS.isdisjoint(before):
            if found[1]:
                yield (words[found.start()], *nouns)
            if found[3] and before[-1:] not in (["of"], ["in"], ["on"], ["for"], ["to"], ["with"]):
                yield (words[found.start(3)], *nouns)
