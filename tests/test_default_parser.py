import random
import re
import shutil
import tracemalloc
from itertools import product

import numpy as np
import pytest
from conftest import ROOT

from benchmarks.parser import agreement
from extract.checksums import folder_checksum
from extract.models import find_model
from extract.parsing import load_parser
from extract.parsing.fast import WEIGHTS, FastParser
from extract.parsing.fast.names import NameDecoder
from extract.parsing.fast.splitting import Splitter
from extract.parsing.fast.trees import best_heads
from extract.parsing.stock import StockParser, load_pipeline
from extract.versions import rules_version

ODD = [
    "a",
    "?",
    "Yes",
    "No way",
    "😀 ☃ 北京",
    "\u0301",
    "x" * 5000,
    "( ( ( ) ) , , ;",
    "It fell. So did he.",
]


@pytest.fixture(scope="module")
def sentences():
    return (ROOT / "tests/data/sentences.txt").read_text("utf-8").splitlines()


@pytest.fixture(scope="module")
def segments(sentences):
    """Also shuffled words, whose arcs form cycles, and many segments of each length."""
    chance, words = random.Random(0), " ".join(sentences).split()
    lengths = [*range(1, 40)] * 8 + [20] * 60 + [300, 700]
    return [*sentences, *ODD, *(" ".join(chance.choices(words, k=n)) for n in lengths)]


@pytest.fixture(scope="module")
def parser():
    parser = load_parser(find_model())
    assert isinstance(parser, FastParser)
    return parser


@pytest.fixture(scope="module")
def stock():
    return StockParser(load_pipeline(find_model()))


def roots_of(heads):
    roots = list(range(len(heads)))
    for _ in heads:
        roots = [heads[word] for word in roots]
    assert all(heads[root] == root for root in roots), "a cycle"
    return roots


def test_it_parses_a_sentence(parser):
    (parsed,) = parser.parse(["Anna Marr bought two cranes in Norway."])
    assert parsed.tags == ["NNP", "NNP", "VBD", "CD", "NNS", "IN", "NNP", "."]
    assert parsed.lemmas[2:5] == ["buy", "two", "crane"]
    assert parsed.heads[:5] == [1, 2, 2, 4, 2]
    assert parsed.labels[:5] == ["compound", "nsubj", "ROOT", "nummod", "dobj"]
    assert parsed.entities == [(0, 2, "PERSON"), (3, 4, "CARDINAL"), (6, 7, "GPE")]
    assert parsed.arc_chances[1] > 0.95


@pytest.mark.parametrize(
    "text",
    [
        "THE COMPANY SOLD THE FACTORY TO ITS WORKERS",
        "The Company Sold the Factory to Its Workers",
        "the company sold the factory to its workers",
        "Has the company sold the factory to its workers?",
        "“The company’s sold the factory,” she said.",
    ],
)
def test_it_reads_other_ways_of_writing(parser, text):
    (parsed,) = parser.parse([text])
    words = [word.lower() for word in parsed.words]
    for word, label in (("company", "nsubj"), ("factory", "dobj")):
        n = words.index(word)
        assert (words[parsed.heads[n]], parsed.labels[n]) == ("sold", label)


def test_words_and_lemmas_are_those_of_spacy(parser, stock, sentences):
    same = []
    for ours, theirs in zip(parser.parse(sentences), stock.parse(sentences), strict=True):
        assert ours.words == theirs.words
        for n, tag in enumerate(ours.tags):
            if tag == theirs.tags[n] and tag[:2] in ("NN", "VB") and ours.words[n].isalpha():
                same.append(ours.lemmas[n] == theirs.lemmas[n])
    # A few of spaCy's rules look at the neighbours, which a cache of words cannot.
    assert np.mean(same) > 0.99


def test_plain_words_are_split_and_normed_as_spacy_does_it(sentences):
    nlp = load_pipeline(find_model())
    words = {*" ".join(sentences).split(), *nlp.tokenizer.rules, "colour", "cos", "iPods", "km"}
    runs = {word + mark for word in words if not word.isspace() for mark in ("", ".", ",")}
    assert Splitter(nlp).pieces(runs) == {
        run: [(token.text, token.norm) for token in nlp.tokenizer(run)] for run in runs
    }


def test_a_tokenizer_that_the_user_has_changed_is_obeyed(tmp_path):
    nlp = load_pipeline(find_model())
    nlp.tokenizer.suffix_search = re.compile(r"corp$|\.$").search
    shutil.copytree(nlp.path, tmp_path / "model")
    nlp.tokenizer.to_disk(tmp_path / "model" / "tokenizer")
    (parsed,) = load_parser(find_model(str(tmp_path / "model"))).parse(["Zorkcorp sank"])
    assert parsed.words == ["Zork", "corp", "sank"]


