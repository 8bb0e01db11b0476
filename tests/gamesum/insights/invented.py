"""Invented games with readings made by hand, so that no test hangs on the reader."""

import itertools
import random

from msgspec.structs import replace

from gamesum.digest import Game
from gamesum.insights.values import DAY
from gamesum.review import Entry, Opinion, Reading, Review
from gamesum.summarize import summarize
from gamesum.vocabulary import lexicon

GAME = Game(7, "Harbor Rats")
START = 19_723 * DAY  # 1 January 2024

CRASH = ("The game crashes at every single dock.", "bugs", "negative")
GRIND = ("The grind for new sails is endless.", "progression", "negative")
LAUNCHER = ("The launcher demands a login each time.", "drm", "negative")
MUSIC = ("The soundtrack is a joy to sail to.", "audio", "positive")
BAD_MUSIC = ("The soundtrack is dull and grating.", "audio", "negative")
CREW = ("Sailing with friends is a great time.", "multiplayer", "positive")
FILLER = "I sailed for a good many evenings, from the first harbor to the last one on the map."

_ids = itertools.count()


def at(day):
    return START + int(day * DAY)


def entry(day, *remarks, up=True, text=FILLER):
    opinions = []
    for sentence, aspect, polarity in remarks:
        start, text = len(text) + 1, f"{text} {sentence}"
        opinions.append(Opinion(aspect, polarity, start, len(text), 0.9, 0.9, " ".join(lexicon().terms(sentence))))
    number = next(_ids)
    return Entry(Review(f"{number:07}", text, up, at(day), author_id=str(number)), Reading(tuple(opinions), 0.5))


def reviews(first, last, count, shares=None, *, up=0.8, text=FILLER):
    """Reviews spread evenly between two days. Each remark, and the thumb up, has just its share of them."""

    def makes(place, share, offset):
        return int((place + 1) * share + offset) > int(place * share + offset)

    return [
        entry(
            first + (last - first) * (place + 0.5) / count,
            *(remark for remark, share in (shares or {}).items() if makes(place, share, len(remark[0]) / 50 % 1)),
            up=makes(place, up, 0),
            text=text,
        )
        for place in range(count)
    ]


def shuffled(entries, seed):
    times = [each.review.created for each in entries]
    random.Random(seed).shuffle(times)
    return [replace(e, review=replace(e.review, created=time)) for e, time in zip(entries, times, strict=True)]


def sale(first, count=1500):
    """A week of very short, happy reviews."""
    return reviews(first, first + 7, count, {CRASH: 0.005}, up=0.99, text="A fine game for the price, I think.")


def digest_of(entries):
    return summarize(GAME, entries)


def topic_of(digest, remark):
    (con,) = [con for con in digest.cons if con.aspect == remark[1]]
    return next(topic for topic in digest.topics if topic.id == con.id)
