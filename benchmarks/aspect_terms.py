"""Exact-match F1 of linear-chain and semi-Markov CRFs on SemEval's aspect terms."""

import argparse
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import spacy

from benchmarks.term_taggers import linear_chain, linear_segments, neural_segments
from benchmarks.term_taggers.clusters import word_clusters
from benchmarks.term_taggers.parsing import Parsed, parse, read_opinion_words
from benchmarks.term_taggers.semeval import exact_match, is_validation, read_sentences
from benchmarks.term_taggers.span_scores import blend
from training.semi_markov import Segment

# Each training set, with the test sets that it serves. Hotels have no training set of their own.
_TASKS = {
    "semeval-2015/rest/ABSA-15_Restaurants_Train_Final.xml": {
        "restaurants 2015": "semeval-2015/rest/ABSA15_Restaurants_Test.xml",
        "hotels 2015": "semeval-2015/hotel/ABSA15_Hotels_Test.xml",
    },
    "semeval-2014/laptop/Laptop_Train_v2.xml": {"laptops 2014": "semeval-2014/laptop/Laptops_Test_Gold.xml"},
    "semeval-2014/rest/Restaurants_Train_v2.xml": {"restaurants 2014": "semeval-2014/rest/Restaurants_Test_Gold.xml"},
}
_PENALTY = 0.5
_NETWORK_SHARE = 0.75


def _taggings(training: list[Parsed], unseen: list[Parsed], cache: Path) -> Iterator[tuple[str, list[list[Segment]]]]:
    for suffix, clusters in (("", {}), (" + clusters", word_clusters(training, unseen, cache))):
        yield f"linear-chain CRF{suffix}", linear_chain.fit_and_tag(training, unseen, clusters, _PENALTY)
        linear = linear_segments.fit_and_score(training, unseen, clusters, _PENALTY)
        yield f"semi-Markov CRF{suffix}", linear.decode()
    neural = neural_segments.fit_and_score(training, unseen, cache)
    yield "semi-Markov CRF, encoder alone", neural.decode()
    yield "semi-Markov CRF + clusters + encoder", blend([neural, linear], [_NETWORK_SHARE, 1 - _NETWORK_SHARE]).decode()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the data folder")
    parser.add_argument("cache", type=Path, help="a folder for the encoders' states, about 1 GB")
    parser.add_argument("--validation", action="store_true", help="score a fifth of each training set, not the tests")
    arguments = parser.parse_args()
    public = arguments.data / "public"
    language, opinion_words = spacy.load("en_core_web_sm", exclude=["ner"]), read_opinion_words(public / "liu-lexicon")

    def read(name: str) -> list[Parsed]:
        return parse(read_sentences(public / name), language, opinion_words)

    print("| test set | tagger | precision | recall | F1 |\n|---|---|---|---|---|")
    for training_file, test_files in _TASKS.items():
        training = read(training_file)
        if arguments.validation:
            tests = {next(iter(test_files)): [each for each in training if is_validation(each.sentence)]}
            training = [each for each in training if not is_validation(each.sentence)]
        else:
            tests = {name: read(test_file) for name, test_file in test_files.items()}
        unseen = [each for sentences in tests.values() for each in sentences]
        rows = defaultdict(list)
        for tagger, segments in _taggings(training, unseen, arguments.cache):
            found = map(Parsed.offsets, unseen, segments)
            for name, sentences in tests.items():
                score = exact_match([each.sentence for each in sentences], list(islice(found, len(sentences))))
                rows[name].append(f"| {name} | {tagger} | {' | '.join(f'{figure:.2f}' for figure in score)} |")
        print(*(row for own in rows.values() for row in own), sep="\n", flush=True)


if __name__ == "__main__":
    main()
