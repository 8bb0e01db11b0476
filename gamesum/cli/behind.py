"""Opens a point's count to the reviews behind it."""

from collections.abc import Iterator, Sequence
from itertools import islice

from gamesum.counting import counted
from gamesum.digest import Digest, Point, Quote
from gamesum.quotes import Brief, is_showable, ranked_quotes, review_url
from gamesum.review import Entry
from gamesum.terms.tally import about
from gamesum.topics import mentions


class Evidence:
    """`entries` are those that the digest was made from."""

    def __init__(self, digest: Digest, entries: Sequence[Entry]) -> None:
        self._game = digest.game
        self._points = [point.id for point in (*digest.pros, *digest.cons)]
        self._topics = {topic.id: topic for topic in digest.topics if topic.id in self._points}
        self._entries = about(counted(entries).entries, digest.about)
        self._mentions = mentions(self._topics.values(), self._entries)

    def _quotes(self, point_id: str) -> Iterator[Quote]:
        brief = Brief(self._mentions[point_id], self._topics[point_id].centre)
        return ranked_quotes(self._game, self._entries, brief)

    def best_quotes(self, most: int) -> dict[str, list[Quote]]:
        return {point_id: list(islice(self._quotes(point_id), most)) for point_id in self._points}

    def every_review(self, point: Point) -> list[Quote]:
        """The best first. The text is empty where it may not be shown, such as a spoiler or a slur."""
        quotes = {quote.review_id: quote for quote in (point.quote, *self._quotes(point.id))}
        rest = []
        for index, opinion in self._mentions[point.id]:
            review = self._entries[index].review
            if review.id not in quotes:
                text = review.text[opinion.start : opinion.end]
                text = text if opinion.quotability > 0 and is_showable(text, fewest_words=1) else ""
                rest.append(Quote(text, review.id, review_url(self._game, review), review.playtime_minutes))
        return [*quotes.values(), *sorted(rest, key=lambda quote: not quote.text)]
