import pytest

from kg import Graph, UsageError


@pytest.fixture(scope="module")
def graph(tmp_path_factory):
    folder = tmp_path_factory.mktemp("odd")
    (folder / "deal.txt").write_text("Norvik Group bought Halden Marine on Monday.")
    with Graph(folder / "store") as graph:
        graph.ingest([folder / "deal.txt"], workers=1)
        yield graph


@pytest.mark.parametrize(
    "term",
    [
        "<<( <a:a> <a:b> 'c' )>>",
        "<<( <a:a> <a:b> <<( <a:c> <a:d> 1 )>> )>>",
        r"'a\tb\n'@en",
        "?unbound",
    ],
)
def test_a_limit_leaves_every_kind_of_term_as_it_is(graph, term):
    query = f"SELECT ?x {{ BIND({term} AS ?x) }}"
    assert graph.query(query, limit=5).rows == graph.query(query).rows


def test_a_question_in_another_encoding_is_refused(graph):
    with pytest.raises(UsageError, match="UTF-8"):
        graph.summarize("Who bought the caf\udce9?")
