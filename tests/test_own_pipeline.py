"""A spaCy pipeline of the user's, as `--model`."""

import pytest
import spacy
from conftest import dump

from extract.errors import ModelError
from extract.extractor import Extractor, Text
from extract.models import find_model
from extract.parsing.stock import StockParser, lacking_parts
from kg import Graph, KgError

PATTERNS = [
    {"label": "VESSEL", "pattern": "Sea Wren", "id": "wren"},
    {"label": "DRUG", "pattern": [{"LOWER": "fentanyl"}]},
    {"label": "SHELL_COMPANY", "pattern": "Tarn Holdings Ltd"},
    {"label": "PRODUCT", "pattern": "Halden Bank"},
    {"label": "ORG", "pattern": "New York"},
    {"label": "CASE", "pattern": "2024/17"},
    {"label": "DATE", "pattern": "4 May 2021"},
]
TYPES = {
    "Sea Wren": "Vessel",
    "fentanyl": "Drug",
    "Tarn Holdings Ltd": "ShellCompany",
    # The rules alone take these two for an organisation and a place.
    "Halden Bank": "Product",
    "New York": "Organization",
    "2024/17": "Case",
    "4 May 2021": "Date",
    "Anna Marr": "Person",
}
TEXT = (
    "Tarn Holdings Ltd bought the Sea Wren on 4 May 2021. Police found fentanyl on the Sea Wren. "
    "Anna Marr sold Halden Bank to New York. The court reopened 2024/17."
)
FINDS = """
names.Drug = []
[find]
about = "Someone finds a drug."
needs = ["drug"]
roles.drug.kinds = ["Drug"]
wordings = [{ verbs = ["find"], parts = { drug = "object" } }]
"""


@pytest.fixture(scope="module")
def small():
    return spacy.load(find_model().folder)


@pytest.fixture
def ruled(small):
    """Gives the small model a ruler, until the test ends."""

    def ruled(patterns, factory="entity_ruler", **placing):
        small.add_pipe(factory, "ruler", **placing).add_patterns(patterns)
        return small

    yield ruled
    small.remove_pipe("ruler")


@pytest.mark.parametrize(
    "placing",
    [
        {"before": "ner"},
        {"config": {"overwrite_ents": True}},
        {
            "factory": "span_ruler",
            "config": {"annotate_ents": True, "overwrite": False},
            "before": "ner",
        },
    ],
)
def test_a_rulers_names_keep_their_edges_and_labels(ruled, placing):
    extractor = Extractor(StockParser(ruled(PATTERNS, **placing)))
    for _ in range(2):  # The second batch comes after the first one's strings are freed.
        (found,) = extractor.findings([Text(TEXT)])
        entities = found.annotations.entities
        mentions = found.annotations.mentions
        assert TYPES.items() <= {(TEXT[m.start : m.end], entities[m.entity].type) for m in mentions}


def test_a_rulers_labels_are_types_of_the_graph(ruled, graph, tmp_path):
    ruled(PATTERNS, before="ner").to_disk(tmp_path / "model")
    row = {"id": "a", "text": TEXT}
    plain = Graph(tmp_path / "plain")
    (tmp_path / "finds.toml").write_text(FINDS)
    for store in (graph, plain):
        store.add_types(tmp_path / "finds.toml")
    graph.ingest([row], model=str(tmp_path / "model"))
    assert graph.entity("Sea Wren").types == ["Vessel"]
    classes = (
        "SELECT ?name { ?entity a ?class . ?class rdfs:subClassOf kg:Entity ; rdfs:label ?name }"
    )
    assert {"Vessel", "Drug", "ShellCompany"} <= {row["name"] for row in graph.query(classes)}
    assert "Tarn Holdings Ltd" in str(graph.path("fentanyl", "Tarn Holdings Ltd"))
    assert len(graph.relations(type="find")) == 1

    graph.rebuild(model="en_core_web_sm")
    plain.ingest([row])
    assert dump(graph) == dump(plain)


def test_a_label_that_cannot_be_a_type_is_refused(ruled):
    with pytest.raises(ModelError, match="label '3D' cannot be a type"):
        StockParser(ruled([{"label": "3D", "pattern": "cube"}]))


@pytest.mark.parametrize(
    ("part", "told"),
    [
        ("parser", ["dependency"]),
        ("tagger", ["tagger"]),
        ("lemmatizer", ["lemmatizer"]),
        ("attribute_ruler", ["lemmatizer"]),
        ("ner", ["entity"]),
        ("ruler", []),
    ],
)
def test_each_lacking_part_is_named(ruled, part, told):
    nlp = ruled(PATTERNS)
    with nlp.select_pipes(disable=part):
        assert [lacking.split()[0] for lacking in lacking_parts(nlp)] == told


def test_a_refused_pipeline_is_not_the_stores_from_then_on(graph, tmp_path):
    spacy.blank("en").to_disk(tmp_path / "model")
    row = {"id": "a", "text": TEXT}
    with pytest.raises(KgError, match=r"has no tagger .* and no entity recognizer"):
        graph.ingest([row], model=str(tmp_path / "model"))
    assert graph.ingest([row]).added == 1


def test_a_configuration_alone_is_no_pipeline(tmp_path):
    spacy.blank("en").config.to_disk(tmp_path / "config.cfg")
    with pytest.raises(ModelError, match=r"no whole meta\.json"):
        find_model(str(tmp_path))
