"""The wording of comparisons: whether a sentence makes one, and which side it favours."""

import re

_NOT_A_GRADE = "other|rather|never|ever|over|after|under|whether|either|player|number|user|computer|later|earlier"
_COMPARATIVE = re.compile(
    r"(?<!other )(?<!rather )\bthan\b(?! (?:\$ ?)?\d| (?:enough|happy|ideal|usual|expected|average|not|nothing|an? )\b)"
    r"|\b(?:better|worse|superior|inferior|beats|surpasses|outclass\w*|hands down|wins|(?<!your )(?<!my )best|nicest)\b"
    r"|\bas (?!(?:well|long|soon|far|much|many) as)\w+ as\b|\b(?:similar to|the same as)\b"
    r"|\b(?:is|are|was|'s|its|far|much|lot|bit|slightly|even|significantly) "
    rf"(?!(?:{_NOT_A_GRADE})\b)(?:[a-z]{{3,}}er|(?:more|less) \w+)\b"
    r"|\b(?:fastest|easiest|cheapest|largest|smallest|worst)\b"
    r"|\b(?:improvement|(?:up|down)grade|step (?:up|down|back|backwards?|forward)) (?:on|upon|over|from)\b"
)
_GOOD = (
    "good|great|fun|enjoyable|polished|interesting|engaging|immersive|satisfying|memorable|entertaining|refined|stable"
    "|fluid|smooth|deep|depth|content|variety|rewarding|exciting|balanced|responsive|beautiful|enjoy|well"
)
_BAD = (
    "bad|boring|tedious|repetitive|buggy|bugs|clunky|grindy|frustrating|annoying|shallow|broken|toxic|dull|bland"
    "|problems|issues"
)
_UP = (
    rf"better|superior|nicer|smoother|deeper|richer|prettier|funnier|more (?:{_GOOD})|(?:less|fewer) (?:{_BAD})"
    r"|improve(?:ments?|d|s)|upgrade|step (?:up|forward)|beats|surpasses"
    r"|(?:like|love|enjoy)(?:e?d)? (?:\w+ ){1,4}more(?= than|$)"
)
_DOWN = (
    rf"worse|inferior|weaker|clunkier|less (?:{_GOOD})|more (?:{_BAD})|downgrade|steps? (?:down|back(?:wards?)?)|pales"
)
_GRADE = re.compile(rf"\b(?:(?P<up>{_UP})|(?P<down>{_DOWN})|(?:as|so) (?:much )?(?:(?P<as_good>{_GOOD})|{_BAD}))\b")
_NEGATION = re.compile(r"\b(?:not|no|never|nowhere|nothing|hardly|(?:is|was|does|do|did|are|ca|ai)nt)\b|n['’]t\b")
_UNREAL = re.compile(
    r"\b(?:if|wish|hop(?:e|ed|ing|efully)|expect\w*|could|should|might|would(?! (?:say|rather))|will|whether|thought"
    r"|(?:people|some|many|they|others) (?:say|think|claim))\b|\?"
)


def is_comparative(sentence: str) -> bool:
    """Whether it ranks or likens things. Superlatives count."""
    return bool(_COMPARATIVE.search(sentence.lower()))


def is_asserted(words: str) -> bool:
    """Neither denied, wished for nor put in others' mouths. `words` are in lower case."""
    return not _NEGATION.search(words) and not _UNREAL.search(words)


def standing(clause: str) -> int:
    """1 if the clause's subject comes out ahead, -1 if behind, and 0 if that is not plain. Takes lower case."""
    grades = list(_GRADE.finditer(clause))
    if not grades or _UNREAL.search(clause):
        return 0
    grade, denied = grades[-1], _NEGATION.search(clause, 0, grades[-1].start())
    if grade["up"] or grade["down"]:
        return 0 if denied else 1 if grade["up"] else -1
    return -1 if denied and grade["as_good"] else 0
