"""Reads a review's layout: headings, bullets, checkbox templates and pictures made of characters."""

import re
from typing import NamedTuple

_PROS = (
    r"pros?|pro's|positives?|pluse?s?|upsides?|advantages|strengths|(?:the )?goods?(?: stuff| things| points| parts)?"
    r"|the (?:pros|positives)|likes|(?:what|things) i (?:liked?|loved?)"
)
_CONS = (
    r"cons?|con's|negatives?|minus(?:es)?|downsides?|disadvantages|weaknesses|(?:the )?bads?(?: stuff| things| points"
    r"| parts)?|the (?:cons|negatives|ugly)|dislikes|(?:what|things) i (?:disliked?|hated?|d(?:o|id)(?: not|n'?t) like)"
)
_NEITHER = r"(?:final |my |in )?(?:overall|verdict|conclusion|summary|thoughts|score|rating)|tl;?dr|neutral|mixed|meh"
_NAMES = f"(?:(?P<pro>{_PROS})|(?P<con>{_CONS})|{_NEITHER})"
_WHOLE_HEADING = re.compile(rf"[\W_]*{_NAMES}[\W_]*", re.IGNORECASE)
_LEADING_HEADING = re.compile(rf"[\W_]{{0,6}}{_NAMES} ?(?::|[-–] )", re.IGNORECASE)
# A line ends at a break, before a bullet, and before a heading that was typed on the same line.
_BREAK = re.compile(r"\r\n|[\n\r\v\f\x85\u2028\u2029]|(?=[•●▪►☐☑☒])|(?<=[ .!])(?=(?:[PC](?:ros|ons|ROS|ONS)|cons) ?:)")
_BULLET = re.compile(r"\s*(?:\(([+-])\)|\[([+-])\]|([^\w\s\"“‘'(\[$€£♥.])+|\d{1,2}[.)](?=\s))?\s*")
_PLUS, _MINUS = set("+➕✅✔👍"), set("-–—➖❌✖👎")
_UNTICKED = r"[☐□🔲⬜◻○⚪]|\[ *\]|\( *\)"
_EMPTY_BOX = re.compile(rf"^\W{{0,3}}?(?:{_UNTICKED})|☐", re.MULTILINE)
_TICKED_BOX = re.compile(r"\W{0,3}?(?:[☑☒✅✔✓■⬛🔳●⚫]\ufe0f?|\[ ?[xX✓✔] ?\]|\( ?[xX] ?\))\s*")
_NOT_WRITING = re.compile(r"[^\w\s.,!?'’\"♥/%$]|_")
_HAS_CONTENT = re.compile(r"[^\W_]")


class Line(NamedTuple):
    start: int
    end: int
    side: int = 0  # 1 under Pros, -1 under Cons
    box_heading: str | None = None  # on a ticked template line, the question that it answers


def is_picture(line: str) -> bool:
    return len(line) > 8 and len(_NOT_WRITING.findall(line)) > 0.5 * (len(line) - line.count(" "))


def lines_of(text: str) -> list[Line]:
    """The lines that say something, without their bullets."""
    breaks = list(_BREAK.finditer(text))
    spans = list(zip([0, *(b.end() for b in breaks)], [*(b.start() for b in breaks), len(text)], strict=True))
    if len(spans) > 3 and len(_EMPTY_BOX.findall(text)) >= 3:
        return _template_lines(text, spans)
    return _prose_lines(text, spans)


def _side(heading: re.Match[str]) -> int:
    return 1 if heading["pro"] else -1 if heading["con"] else 0


def _prose_lines(text: str, spans: list[tuple[int, int]]) -> list[Line]:
    lines: list[Line] = []
    marks: list[int] = []
    side, items, after_gap, bulleted = 0, 0, False, False
    last = len(text.rstrip())
    for start, end in spans:
        line = text[start:end].rstrip()
        if not _HAS_CONTENT.search(line):
            after_gap = after_gap or (not line and not text.startswith("•", end))
            continue
        # "Good" with nothing after it is a verdict, not a heading.
        if end < last and len(line) < 60 and (heading := _WHOLE_HEADING.fullmatch(line)):
            side, items, after_gap = _side(heading), 0, False
            continue
        offset = 0
        if heading := _LEADING_HEADING.match(line):
            side, items, offset = _side(heading), 0, heading.end()
        bullet = _BULLET.match(line, offset)
        assert bullet is not None  # every part of the pattern is optional
        has_bullet = bool(bullet[0].strip())
        is_title = line.endswith(":") and len(line) < 40
        if is_title or (items and not has_bullet and (after_gap or bulleted)):
            side = 0
        items, after_gap, bulleted = items + 1, False, has_bullet
        if not is_title and bullet.end() < len(line) and not is_picture(line[bullet.end() :]):
            lines.append(Line(start + bullet.end(), start + len(line), side))
            marks.append(bool(_PLUS.intersection(bullet[0])) - bool(_MINUS.intersection(bullet[0])))
    # A dash is only a minus in a review that also uses a plus.
    if 1 in marks and -1 in marks:
        return [line._replace(side=line.side or mark) for line, mark in zip(lines, marks, strict=True)]
    return lines


def _template_lines(text: str, spans: list[tuple[int, int]]) -> list[Line]:
    lines: list[Line] = []
    question = ""
    for index, (start, end) in enumerate(spans):
        line = text[start:end].rstrip()
        if not _HAS_CONTENT.search(line) or _EMPTY_BOX.match(line.lstrip()):
            continue
        if tick := _TICKED_BOX.match(line):
            lines.append(Line(start + tick.end(), start + len(line), box_heading=question))
            continue
        following = (text[a:b].strip() for a, b in spans[index + 1 : index + 5])
        upcoming = next(filter(_HAS_CONTENT.search, following), "")
        if len(line) < 80 and (_EMPTY_BOX.match(upcoming) or _TICKED_BOX.match(upcoming)):
            question = " ".join(re.findall(r"[^\W_]+", line))
        else:
            lines += _prose_lines(text, [(start, end)])
    return lines
