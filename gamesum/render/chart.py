"""Charts as PNG bytes, or None when there is nothing to draw. Safe to call from any thread.

Discord shows a picture about 300 points wide on a phone and at most 400 by 300 on a desktop, so a chart has few rows
and large type. It brings its own background, and so reads the same in the dark and the light theme.
"""

import io
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from importlib import import_module
from itertools import accumulate
from typing import TYPE_CHECKING, Any

from gamesum.digest import Digest
from gamesum.insights.values import Comparison, Trend
from gamesum.insights.wording import SCORE_CAPTION, matchup_title, score_texts
from gamesum.render import wording
from gamesum.render.escaping import plain, shortened

if TYPE_CHECKING:
    from matplotlib.axes import Axes

MOST_ROWS = 8
_BACKGROUND, _TEXT, _MUTED, _GRID = "#1b2838", "#f2f5f8", "#a9b8c6", "#35485c"
# Both pairs stay apart in every common kind of colour blindness.
_PRAISE, _COMPLAINT = "#66c0f4", "#ff9657"
_FIRST, _SECOND = "#7fe0c3", "#d29bff"
_WIDTH, _ROW, _HEADER, _TYPE = 960, 72, 96, 33  # pixels
# Figures share their fonts and text caches, which two threads must not use at once.
_drawing = threading.Lock()


@contextmanager
def _canvas(png: io.BytesIO, height: int) -> Iterator["Axes"]:
    """Axes that fill the picture and count in pixels from its top left corner."""
    with _drawing:
        from matplotlib.figure import Figure

        figure = Figure((_WIDTH / 72, height / 72), dpi=72, facecolor=_BACKGROUND)
        axes = figure.add_axes((0, 0, 1, 1), xlim=(0, _WIDTH), ylim=(height, 0))
        axes.set_axis_off()
        yield axes
        figure.savefig(png, format="png", dpi=72, facecolor=_BACKGROUND)


def _write(axes: "Axes", x: float, y: float, text: str, align: str = "left", **style: Any) -> None:
    style = {"color": _TEXT, "size": _TYPE, "family": "DejaVu Sans", **style}
    axes.text(x, y, text, ha=align, va="center", parse_math=False, usetex=False, **style)


def _drawable(name: str, otherwise: str) -> str:
    """A name in bold that fits on a line, without the characters that the font would draw as boxes."""
    from matplotlib.font_manager import findfont, get_font

    font = get_font(findfont("DejaVu Sans:bold"))
    font.set_size(_TYPE, 72)
    name = plain("".join(char for char in plain(name)[:200] if font.get_char_index(ord(char))))
    ends = accumulate(font.load_char(ord(char)).linearHoriAdvance / 65536 for char in name)
    name = shortened(name, sum(end < _WIDTH - 140 for end in ends))
    return name if any(char.isalnum() for char in name) else otherwise


def _row_title(title: str) -> str:
    return title.rpartition(" and ")[2]  # "Launchers and DRM" would leave no room for the bars


def aspects_chart(digest: Digest) -> bytes | None:
    """Complaints to the left and praise to the right, for the aspects that are judged most."""
    tallies = wording.leading_aspects(digest, MOST_ROWS)
    rows = [wording.praise_and_complaint(tally, digest) for tally in tallies]
    if not any(map(sum, rows)):
        return None
    most_praise, most_complaint = map(max, zip(*rows, strict=True))
    left, right = 385, _WIDTH - 135  # each leaves room for a figure
    scale = (right - left) / (most_praise + most_complaint)
    # The zero line stays where the headings on either side of it fit.
    zero = min(max(left + most_complaint * scale, 520), 760)
    scale = min(room / most for room, most in ((zero - left, most_complaint), (right - zero, most_praise)) if most)
    height = _HEADER + _ROW * len(rows) + 48
    png = io.BytesIO()
    with _canvas(png, height) as axes:
        _write(axes, zero - 16, 50, "Complaints", "right", color=_COMPLAINT, weight="bold")
        _write(axes, zero + 16, 50, "Praise", color=_PRAISE, weight="bold")
        for row, (tally, (praise, complaint)) in enumerate(zip(tallies, rows, strict=True)):
            y = _HEADER + _ROW * (row + 0.4)
            _write(axes, 28, y, _row_title(wording.aspect_title(tally.aspect)))
            for value, way, align, colour in ((praise, 1, "left", _PRAISE), (complaint, -1, "right", _COMPLAINT)):
                if value:
                    length = max(value * scale, 3)
                    axes.barh(y, way * length, 44, zero, color=colour)
                    _write(axes, zero + way * (length + 10), y, wording.amount(value, digest), align, size=30)
        axes.vlines(zero, 28, height - 60, _MUTED, linewidth=2)
        _write(axes, _WIDTH - 28, height - 30, wording.bars_caption(digest), "right", color=_MUTED, size=27)
    return png.getvalue()


