"""Any result, with any text in it, fits Discord's limits and stays text."""

import re

import pytest
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from bot.card import notice
from bot.cards import insights, posts, summary
from bot.routes import Route, point_key
from bot.text import INVISIBLE, escape, size
from gamesum.aspects import ASPECTS
from gamesum.digest import AspectTally, Digest, Distribution, Game, Point, Quote, Score
from gamesum.errors import GamesumError
from gamesum.insights import values
from gamesum.posts.values import Bulletin, Fixed
from gamesum.render.escaping import plain
from tests.discord_standin import assert_within_limits

# Each holds "evil" or a mark that the cards never use, so it can be told from the cards' own markup.
MARKUP = [
    "[a](https://evil.example) and [b](https://evil.example)",
    "[two\nlines](https://evil.example)",
    "https://evil.example/_a_",
    "discord.gg/evil",
    "@everyone @here <@123> <@&123> <#123>",
    "<t:1:R> <:evil:123> </evil:123> :evil:",
    "**evil** __evil__ ~~evil~~ ||evil|| `evil` ```evil```",
    "\n# evil\n> evil\n-# evil\n1. evil",
    "\\*evil\\",
    "\u202eevil!\x00\ud800",
    "[](",
    "😀",
    " ",
]
PERMALINK = "https://steamcommunity.com/profiles/76561190000000001/recommended/4000000000/"
OUR_LINK = f"[review]({PERMALINK})"

pieces = st.sampled_from(MARKUP) | st.text(max_size=12)
texts = st.builds(
    lambda parts, times: "".join(parts) * times, st.lists(pieces, max_size=3), st.sampled_from([1, 1, 90])
)
urls = st.sampled_from([None, PERMALINK, PERMALINK, "https://evil.example/) [x](y", "javascript:evil"])
counts, shares, times = st.integers(0, 10**7), st.floats(0, 1), st.integers(0, 2 * 10**9)
aspects = st.sampled_from(ASPECTS)


def tuples(elements, most):
    return st.lists(elements, max_size=most).map(tuple)


games = st.builds(Game, st.integers(1, 2**32), texts, urls, st.booleans())
quotes = st.builds(Quote, texts, st.just("1"), urls, st.none() | counts)
statuses = st.sampled_from([None, "new", "fading"])
points = st.builds(Point, texts, aspects, texts, st.just(()), counts, shares, quotes, statuses, st.none() | texts)
spread = st.builds(Distribution, shares, shares, shares)
tallies = st.builds(AspectTally, aspects, counts, counts, counts, spread, spread, st.booleans())
digests = st.builds(
    Digest,
    *(games, counts, st.none() | shares, tuples(points, 5), tuples(points, 5), tuples(tallies, 26)),
    *(st.just({"copy": 3}), st.just(()), st.just("model")),
    score=st.none() | st.builds(Score, texts, st.just(700), st.just(1000), texts),
    period=st.none() | texts,
    refreshed=times,
    notes=tuples(texts, 3),
)
changes = st.builds(values.Change, st.just("id"), aspects, st.just("negative"), texts, shares, shares, quotes)
bombs = st.builds(values.Bomb, times, times, texts, counts, shares, shares)
new_reviews = st.builds(values.NewReview, st.none() | st.booleans(), st.none() | quotes, urls)
news = st.builds(values.News, games, times, counts, st.none(), tuples(changes, 6), bombs, tuples(new_reviews, 5))
turns = st.builds(values.Turn, times, shares, shares, tuples(changes, 2), st.builds(values.Patch, texts, times))
standings = st.builds(values.Standing, counts, counts, shares, shares)
matchups = st.builds(values.Matchup, aspects, standings, standings, st.sampled_from([None, "first", "second"]))
routes = st.builds(Route, st.just("summary"), st.just(2**32), st.just("recent"), st.just("") | aspects)

cards = st.one_of(
    st.builds(summary.digest_card, digests, routes),
    st.builds(summary.cons_card, digests, routes),
    st.builds(summary.reviews_card, digests, points, st.lists(quotes, max_size=8), routes),
    st.builds(posts.post_card, st.builds(Bulletin, digests, news), st.just("f" * 20)),
    st.builds(posts.post_card, st.builds(Fixed, games, changes, times), st.just("f" * 20)),
    st.builds(
        insights.trend_card,
        st.builds(
            values.Trend,
            *(games, st.none() | aspects, st.just("recommended"), st.just(()), tuples(turns, 6), tuples(points, 5)),
            bombs=tuples(bombs, 2),
            notes=tuples(texts, 2),
        ),
    ),
    st.builds(
        insights.comparison_card,
        st.builds(values.Comparison, games, games, counts, counts, tuples(matchups, 26), tuples(texts, 2)),
    ),
    st.builds(
        insights.answer_card,
        st.builds(values.Answer, games, texts, st.just("mixed"), *[counts] * 3, *[tuples(quotes, 3)] * 2),
    ),
    st.builds(notice, texts),
)

