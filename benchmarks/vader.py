"""The baseline reader, in the form of `gamesum analyze`: VADER alone decides each polarity.

VADER knows no aspects. With --aspects it borrows our reader's, so that the scorer can judge its polarities.
"""

import argparse
import json
from pathlib import Path

from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

from gamesum.files import read_reviews

_NEUTRAL = 0.05  # VADER's own cut-off


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--aspects", action="store_true")
    parser.add_argument("command", choices=["analyze"])
    parser.add_argument("file", type=Path)
    arguments = parser.parse_args()
    reviews = read_reviews(arguments.file).rows
    aspects = [{"gameplay"}] * len(reviews)
    if arguments.aspects:
        from gamesum.analysis import read_batch

        aspects = [{opinion.aspect for opinion in reading.opinions} for reading in read_batch(reviews)]
    analyzer = SentimentIntensityAnalyzer()
    for review, own in zip(reviews, aspects, strict=True):
        score = analyzer.polarity_scores(review.text)["compound"]
        polarity = "positive" if score >= _NEUTRAL else "negative" if score <= -_NEUTRAL else "neutral"
        print(json.dumps({"id": review.id, "opinions": [{"aspect": name, "polarity": polarity} for name in own]}))


if __name__ == "__main__":
    main()
