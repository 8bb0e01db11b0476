import io
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from msgspec.structs import replace
from PIL import Image

from gamesum.aspects import ASPECTS
from gamesum.insights.values import Matchup, Standing
from gamesum.render.chart import aspects_chart, comparison_chart, trend_chart
from tests.gamesum.render.values import DIGEST, comparison_saying, tally, trend_saying

pytestmark = pytest.mark.filterwarnings("error::UserWarning")  # such as a glyph that the font lacks


def assert_fits(png):
    """Opaque, no taller than Discord shows whole, and with nothing cut off at an edge."""
    picture = Image.open(io.BytesIO(png)).convert("RGBA")
    width, height = picture.size
    assert picture.getchannel("A").getextrema() == (255, 255)
    assert height <= 0.76 * width
    edges = [(0, 0, 4, height), (width - 4, 0, width, height), (0, 0, width, 4), (0, height - 4, width, height)]
    assert [len(picture.crop(edge).getcolors(10_000)) for edge in edges] == [1] * 4


@pytest.mark.parametrize(("praise", "complaints"), [(4000, 0), (0, 4000), (3000, 1)])
def test_any_spread_of_aspects_fits(praise, complaints):
    assert_fits(aspects_chart(replace(DIGEST, aspects=tuple(tally(a, praise, complaints) for a in ASPECTS[::-1]))))


@pytest.mark.parametrize("name", [r"$\frac{$ ^_^ $x^$", "日本語のゲーム 😀\x1b\ud800", "W" * 300])
def test_any_name_is_drawn_as_text_and_fits(name):
    assert_fits(comparison_chart(comparison_saying(name)))


@pytest.mark.parametrize(
    ("ahead", "behind"), [((0.3, 0.02), (0.05, 0)), ((0, 0.02), (0.05, 0.3)), ((0.1, 0.05), (0.01, 0.2))]
)
def test_a_winners_bar_ends_further_right(ahead, behind):
    matchup = Matchup("audio", Standing(50, 50, *ahead), Standing(50, 50, *behind), "first")
    png = comparison_chart(replace(comparison_saying("x"), matchups=(matchup,)))
    bars = np.array(Image.open(io.BytesIO(png)).convert("RGB"))[124:202, :750]
    first, second = ((bars == colour).all(axis=2).nonzero()[1].mean() for colour in ((127, 224, 195), (210, 155, 255)))
    assert first > second + 20


@pytest.mark.parametrize("days", [1, 30, 900])
def test_a_trend_of_any_span_fits(days):
    assert_fits(trend_chart(replace(trend_saying("x", days), aspect="drm", measure="complaints")))


def test_nothing_to_draw_gives_no_picture():
    assert aspects_chart(replace(DIGEST, aspects=DIGEST.aspects[:1])) is None
    assert comparison_chart(replace(comparison_saying("x"), matchups=())) is None
    assert trend_chart(replace(trend_saying("x"), steps=())) is None


def test_threads_draw_what_one_thread_draws():
    jobs = [lambda: aspects_chart(DIGEST), lambda: trend_chart(trend_saying("x"))]
    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(lambda job: job(), jobs * 2)) == [job() for job in jobs] * 2
