import pytest
from conftest import ROOT

from extract.models import find_model
from extract.parsing import load_parser
from extract.parsing.fast import FastParser
from extract.parsing.stock import StockParser, load_pipeline


@pytest.fixture(scope="module")
def sentences():
    return (ROOT / "tests/data/sentences.txt").read_text("utf-8").splitlines()


@pytest.fixture(scope="module")
def fast():
    parser = load_parser(find_model())
    assert isinstance(parser, FastParser)
    return parser


def tokens(parses):
    for parsed in parses:
        names = {i: (i == a, label) for a, b, label in parsed.entities for i in range(a, b)}
        for i, token in enumerate(zip(*parsed[:5], strict=True)):
            yield (*token, names.get(i))


def test_it_agrees_with_stock_spacy(fast, sentences):
    stock = StockParser(load_pipeline(find_model()))
    pairs = list(zip(tokens(fast.parse(sentences)), tokens(stock.parse(sentences)), strict=True))
    assert len(pairs) > 700
    assert sum(ours == theirs for ours, theirs in pairs) / len(pairs) >= 0.995


def test_the_batch_does_not_change_a_parse(fast, sentences):
    alone = load_parser(find_model())
    assert [alone.parse([sentence])[0] for sentence in sentences] == fast.parse(sentences)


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