# Shrinking values this large takes minutes.
quick = settings(
    derandomize=True, phases=[Phase.generate], deadline=None, max_examples=80, suppress_health_check=list(HealthCheck)
)


def sent(card):
    """The markdown that a card sends, once it has passed Discord's limits."""
    arguments = card.arguments()
    embed = arguments["embed"].to_dict()
    assert_within_limits(embed, arguments["view"].to_components())
    assert embed.get("thumbnail", {"url": PERMALINK})["url"] == PERMALINK
    parts = [embed.get("title", ""), embed.get("description", ""), *(f["value"] for f in embed.get("fields", []))]
    return "\n".join(parts)


def assert_stays_text(markdown):
    live = re.sub(r"\\[^\w\s]|\\_", "·", markdown.replace(OUR_LINK, ""))
    assert not re.search(r"[\[\]<_~|`\\\x00\u202e]|://|@(?!\u200b)|discord\.gg|:evil:|\*\*evil\*\*", live)
    assert not re.search(r"^(#|-#|1\.) evil", live, re.MULTILINE)
    assert all(line.count("**") in (0, 2) for line in live.splitlines())


@quick
@given(cards)
async def test_any_card_fits_and_stays_text(card):
    assert_stays_text(sent(card))


@quick
@given(digests, routes)
async def test_any_digest_fits_and_stays_text(digest, route):
    assert_stays_text(sent(summary.digest_card(digest, route)))


@quick
@given(texts, st.integers(1, 600))
def test_escaped_text_reads_as_it_was_written(text, limit):
    escaped = escape(text, limit)
    read = re.sub(r"\\(.)", r"\1", escaped).replace(INVISIBLE, "")
    written = plain(text).replace(INVISIBLE, "")
    assert size(escaped) <= limit
    assert read == written or (read.endswith("…") and written.startswith(read[:-1]))


def digest_of(text, name="Harbor Rats", cons=5):
    made = [
        Point(f"{n}", "bugs", f"Point {n} {text}"[:60], (), 40, 0.04, Quote(text, "1", PERMALINK, 914), "new", text)
        for n in range(10)
    ]
    return Digest(Game(7, name), 1000, 0.7, tuple(made[:5]), tuple(made[5 : 5 + cons]), (), {}, (), "model")


@pytest.mark.parametrize("text", ["word " * 48, "*_" * 120, "😀" * 240, "[](" * 2666])
async def test_no_point_or_link_is_lost_when_escapes_and_links_overflow(text):
    markdown = sent(summary.digest_card(digest_of(text), Route("summary", 7)))
    assert all(f"Point {n}" in markdown for n in range(10))
    assert markdown.count(OUR_LINK) == 10


async def test_a_digest_quotes_three_points_a_side_and_an_aspect_quotes_all():
    digest = digest_of("Fine.")
    counts = [
        sent(summary.digest_card(digest, Route("summary", 7, aspect=one))).count("“Fine.”") for one in ("", "bugs")
    ]
    assert counts == [6, 10]


async def test_every_link_on_a_line_is_disarmed():
    markdown = sent(summary.digest_card(digest_of(MARKUP[0]), Route("summary", 7)))
    assert markdown.count("](") - markdown.count("\\](") == markdown.count(OUR_LINK) == 10


async def test_a_name_is_never_the_label_of_a_link():
    card = summary.digest_card(digest_of("Fine.", name="*Star_Game*"), Route("summary", 7))
    embed = card.arguments()["embed"]
    assert (embed.title, embed.url) == (r"\*Star\_Game\*", None)
    assert "Star" not in embed.description


async def test_a_game_without_cons_says_so_and_playtime_is_in_hours():
    markdown = sent(summary.digest_card(digest_of("Fine.", cons=0), Route("summary", 7)))
    assert "No specific complaint" in markdown
    assert "15.2 h" in markdown


def test_a_route_is_read_back_whole():
    route = Route("reviews", 2**32, "patch", "monetization", point_key("a|b" * 99), 1666, "f" * 20)
    assert Route.parse(str(route)) == route
    assert Route.parse("trend|7") == Route("trend", 7)
    with pytest.raises(GamesumError, match="another version"):
        Route.parse("retired|7")