def comparison_chart(comparison: Comparison) -> bytes | None:
    """The scores that the winners are chosen by, so a winner's bar always ends further right. A star marks it."""
    rows = [(m, (m.score(m.first), m.score(m.second))) for m in comparison.matchups[: MOST_ROWS - 1]]
    if not rows:
        return None
    left, right, top, pitch = 320, _WIDTH - 215, 124, _ROW + 6
    nets = [0.0, *(score or 0 for matchup, scores in rows if matchup.aspect != "overall" for score in scores)]
    scale = (right - left) / (max(nets) - min(nets) or 1)
    zero = left - min(nets) * scale
    height = top + pitch * len(rows) + 50
    png = io.BytesIO()
    with _canvas(png, height) as axes:
        names = _drawable(comparison.first.name, "First game"), _drawable(comparison.second.name, "Second game")
        for line, name, colour in zip((40, 84), names, (_FIRST, _SECOND), strict=True):
            _write(axes, 28, line, f"■ {name}", color=colour, weight="bold")
        for row, (matchup, scores) in enumerate(rows):
            y = top + pitch * (row + 0.5)
            _write(axes, 28, y, _row_title(matchup_title(matchup)))
            start, stretch = (left, right - left) if matchup.aspect == "overall" else (zero, scale)
            sides = ("first", y - 16, _FIRST), ("second", y + 16, _SECOND)
            for (side, bar_y, colour), score, text in zip(sides, scores, score_texts(comparison, matchup), strict=True):
                axes.barh(bar_y, right - left, 26, left, color=_GRID)
                axes.barh(bar_y, (score or 0) * stretch, 26, start, color=colour)
                _write(axes, right + 14, bar_y, text + " ★" * (matchup.winner == side), color=colour, size=28)
            axes.vlines(start, y - 34, y + 34, _TEXT, linewidth=2)
        _write(axes, _WIDTH - 28, height - 28, f"{SCORE_CAPTION} · ★ winner", "right", color=_MUTED, size=27)
    return png.getvalue()


def _date_ticks(start: int, end: int) -> Sequence[tuple[float, str]]:
    dates: Any = import_module("matplotlib.dates")  # which has no type annotations
    first, last = (datetime.fromtimestamp(moment, UTC) for moment in (start, max(end, start + 4 * 86400)))
    locator = dates.AutoDateLocator(UTC, minticks=2, maxticks=12)
    ticks = [dates.num2date(tick, UTC) for tick in locator.tick_values(first, last)]
    ticks = [tick for tick in ticks if start <= tick.timestamp() <= end]
    ticks = ticks[:: 1 + (len(ticks) - 1) // 4 or 1]
    form = "%d %b" if any(t.day != 1 for t in ticks) else "%b %Y" if any(t.month != 1 for t in ticks) else "%Y"
    return [(tick.timestamp(), f"{tick:{form}}".lstrip("0")) for tick in ticks]


def ceiling_of(trend: Trend, highest: float) -> float:
    """The top of a trend's scale, whose quarters are whole percentages."""
    tops = () if trend.measure == "recommended" else (0.04, 0.08, 0.12, 0.2, 0.4, 0.6)
    return next((top for top in tops if top >= highest), 1)


def trend_chart(trend: Trend) -> bytes | None:
    """The share who recommend the game, or an aspect's praise and complaints, with patches and review bombs."""
    steps = trend.steps
    if len(steps) < 2:
        return None
    series: list[tuple[str, str, list[float | None]]]
    if trend.measure == "recommended":
        series = [("Reviewers who recommend it", _PRAISE, [step.recommended for step in steps])]
    else:
        series = [
            ("Complaints", _COMPLAINT, [step.complaints for step in steps]),
            ("Praise", _PRAISE, [step.praise for step in steps]),
        ]
    highest = max(value or 0 for _, _, values in series for value in values)
    ceiling = ceiling_of(trend, highest)
    start, end = steps[0].start, max(steps[-1].end, steps[0].start + 1)
    left, right, top, bottom = 130, _WIDTH - 60, 110, 500

    def x(moment: float) -> float:
        return left + (right - left) * min(max((moment - start) / (end - start), 0), 1)

    def y(share: float) -> float:
        return bottom - (bottom - top) * share / ceiling

    png = io.BytesIO()
    with _canvas(png, 630) as axes:
        for share in (ceiling * quarter / 4 for quarter in range(5)):
            axes.hlines(y(share), left, right, _GRID, linewidth=2)
            _write(axes, left - 14, y(share), f"{share:.0%}", "right", color=_MUTED, size=29)
        for moment, label in _date_ticks(start, end):
            axes.vlines(x(moment), top, bottom, _GRID, linewidth=2)
            _write(axes, min(x(moment), _WIDTH - 80), bottom + 42, label, "center", color=_MUTED, size=29)
        for bomb in trend.bombs:
            axes.fill_betweenx((top, bottom), x(bomb.start) - 4, x(bomb.end) + 4, color="#ff5c7a", alpha=0.4, lw=0)
        axes.scatter([x(p.date) for p in trend.patches], [bottom + 10] * len(trend.patches), 220, _MUTED, marker="^")
        for place, (name, colour, values) in enumerate(series):
            drawn = [(x((s.start + s.end) / 2), y(v)) for s, v in zip(steps, values, strict=True) if v is not None]
            axes.plot([at for at, _ in drawn], [level for _, level in drawn], color=colour, linewidth=6)
            _write(axes, 28 + 250 * place, 50, name, color=colour, weight="bold")
        if trend.aspect:
            _write(axes, _WIDTH - 28, 50, wording.aspect_title(trend.aspect), "right", weight="bold")
        if trend.patches:
            _write(axes, _WIDTH - 28, 598, "▲ patch", "right", color=_MUTED, size=27)
        if trend.bombs:
            _write(axes, 28, 598, "■ likely review bomb", color="#ff8fa3", size=27)
    return png.getvalue()
