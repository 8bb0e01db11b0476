"""Finds what a sentence says of the games that it names. It cannot know which of them is the one under review."""

import re
from collections.abc import Sequence

from gamesum.review import Remark, Role
from gamesum.rivals.grammar import is_asserted, is_comparative, standing
from gamesum.rivals.titles import Span, titles_in
from gamesum.text.sentences import Sentence
from gamesum.vocabulary import lexicon

_LEAD = 45  # characters before a name, which hold the words that give it its role
_NOT_A_NAME = r"(?:The )?(?:Original|First|Last|Old|Previous|Real|Most|Any|All|My|Other|This|That|It)\b"
_NAME = rf"(?!{_NOT_A_NAME})" r"[A-Z][\w']+(?: (?:of |the ){0,2}[A-Z][\w']+){0,3}(?: \d\b)?"
_THIS = r"this(?: game| one)?(?:[.!]*$|,)"
# Frames in which only a game fits, so that it need not be a well-known one.
_UNLISTED = re.compile(
    rf"(?:\b[Tt]his(?: game| one)? (?:\w+ ){{1,5}}|^(?:\w+ ){{0,3}}(?:[Bb]etter|[Ww]orse) )than ({_NAME})(?=[.!,]|$)"
    rf"|\b(?:[Pp]lay|[Bb]uy|[Gg]et|[Tt]ry) ({_NAME}) instead\b"
    rf"|^({_NAME}) (?:is|was|has|had|does|did) [^.]{{1,80}}\b(?:than|unlike) {_THIS}"
)
_TURN = re.compile(r"\b(?:but|yet|however|while|whereas|although|though|unlike|(?<!than )(?<!to )this|here|and i)\b|;")
_CLAUSE_START = re.compile(r"[,;:(]| - |\b(?:but|yet|however|while|whereas|although|though|because)\b")
_CONTRAST = re.compile(r"\b(?:than|unlike|to|but|while|whereas) (?:in )?this(?: game| one|\W*$|,| (?:is|was|has)\b)")
_SELF = re.compile(r"\b(?:this|here)\b(?! (?:day|year|time|point)\b)")
_QUALIFIERS = r"(?:(?:the|a|an|in|say|games?|like|original|old|first|even|that of|those of|playing) ){0,4}[\"“']?$"
_MEASURED = re.compile(
    r"(?:(?<!other )(?<!rather )\bthan|\b(?:better|worse|more \w+) then"
    r"|\bas (?!(?:well|far|long) as)\w+(?: \w+)? as|\bbeats"
    r"|\b(?:superior|inferior|compared|comparison|compares?) (?:to|with)"
    rf"|\b(?:improve\w*|(?:up|down)grade|step \w+) (?:on|upon|over|from)) {_QUALIFIERS}"
)
_LIKENED = re.compile(
    r"(?:(?:^|\b(?:is|it'?s|it’s|feels?|felt|plays?|looks?|just|much|bit|lot|more|kinda|basically) |, )(?:un)?like"
    r"|\b(?:similar|akin|close|closer|successor) to|\breminds? (?:me|you)(?: a lot| a bit)? of|\binspired by"
    rf"|\b(?:clone|rip-? ?off|copy|reminiscent|version|mix) of|\b(?:cross|mix) between|\bbasically|\bmeets)"
    rf" {_QUALIFIERS}"
)
_LIKENED_AFTER = re.compile(r"[ -](?:clone|rip-? ?off|meets|esque|like(?= game|$|[.,]))\b")
_PREFERRED = re.compile(
    rf"\b(?:prefer(?:red)?|rather (?:just )?play|stick (?:to|with)"
    rf"|go with|better off (?:with|playing)) {_QUALIFIERS}"
)
_PASSED_OVER = re.compile(
    rf"\b(?:prefer(?:red)?|take|pick|choose|recommend) (?:this|it)(?: game| one)? (?:to|over) {_QUALIFIERS}"
)
_ADVISED = re.compile(rf"\b(?:play|buy|get|try) {_QUALIFIERS}")
_URGED = re.compile(rf"\b(?:just|go|go back and) (?:play|buy|get) {_QUALIFIERS}")
_OPENING = re.compile(
    r"\W*(?:(?:and|so|even|honestly|imo|at least|i think|the original|the old|the first|the|in"
    r"|i (?:really |absolutely )?(?:loved?|liked?|enjoyed|adored?)|the \w+(?: \w+)? (?:in|of)) ){0,4}$"
)
_VERB = re.compile(
    r"(?:['’]s (?:\w+ ){1,2}|,? (?:the \w+ )?| (?:and|or) [\w ]{1,25} )(?:still |also |at least )?"
    r"(?:is|was|are|were|has|had|does|did|felt|looks|looked)(?:n['’]?t)?\b"
)
_FOND = re.compile(r"\bi (?:really |absolutely )?(?:loved?|liked?|enjoyed|adored?) (?:the \w+(?: \w+)? (?:in|of) )?$")
# "The Silent Hill chapter" is a part of this game.
_CROSSOVER = re.compile(
    r" (?:chapter|dlc|collab\w*|crossover|skin|cosmetic|map|mod|content|reference|easter egg|event|pack)s?\b"
)
_NAME_ENDS = re.compile(r"$|\W(?!\w)|[—–]| (?:and|but|so|a lot|for|because|more|better)\b")


