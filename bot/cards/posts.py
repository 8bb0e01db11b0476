"""Periodic posts and the message that ends an alert."""

from bot.card import GREEN, Card, button
from bot.cards.insights import change_line
from bot.cards.summary import digest_card, quoted
from bot.routes import Route
from bot.text import escape, link
from gamesum.insights import wording
from gamesum.insights.values import NewReview
from gamesum.posts.values import Bulletin, Fixed
from gamesum.render.wording import day

_MOST_CHANGES = 4


def _new_review(review: NewReview) -> str:
    thumb = {True: "👍", False: "👎", None: "💬"}[review.voted_up]
    return f"{thumb} {quoted(review.quote) if review.quote else link('review', review.url) or 'A review'}"


def _bulletin_card(bulletin: Bulletin, route: Route) -> Card:
    news = bulletin.news
    lead = [f"**{escape(wording.news_headline(news))}**"]
    if news.handful:
        blocks = [*lead, *map(_new_review, news.handful)]
        return Card(title=bulletin.game.name, blocks=blocks, thumbnail=bulletin.game.header_image)
    if news.bomb:
        lead.append(f"⚠️ {escape(wording.bomb_text(news.bomb))}")
    for change in news.changes[:_MOST_CHANGES]:
        lead.append(change_line(change) + (f"\n-# {quoted(change.quote, 260)}" if change.quote else ""))
    return digest_card(bulletin.digest, route, [*lead, "### Overall"])


def _fixed_card(fixed: Fixed) -> Card:
    return Card(
        title=fixed.game.name,
        blocks=["**A complaint that you asked about has fallen.**", change_line(fixed.change)],
        footer=f"You asked on {day(fixed.since)}. This is the only message about it.",
        colour=GREEN,
        thumbnail=fixed.game.header_image,
    )


def post_card(body: Bulletin | Fixed, key: str = "") -> Card:
    """Every post has a button that carries its outbox key, unseen, by which it is found again."""
    route = Route("summary", body.game.app_id or 0)
    card = _bulletin_card(body, route) if isinstance(body, Bulletin) else _fixed_card(body)
    card.controls.append(button("Latest digest", route.to("summary", mark=key)))
    return card
