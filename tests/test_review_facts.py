"""Confirming and rejecting single facts."""

import gzip
import io
import shutil

import pyshacl
import pytest
import rdflib
from conftest import column, dump, running_server, write_rows

from extract.models import find_model
from extract.parsing.stock import load_pipeline
from kg import ONTOLOGY, Graph, NotFoundError, UsageError

DEAL = "Norvik bought Halden and sold a crane."
HIRE = "Ilse Marr joined Norvik. She hired two auditors."
ROWS = [
    {"id": "a", "text": f"{DEAL} Tartu Marine agreed to lease a ferry."},
    {"id": "b", "text": HIRE},
    {"id": "c", "text": "The talks were open and frank. Prices rose. Sales fell. Prices rose."},
]


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    graph = Graph(tmp_path_factory.mktemp("facts") / "store")
    graph.ingest(ROWS)
    return graph


@pytest.fixture
def copy(original, tmp_path):
    return Graph(shutil.copytree(original.folder, tmp_path / "store"))


def the(graph, action):
    (fact,) = graph.facts(action=action, min_confidence=0)
    return fact


def actions(graph, **filters):
    return [fact.action for fact in graph.facts(min_confidence=0, **filters)]


def exported(graph, format):
    output = io.BytesIO()
    graph.export(output, format)
    return output.getvalue().decode()


def test_every_fact_of_the_examples_has_an_id_of_its_own(examples):
    facts = examples.facts(min_confidence=0)
    assert len({fact.id for fact in facts}) == len(facts) > 50
    assert [examples.fact(fact.id) for fact in facts] == facts


def test_a_rejected_fact_leaves_every_answer_and_export(copy, tmp_path):
    bought, sold, before = the(copy, "buy"), the(copy, "sell"), dump(copy)

    def shown():
        copy.publish(
            tmp_path / "site", base="https://example.org/", license="https://example.org/l"
        )
        published = (gzip.decompress(f.read_bytes()) for f in (tmp_path / "site").rglob("*.nt.gz"))
        (sentence,) = copy.summarize("Halden", words=8, documents="a").sentences
        slug = bought.iri.rpartition("/")[2]
        found = [
            "buy" in actions(copy),
            "buy" in actions(copy, object="Halden"),
            bought in copy.entity("Norvik").did,
            copy.path("Norvik", "Halden")[0].hops[0].fact == bought,
            "bought" in sentence.chain,
            "buy" in [row["action"] for row in copy.query("did", {"name": "Norvik"})],
            "/action/buy" in exported(copy, "ntriples"),
            "Norvik,Halden,buy" in exported(copy, "csv"),
            ">buy<" in exported(copy, "graphml"),
            any(f"fact/{slug}>".encode() in content for content in published),
        ]
        shutil.rmtree(tmp_path / "site")
        return set(found)

    assert shown() == {True}
    (decision,) = copy.reject(bought.id)
    assert (decision.verdict, decision.about) == ("rejected", "Norvik bought Halden")
    assert shown() == {False}
    assert copy.fact(sold.iri) == copy.fact(sold.id) == sold
    for name in (bought.id, bought.iri):
        with pytest.raises(NotFoundError):
            copy.fact(name)
    assert copy.check() == []
    assert copy.undo(bought.id) == [decision]
    assert dump(copy) == before and copy.decisions() == []


def test_what_only_restates_a_rejected_fact_goes_with_it(copy):
    assert "agree" in actions(copy)
    copy.reject(the(copy, "lease").id)
    assert {"agree", "lease"}.isdisjoint(actions(copy))


def test_a_decision_is_on_one_fact_and_not_on_its_like(copy):
    copy.reject(the(copy, "be open").id, copy.facts(action="rise", min_confidence=0)[1].iri)
    left = [(f.action, f.source.start) for f in copy.facts(min_confidence=0)][-3:]
    assert left == [("be frank", 0), ("rise", 31), ("fall", 44)]