def _names(text: str) -> list[Span]:
    spans = titles_in(text)
    if not spans and ("than " in text or " instead" in text or "unlike " in text) and (found := _UNLISTED.search(text)):
        name = found[found.lastindex or 0]
        if " " in name or name.lower() not in lexicon().stems:
            return [found.span(found.lastindex or 0)]
    return spans


def _remark(sentence: Sentence, start: int, end: int, *, listed: bool) -> Remark | None:
    text, name = sentence.text, sentence.text[start:end]
    before, after = text[:start].lower(), text[end:].lower()
    clause = _CLAUSE_START.split(before)[-1]
    lead, turn = clause[-_LEAD:], _TURN.search(after)
    said = after[: turn.start()] if turn else after
    alone = not turn and not _TURN.search(before[: len(before) - len(clause)] + ("" if "than" in clause else clause))
    contrasted = bool(_SELF.search(before) or _SELF.search(after))

    def remark(role: Role, ahead: int = 0, *, other: bool = contrasted) -> Remark:
        rest = text[: start - len(clause)] + text[end + len(said) :] or text
        return Remark(sentence.start, name, role, ahead, other, "" if alone else rest)

    if _CROSSOVER.match(after):
        return None
    if _PASSED_OVER.search(lead):
        return remark("standard", -is_asserted(clause), other=True)
    if _MEASURED.search(lead):
        # "Compared to X, this is a step back" gives its verdict afterwards.
        verdict = standing(clause) or (standing(_CLAUSE_START.split(after.lstrip(", "))[0]) * ("compar" in clause))
        return remark("standard", -verdict, other=True)
    instead = _ADVISED.search(lead) and re.match(r",? instead(?! of (?!this))", after)
    if instead or _PREFERRED.search(lead) or (_URGED.search(lead) and _NAME_ENDS.match(after)):
        return remark("rival", 1, other=contrasted or bool(instead)) if is_asserted(clause) else None
    if _LIKENED.search(before, len(before) - _LEAD) or _LIKENED_AFTER.match(after):
        return remark("standard", other=True)
    is_subject = _VERB.match(after) or (_FOND.search(lead) and _NAME_ENDS.match(after))
    if is_subject and _OPENING.match(clause) and not listed:
        # "X is great, this game has it all" may be of one game. Only a contrast shows that there are two.
        two = bool(_CONTRAST.search(after))
        ahead = standing(clause + said) if is_comparative(clause + said) else 0
        return remark("rival" if ahead else "subject", ahead, other=two)
    return remark("mention", other=False)


def remarks_in(sentences: Sequence[Sentence]) -> tuple[Remark, ...]:
    remarks = []
    for sentence in sentences:
        previous = 0
        for start, end in _names(sentence.text):
            listed = previous > 0 and sentence.text[previous:start].strip(", ") in ("", "and", "or")
            remarks.append(_remark(sentence, start, end, listed=listed))
            previous = end
    return tuple(filter(None, remarks))
