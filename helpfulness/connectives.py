"""Discourse connectives: the words that join a premise to a conclusion, and so mark an argument."""

from helpfulness.tokens import Columns, Phrases, Tokens

_LISTS = {
    "subordinating": """because, since, although, though, whereas, while, whilst, unless, until, if, when, whenever,
        once, whether, despite, so that, given that, provided that, now that, due to, as long as, in order to""",
    "coordinating": "and, but, or, nor, so, yet",
    "adverbial": """however, therefore, thus, hence, consequently, otherwise, instead, moreover, furthermore, besides,
        nevertheless, nonetheless, meanwhile, additionally, also, firstly, secondly, finally, lastly, overall,
        unfortunately, similarly, likewise, as a result, for example, for instance, in fact, in addition, in contrast,
        in short, in conclusion, that said, on top of, the other hand""",
    "conjoined": """if and when, when and if, as and when, before and after, unless and until, even if, even though,
        even when, only if, only when, but if, but when, and if, and when, and yet, and so, and then, but then,
        not only, but also, especially if, especially when""",
}
_KINDS = {kind: Phrases(phrases) for kind, phrases in _LISTS.items()}


def argumentation(tokens: Tokens) -> Columns:
    columns = {}
    for kind, phrases in _KINDS.items():
        columns[f"{kind} connectives"] = found = phrases.counts(tokens)
        columns[f"{kind} per word"] = found / tokens.words.clip(min=1)
    return columns
