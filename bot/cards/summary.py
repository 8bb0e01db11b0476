"""The digest, and the reviews behind one of its points."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.card import AMBER, BLUE, GREEN, RED, Card, Control, button, menu
from bot.routes import Route, point_key
from bot.text import escape, link
from gamesum.digest import Digest, Point, Quote
from gamesum.insights.values import PERIOD_TITLES
from gamesum.render import wording

ALERT_LABEL = "Tell me when it's fixed"
QUOTES_A_PAGE = 6

# Room for a quote with its escapes. The first holds any quote whole; the others are for when the card is too full.
_QUOTE_ROOMS = (520, 260, 130, 60)
_LABEL, _FACTS = 130, 160
# Ten quotes are two phone screens. Later points keep their count and link, and the menu opens their quotes.
_QUOTED_A_SIDE, _QUOTED_UNDER_NEWS = 3, 1


def quoted(quote: Quote, room: int = _QUOTE_ROOMS[0]) -> str:
    source = wording.joined(wording.playtime(quote.playtime_minutes), link("review", quote.url))
    return f"“{escape(quote.text, room)}” {source}".rstrip()


def point_line(point: Point, facts: str | None) -> str:
    return wording.joined(f"**{escape(point.label, _LABEL) or '…'}**", escape(facts, _FACTS))


def _colour(digest: Digest) -> int:
    score = digest.score
    share = score.positive / score.total if score and score.total and not digest.period else digest.recommended
    return BLUE if share is None else GREEN if share >= 0.7 else AMBER if share >= 0.4 else RED


def _points(digest: Digest, quoted_a_side: int | None, room: int) -> list[str]:
    blocks = []
    for icon, (heading, points, otherwise) in zip("👍👎", wording.sides(digest), strict=True):
        blocks.append(f"### {icon} {heading}")
        for place, point in enumerate(points):
            line = point_line(point, wording.facts(point, digest, brief=place > 0))
            source = link("review", point.quote.url)
            if point in points[:quoted_a_side] or not source:
                blocks.append(f"{line}\n-# {quoted(point.quote, room)}")
            else:
                blocks.append(wording.joined(line, source))
        if not points:
            blocks.append(otherwise)
    return blocks


def _point_options(digest: Digest, points: Sequence[Point], route: Route) -> list[tuple[Route, str, str]]:
    return [
        (
            route.to(route.screen, point=point_key(point.id)),
            f"{'👍' if point in digest.pros else '👎'} {point.label}",
            wording.reach(point, digest),
        )
        for point in points
    ]


def _offers_alerts(digest: Digest) -> bool:
    """An alert is a direct message, and those are never age-restricted. It cannot follow one term's complaints."""
    return not digest.game.restricted and not digest.about


def controls(digest: Digest, route: Route) -> list[Control]:
    aspects = [
        (
            route.to("summary", aspect=tally.aspect),
            wording.aspect_title(tally.aspect),
            wording.sides_taken(tally).capitalize(),
        )
        for tally in wording.leading_aspects(digest, 25)
        if tally.aspect != route.aspect
    ]
    periods = [period for period in PERIOD_TITLES if period != route.period]
    return [
        *menu(
            "Read the reviews behind a point", _point_options(digest, digest.pros + digest.cons, route.to("reviews"))
        ),
        *menu("Look closer at one aspect", aspects),
        *(button(PERIOD_TITLES[period], route.to("summary", period=period)) for period in periods),
        button("Trend", route.to("trend", period="all", aspect="" if digest.about else route.aspect)),
        *([button(ALERT_LABEL, route.to("cons"))] if digest.cons and _offers_alerts(digest) else []),
    ]


def _footer(digest: Digest) -> str:
    """Without the reasons for setting reviews aside, which take two more lines of a phone."""
    aside = sum(digest.set_aside.values())
    return wording.joined(wording.footer(replace(digest, set_aside={})), f"{aside:,} set aside" if aside else None)


def digest_card(digest: Digest, route: Route, lead: Sequence[str] = ()) -> Card:
    """`lead` stands above the digest. Quotes give way before any point or note does."""
    aspect = digest.about.term if digest.about else wording.aspect_title(route.aspect)
    card = Card(
        title=wording.joined(digest.game.name, aspect, digest.period),
        footer=_footer(digest),
        colour=_colour(digest),
        thumbnail=digest.game.header_image,
        controls=controls(digest, route),
    )
    opening = [*lead, escape(wording.verdict(digest)), *(f"⚠️ {escape(note)}" for note in wording.notes(digest))]
    opening += [f"{aspect}: {wording.sides_taken(tally)}" for tally in digest.aspects if tally.aspect == route.aspect]
    opening += [escape(wording.about(digest))] if digest.about else []
    lines = {"⚖️": wording.divisive(digest), "💬": wording.most_talked_about(digest), "🆚": wording.compared_to(digest)}
    closing = "\n".join(f"{icon} {escape(line)}" for icon, line in lines.items() if line and not route.aspect)
    quoted_a_side = None if route.aspect else _QUOTED_UNDER_NEWS if lead else _QUOTED_A_SIDE
    for room in _QUOTE_ROOMS:
        card.blocks = [
            *opening,
            *(_points(digest, quoted_a_side, room) if digest.reviews else ()),
            closing and f"\n{closing}",
        ]
        if card.fits():
            break
    return card


def reviews_card(digest: Digest, point: Point, quotes: Sequence[Quote], route: Route) -> Card:
    last_page = max(len(quotes) - 1, 0) // QUOTES_A_PAGE
    page = min(route.page, last_page)
    first = page * QUOTES_A_PAGE
    shown = quotes[first : first + QUOTES_A_PAGE]
    turns = [("◀ Previous", page - 1), ("Next ▶", page + 1)]
    buttons = [button(label, route.to("page", page=to)) for label, to in turns if 0 <= to <= last_page]
    if point in digest.cons and _offers_alerts(digest):
        buttons.append(button(ALERT_LABEL, route.to("alert", page=0)))
    return Card(
        title=wording.joined(digest.game.name, digest.period),
        blocks=[point_line(point, wording.facts(point, digest)), *(f"\n> {quoted(quote)}" for quote in shown)],
        footer=f"{first + bool(shown):,} to {first + len(shown):,} of the {len(quotes):,} that read clearly alone",
        colour=RED if point in digest.cons else GREEN,
        controls=buttons,
    )


def cons_card(digest: Digest, route: Route) -> Card:
    return Card(
        title=digest.game.name,
        blocks=["Pick a complaint. I will send you one direct message when it has measurably fallen."],
        controls=menu("Which complaint?", _point_options(digest, digest.cons, route.to("alert"))),
    )
