"""Gives lower-case words back the capitals and hyphens that reviewers write them with."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import pairwise

_CASED_WORD = re.compile(r"[A-Za-z0-9]+(?:['’][A-Za-z]+)?")


class Spelling:
    def __init__(self, texts: Iterable[str]) -> None:
        self._text = "\n".join(text for text in texts if not text.isupper() and not text.istitle())
        self._uses = Counter(_CASED_WORD.findall(self._text.lower()))
        self._forms: dict[str, Counter[str]] = defaultdict(Counter)
        for text in self._text.split("\n"):
            for position, word in enumerate(_CASED_WORD.findall(text)):
                if position or not word.istitle():
                    self._forms[word.lower()][word] += 1

    def _cased(self, word: str) -> str:
        forms = self._forms[word]
        count, form = max([(count, form) for form, count in forms.items() if form != word], default=(0, word))
        # Some people capitalise or shout ordinary words, but few bother with a name's inner capitals.
        enough = 0.6 if form.istitle() or (form.isupper() and len(form) > 4) else 0.3
        return form if count > enough * (forms.total() + (len(word) > 3)) else word

    def _usual_number(self, word: str) -> str:
        """One writer's "nice graphic" must not stand for everyone's "graphics"."""
        plural = word + ("es" if word.endswith("sh") else "s")
        return plural if self._uses[plural] > 2 * self._uses[word] else word

    def of(self, words: Sequence[str]) -> str:
        """For example MyCareer, co-op or DLC."""
        if "to" not in words[-2:]:  # what follows "to" is a verb
            words = [*words[:-1], self._usual_number(words[-1])]
        text, lowered = self._cased(words[0]), self._text.lower()
        for before, word in pairwise(words):
            hyphen = (before, word) == ("co", "op") or lowered.count(f"{before}-{word}") > lowered.count(
                f"{before} {word}"
            )
            text += ("-" if hyphen else " ") + self._cased(word)
        return text