def test_every_parse_is_well_formed(parser, segments):
    for parsed in parser.parse(segments):
        assert {len(column) for column in (*parsed[:5], *parsed[6:9])} == {len(parsed.words)}
        roots = roots_of(parsed.heads)
        assert roots == sorted(roots), "trees that interleave"
        assert [label == "ROOT" for label in parsed.labels] == [n == r for n, r in enumerate(roots)]
        edges = [0, *(edge for name in parsed.entities for edge in name[:2]), len(roots)]
        assert edges == sorted(edges)
        assert all(0 <= chance <= 1 for chances in parsed[6:9] for chance in chances)


def test_neither_the_batch_nor_earlier_text_changes_a_parse(parser, segments):
    alone = load_parser(find_model())
    backwards = [alone.parse([segment])[0] for segment in reversed(segments)]
    assert backwards[::-1] == parser.parse(segments)


def test_nonsense_gets_lower_chances(parser, segments, sentences):
    def mean_chance(texts):
        return np.mean([chance for parsed in parser.parse(texts) for chance in parsed.arc_chances])

    assert mean_chance(sentences) > 0.85 > 0.75 > mean_chance(segments[-60:])


def test_a_very_long_segment_takes_little_memory(parser):
    tracemalloc.start()
    (parsed,) = parser.parse([" ".join(["The firm sold a crane;"] * 2000)])
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert len(parsed.words) == 12_000
    assert max(abs(n - head) for n, head in enumerate(parsed.heads)) < 256
    assert peak < 60e6


def test_a_cycle_is_broken_where_that_costs_least():
    chances = np.array([[[0.9, 0.05, 0.05], [0.1, 0.0, 0.9], [0.4, 0.6, 0.0]]], np.float32)
    assert best_heads(chances).tolist() == [[0, 2, 0]]


def test_any_chances_give_trees():
    chance = np.random.default_rng(0)
    for length in range(1, 20):
        for heads in best_heads(chance.dirichlet([0.1] * length, (50, length))).tolist():
            assert roots_of(heads) == sorted(roots_of(heads))


def test_names_are_the_likeliest_that_are_whole():
    classes = ["O", "B-X", "I-X", "L-X", "U-X", "B-Y", "I-Y", "L-Y", "U-Y"]

    def is_whole(path):
        names = ["O", *(classes[n] for n in path), "O"]
        return all(
            (a[2:] if a[0] in "BI" else "") == (b[2:] if b[0] in "IL" else "")
            for a, b in zip(names, names[1:], strict=False)
        )

    paths = list(filter(is_whole, product(range(9), repeat=3)))
    chances = np.random.default_rng(0).dirichlet([1] * 9, (30, 3))
    best = [max(paths, key=lambda path: own[range(3), path].prod()) for own in chances]
    assert list(map(tuple, NameDecoder(classes).best_classes(chances))) == best


def test_the_version_covers_the_weights(tmp_path):
    copy = shutil.copytree(WEIGHTS.parents[1], tmp_path / "extract")
    assert folder_checksum(copy) == rules_version()
    (copy / "weights" / WEIGHTS.name).write_bytes(b"other")
    assert folder_checksum(copy) != rules_version()


def test_the_benchmark_counts_arcs_without_punctuation_and_whole_names(parser):
    row = {
        "words": ["Anna", "Marr", "left", "Norway", "."],
        "tags": ["NNP", "NNP", "VBD", "NNP", "."],
        "heads": [1, 2, 2, 2, 0],
        "labels": ["compound", "nsubj", "ROOT", "attr", "punct"],
        "names": ["O", "B-PERSON", "O", "B-GPE", "O"],
    }
    figures = agreement([row], parser.parse(["Anna Marr left Norway."]))
    assert (figures["labelled arcs"], figures["heads"], figures["names"]) == (0.75, 1, 0.5)


def test_the_small_model_with_other_weights_runs_as_spacy_ships_it(tmp_path):
    nlp = load_pipeline(find_model())
    output = nlp.get_pipe("tagger").model.get_ref("softmax")
    output.set_param("b", output.get_param("b") + 1)
    nlp.to_disk(tmp_path / "model")
    assert isinstance(load_parser(find_model(str(tmp_path / "model"))), StockParser)


def test_another_architecture_runs_as_spacy_ships_it(tmp_path, graph):
    nlp = load_pipeline(find_model())
    nlp.add_pipe("entity_ruler", first=True).add_patterns([{"label": "ORG", "pattern": "Zork"}])
    nlp.meta["name"] = "ruled"
    nlp.to_disk(tmp_path / "model")
    assert isinstance(load_parser(find_model(str(tmp_path / "model"))), StockParser)
    row = {"id": "a", "text": "Zork bought a crane."}
    graph.ingest([row])
    assert graph.ingest([row], model=str(tmp_path / "model")).changed == 1
    assert graph.entity("Zork").types == ["Organization"]
