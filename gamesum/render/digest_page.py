"""Lays a digest out as a page."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from gamesum.digest import Digest, Point, Quote
from gamesum.render import wording
from gamesum.render.page import Bar, Bars, Block, Heading, Item, Page, Paragraph, Tone

_MOST_BARS = 10
_TONES: tuple[Tone, Tone] = ("praise", "complaint")


def digest_page(digest: Digest, evidence: Mapping[str, Sequence[Quote]] | None = None) -> Page:
    """`evidence` holds further quotes by point id."""
    blocks: list[Block] = [Paragraph(note, "note") for note in wording.notes(digest)]
    if about := wording.about(digest):
        blocks.append(Paragraph(about))
    for (heading, points, if_none), tone in zip(wording.sides(digest) if digest.reviews else (), _TONES, strict=False):
        blocks.append(Heading(heading, tone))
        for point in points:
            more = [quote for quote in (evidence or {}).get(point.id, ()) if quote.review_id != point.quote.review_id]
            blocks.append(Item(point.label, wording.facts(point, digest), [point.quote], more))
        if not points:
            blocks.append(Item("", if_none))
    lines = wording.divisive(digest), wording.most_talked_about(digest), wording.compared_to(digest)
    blocks += [Paragraph(line) for line in lines if line]
    blocks += _bars(digest)
    blocks.append(Paragraph(wording.footer(digest), "muted"))
    return Page(wording.title(digest), wording.verdict(digest), blocks)


def _bars(digest: Digest) -> list[Bars]:
    tallies = wording.leading_aspects(digest, _MOST_BARS)
    values = [wording.praise_and_complaint(tally, digest) for tally in tallies]
    longest = max(map(max, values), default=0)
    if not longest:
        return []

    def bar(value: float) -> Bar:
        return Bar(value / longest, wording.amount(value, digest))

    rows = [
        (wording.aspect_title(tally.aspect), bar(complaint), bar(praise))
        for tally, (praise, complaint) in zip(tallies, values, strict=True)
    ]
    return [Bars(f"{wording.bars_caption(digest)} by aspect", rows)]


def reviews_page(digest: Digest, point: Point, quotes: Sequence[Quote]) -> Page:
    """The reviews behind a point's count."""
    blocks: list[Block] = [Heading(point.label, "praise" if point in digest.pros else "complaint")]
    blocks += [Item("", f"Review {q.review_id}", [q if q.text else replace(q, text="…")]) for q in quotes]
    if not all(quote.text for quote in quotes):
        blocks.append(Paragraph("“…” stands for words that are not fit to quote, or may hold a spoiler.", "muted"))
    if len(quotes) < point.reviews:
        blocks.append(Paragraph(f"These are the first {len(quotes):,} of {point.reviews:,}.", "muted"))
    return Page(wording.title(digest), wording.facts(point, digest), blocks)
