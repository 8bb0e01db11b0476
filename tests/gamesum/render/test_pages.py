"""Each page in each format, above all with text that tries to be more than text."""

import json
import re
import unicodedata
from html.parser import HTMLParser

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from msgspec.structs import replace

from gamesum.digest import Quote
from gamesum.render.digest_page import digest_page, reviews_page
from gamesum.render.escaping import plain
from gamesum.render.html import to_html
from gamesum.render.insight_pages import answer_page, comparison_page, trend_page
from gamesum.render.json import to_json
from gamesum.render.markdown import to_markdown
from gamesum.render.page import Page, Paragraph, Picture
from gamesum.render.text import to_text
from tests.gamesum.render import values
from tests.gamesum.render.values import DIGEST, LINK, PRO

FRAGMENTS = [
    *"\\`*_~|[]()<>#@$&!+-=:.\"' \n\r\t\x00\x07\x1b\x9b\x85\u202e\u2066\u2028\ud800😀語",
    *("\x1b[31m", "\x1b]8;;x\x07", "[bold]", "[/]", ":smile:", "<script>", "</title>", "&amp;", "[a](b)", "![a](b)"),
    *("https://a.example", "www.a.example", "javascript:x", "1. ", "1) ", "---", "===", "```", "    ", "**", "word"),
]
hostile = st.lists(st.sampled_from(FRAGMENTS) | st.characters(), min_size=1, max_size=8).map("".join).filter(plain)
quick = settings(max_examples=40, derandomize=True, deadline=None, database=None)
markdown = MarkdownIt("commonmark").enable(["table", "strikethrough"])


def pages_saying(text):
    digest = values.digest_saying(text)
    pages = [
        digest_page(digest, {"drop": [Quote(text, "other")]}),
        reviews_page(digest, digest.cons[0], [digest.cons[0].quote]),
        comparison_page(values.comparison_saying(text)),
        trend_page(values.trend_saying(text)),
        answer_page(values.answer_saying(text)),
    ]
    return [replace(page, blocks=[b for b in page.blocks if not isinstance(b, Picture)]) for page in pages]


class Parsed(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, attributes))

    def handle_data(self, data):
        self.text += data


@pytest.mark.parametrize(
    "as_html", [to_html, lambda page: markdown.render(to_markdown(page))], ids=["html", "markdown"]
)
@quick
@given(text=hostile)
@example(text="# a | b")
@example(text="trailing \\")
@example(text="  - [x](y) <b>&lt;")
def test_any_text_shows_as_it_is_and_adds_no_element(as_html, text):
    for page, harmless in zip(pages_saying(text), pages_saying("word"), strict=True):
        parsed = Parsed(as_html(page))
        assert parsed.tags == Parsed(as_html(harmless)).tags
        assert plain(text) in parsed.text


@quick
@given(hostile, st.integers(0, 120))
def test_no_text_drives_the_terminal(text, width):
    for page in pages_saying(text):
        shown = to_text(page, width=width)
        assert not [c for c in shown.replace("\n", "") if unicodedata.category(c) in ("Cc", "Cs", "Zl", "Zp")]
        assert not {"RLO", "LRO", "RLE", "LRE", "RLI", "LRI", "FSI"} & set(map(unicodedata.bidirectional, shown))
        assert re.sub(r"\x1b\[[\d;]*m", "", to_text(page, width=width, colour=True)).split() == shown.split()


@quick
@given(hostile)
def test_json_is_printable_and_keeps_a_quote_verbatim(text):
    printed = to_json(values.digest_saying(text))
    assert printed.replace("\n", "").isascii()
    assert printed.replace("\n", "").isprintable()
    assert json.loads(printed)["cons"][0]["quote"]["text"] == text


def test_a_table_does_not_read_rich_markup():
    assert "[bold]x[/bold] :smile:" in to_text(comparison_page(values.comparison_saying("[bold]x[/bold] :smile:")))


def test_markdown_breaks_up_a_bare_address():
    assert to_markdown(Page("t", None, [Paragraph("https://a.example www.b.example me@c.example")])).endswith(
        "https\\://a.example www\\.b.example me\\@c.example\n"
    )


def test_a_digest_as_text():
    assert to_text(digest_page(replace(DIGEST, refreshed=None)), width=110).splitlines()[:17] == [
        "Harbor Rats · Mostly Positive, 74% of 18,204 · last 30 days 81% ▲",
        "",
        "Pros",
        "  Sailing with a crew · 12% of reviewers (480)",
        f"    “A fine crew.” (212 h played) {LINK}",
        "",
        "Cons",
        "  Disconnects · 4% of reviewers (160) · fading since Patch 1.4 · unusual for a game: 3× the usual complaints",
        "    about servers",
        "    “It drops you.”",
        "",
        "Divisive: difficulty (110 like it, 95 do not)",
        "",
        "Share of reviewers by aspect",
        "               complaints │ praise",
        "  Multiplayer        1% █ │ ████████████████████ 15%",
        "  Difficulty       2% ███ │ ████ 3%",
    ]


def test_few_reviews_give_counts_and_no_percentage():
    few = replace(
        DIGEST,
        reviews=15,
        recommended=0.8,
        score=None,
        pros=(replace(PRO, reviews=3, share=0.2),),
        cons=(),
        aspects=(values.tally("story", 4, 1, reviews=15),),
    )
    shown = to_text(digest_page(few))
    assert "%" not in shown
    for phrase in ("12 of 15 recommend it", "Only 15 reviews", "3 of 15 reviewers", "No specific complaint"):
        assert phrase in shown


def test_no_reviews_say_so_and_list_no_sides():
    shown = to_text(digest_page(replace(DIGEST, reviews=0, pros=(), cons=(), aspects=())))
    assert "no English reviews" in shown
    assert "Pros" not in shown


def test_the_json_has_the_public_shape():
    digest = json.loads(to_json(DIGEST))
    assert "topics" not in digest
    assert digest["game"].keys() >= {"app_id", "name"}
    assert digest["pros"][0].keys() >= {"aspect", "label", "terms", "reviews", "share", "status", "quote"}
    assert digest["pros"][0]["quote"].keys() >= {"text", "review_id", "url"}
    assert digest["aspects"][0].keys() >= {"aspect", "positive", "neutral", "negative", "weighted"}


def test_the_report_holds_the_evidence_and_loads_nothing():
    report = Parsed(to_html(digest_page(DIGEST, {"crew": [PRO.quote, Quote("Another fine crew.", "9")]})))
    assert report.text.count("A fine crew.") == 1
    assert "1 more quote“Another fine crew.”" in report.text
    assert [value for _, attributes in report.tags for name, value in attributes if name in ("href", "src")] == [LINK]
    assert "url(" not in report.text


def test_a_trend_is_sketched_in_text_and_drawn_in_html():
    page = trend_page(values.trend_saying("Patch 2"))
    assert "  0% │" + "█" * 64 in to_text(page)
    assert "after Patch 2: recommended fell from 80% to 50%" in to_markdown(page).replace("\\", "")
    assert '<img src="data:image/png;base64,iVBOR' in to_html(page)