def test_a_confirmed_fact_is_marked_and_never_doubtful(copy):
    hired, bought = the(copy, "hire"), the(copy, "buy")
    assert not copy.facts(confirmed=True) and not copy.facts(min_confidence=1)
    copy.accept(hired.id)
    copy.reject(bought.id)
    assert [(f.id, f.confirmed) for f in copy.facts(min_confidence=1)] == [(hired.id, True)]
    assert actions(copy, confirmed=True) == ["hire"]
    assert actions(copy, confirmed=True, subject="Norvik") == []
    assert column(copy, "SELECT ?fact { ?fact kg:confirmed true }") == [hired.iri]
    shapes = rdflib.Graph().parse(ONTOLOGY / "shapes.ttl")
    assert pyshacl.validate(copy.to_rdflib(), shacl_graph=shapes)[0]
    with running_server(copy) as client:
        listed = client.get("/api/facts", params={"confirmed": "true"}).json()
        assert [fact["id"] for fact in listed] == [hired.id]
        assert client.get(bought.iri.removeprefix(copy.base())).status_code == 404


def test_decisions_outlast_edits_moves_another_parser_and_compaction(graph, tmp_path):
    source = write_rows(tmp_path / "news.jsonl", ROWS)
    graph.ingest(source)
    bought, hired = the(graph, "buy"), the(graph, "hire")
    graph.reject(bought.id)
    graph.accept(hired.id)

    def holds():
        is_in_force = [decision.in_force for decision in graph.decisions()] == [True, True]
        is_confirmed = actions(graph, confirmed=True) == ["hire"]
        return is_in_force and is_confirmed and "buy" not in actions(graph)

    edited = [row | {"text": f"The harbour reopened. {row['text']}"} for row in ROWS]
    graph.ingest(write_rows(source, edited))
    assert holds() and the(graph, "hire").id == hired.id
    assert graph.ingest(source.rename(tmp_path / "moved.jsonl")).moved == 3
    assert holds()
    graph.merge("Tartu Marine", into="Norvik")
    assert graph.compact() == 0 and holds()
    other = load_pipeline(find_model())
    other.add_pipe("entity_ruler", first=True).add_patterns([{"label": "ORG", "pattern": "Halden"}])
    other.to_disk(tmp_path / "other")
    graph.rebuild(model=str(tmp_path / "other"), workers=1)
    assert holds() and graph.check() == []
    graph.undo(bought.id, the(graph, "hire").id)
    assert "buy" in actions(graph) and not graph.decisions()


def test_a_confirmation_waits_while_its_pronoun_means_someone_else(copy):
    copy.accept(the(copy, "hire").id)
    copy.ingest([{"id": "b", "text": HIRE.replace("Ilse Marr", "Karin Holt")}])
    assert not copy.facts(confirmed=True) and not copy.decisions()[0].in_force
    copy.ingest([{"id": "b", "text": HIRE.replace("Ilse Marr", "Ilse Maria Marr")}])
    assert actions(copy, confirmed=True) == ["hire"]


def test_a_removed_document_leaves_no_text_in_the_settings(copy):
    copy.reject(the(copy, "buy").id)
    copy.accept(the(copy, "hire").id)
    copy.remove("a", "b")
    settings = (copy.snapshot().folder / "settings.json").read_text().lower()
    assert [word for word in ("norvik", "halden", "marr", "buy", "hire") if word in settings] == []
    assert [decision.in_force for decision in copy.decisions()] == [False, False]
    assert copy.compact() == 2 and copy.decisions() == []


@pytest.mark.parametrize(
    ("bad", "error"), [("f000000000000", NotFoundError), ("Norvik", UsageError), ("", UsageError)]
)
def test_one_bad_id_changes_nothing(original, bad, error):
    with pytest.raises(error):
        original.reject(the(original, "buy").id, bad)
    with pytest.raises(NotFoundError):
        original.undo(bad)
    assert original.decisions() == []


def test_a_chain_marks_a_name_that_is_a_guess(graph):
    graph.ingest(
        [
            {"id": "guess", "text": "Karin Holt visited Tartu. The minister opened a school."},
            {"id": "sure", "text": "Ilse Marr opened a school."},
        ]
    )

    def chain(document):
        summary = graph.summarize("school", documents=document, min_confidence=0)
        return next(one.chain for one in summary.sentences if "school" in one.text)

    assert chain("guess")[0] == "Karin Holt (a guess)"
    assert chain("sure")[0] == "Ilse Marr"
