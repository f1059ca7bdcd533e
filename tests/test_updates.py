"""Any series of adds, edits and removals ends in the graph of one fresh ingest."""

import shutil
import tempfile
from pathlib import Path

import pytest
from conftest import column, dump, kg, write_rows
from hypothesis import given, settings
from hypothesis import strategies as st

from kg import Graph, NotFoundError, UsageError

TEXTS = [
    "Norvik bought Halden for $5m.",
    "President Ronald Reagan visited Britain. Reagan praised the cold war effort.",
    "Ronald Reagan met Ilse Marr. Reagan thanked her.",
    "Reagan did not visit the UK.",
    "Nancy Reagan flew to the U.S. Reagan waved.",
    "The United States fined Norvik. Mr Marr resigned.",
    "Trans World Airlines (TWA) hired two auditors. The cold war ended.",
    "TWA sold a crane on Wednesday. The cold war went on.",
    "Chancellor Ken Tarvik met Ilse Marr. Mrs Reagan left.",
    "Chancellor Kenneth Tarvik met Ilse Marr. Mr Reagan left.",
    "Senator Tom A. Reed thanked Japan's Finance Ministry.",
    "Bishop Tom B. Reed thanked France's Finance Ministry.",
    "",
]


def contents(graph):
    snapshot = graph.snapshot()
    status = graph.status()
    return dump(graph), status.documents, status.sentences, status.entities, len(snapshot.entities)


@settings(max_examples=12)
@given(
    st.lists(
        st.dictionaries(st.sampled_from("abcde"), st.none() | st.sampled_from(TEXTS), min_size=1),
        min_size=2,
        max_size=5,
    )
)
def test_any_history_ends_in_the_graph_of_a_fresh_ingest(steps):
    with tempfile.TemporaryDirectory() as folder:
        lived, fresh, state = Graph(Path(folder, "a")), Graph(Path(folder, "b")), {}
        for step in steps:
            lived.ingest(
                [{"id": name, "text": text} for name, text in step.items() if text is not None]
            )
            lived.remove(*(name for name, text in step.items() if text is None and name in state))
            state = {name: text for name, text in (state | step).items() if text is not None}
        fresh.ingest([{"id": name, "text": text} for name, text in state.items()])
        assert contents(lived) == contents(fresh)


TABLE_TEXTS = [text for text in TEXTS if text]
STEPS = st.tuples(
    st.sampled_from(["insert", "delete", "reverse", "rename", "move", "move store"]),
    st.integers(0, len(TABLE_TEXTS) - 1),
)


@settings(max_examples=6)
@given(st.lists(st.lists(STEPS, min_size=1, max_size=3), min_size=1, max_size=3), st.booleans())
def test_moves_renames_and_inserted_rows_keep_corrections_with_their_text(rounds, is_named):
    options = {"collection": "news" if is_named else None, "prune": True, "confirm": True}
    runner, racer = "Ilse Marr won the Tartu marathon.", "Mr Smith won the regatta."

    def correct(graph):
        (found,) = graph.summarize("marathon", words=7, save=True).sentences
        graph.split("Ilse Marr", documents=[found.document], label="The runner")
        graph.rename("Smith", "John Smith")

    with tempfile.TemporaryDirectory() as name:
        root, rows = Path(name), [TEXTS[2], runner, TEXTS[0]]
        folder, store, names = root / "news", root / "store", ["rows.jsonl", "race.txt"]

        def write():
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir()
            write_rows(folder / names[0], [{"text": text} for text in rows])
            (folder / names[1]).write_text(racer)

        write()
        Graph(store).ingest(folder, **options)
        correct(Graph(store))
        for number, steps in enumerate(rounds):
            for step, n in steps:
                if step == "insert":
                    rows.insert(n % len(rows), TABLE_TEXTS[n])
                elif step == "delete" and rows[n % len(rows)] != runner:
                    del rows[n % len(rows)]
                elif step == "reverse":
                    rows.reverse()
                elif step == "rename":
                    names[n % 2] = f"{number}-{names[n % 2]}"
                elif step == "move":
                    folder = folder.rename(root / f"{folder.name}-{number}")
                elif step == "move store":
                    store = store.rename(Path(tempfile.mkdtemp(dir=root), "store"))
            write()
            assert Graph(store).ingest(folder, **options).failures == []
        fresh = Graph(store.with_name("fresh"))
        fresh.ingest(folder, **options)
        correct(fresh)
        assert contents(Graph(store)) == contents(fresh)


def test_an_edit_and_a_deletion_are_taken_up_with_prune(tmp_path, graph):
    folder = tmp_path / "news"
    folder.mkdir()
    (folder / "a.txt").write_text("Norvik bought a crane.")
    (folder / "b.txt").write_text("Norvik sued Halden.")
    graph.ingest(folder)
    (folder / "a.txt").write_text("Norvik sold the yard.")
    (folder / "b.txt").unlink()
    report = graph.ingest(folder, prune=True)
    assert (report.changed, report.removed) == (1, 1)
    fresh = Graph(tmp_path / "fresh")
    fresh.ingest(folder)
    assert contents(graph) == contents(fresh)
    assert not graph.summarize("Halden").sentences
    with pytest.raises(NotFoundError):
        graph.entity("Halden")


def test_prune_spares_other_sources_and_a_source_that_failed(tmp_path, graph):
    rows = write_rows(
        tmp_path / "a.jsonl", [{"id": 1, "text": "Norvik grew."}, {"id": 2, "text": "It fell."}]
    )
    graph.ingest([rows, write_rows(tmp_path / "b.jsonl", [{"id": 1, "text": "Halden grew."}])])
    rows.write_text('{"id": 1, "text": "Norvik grew."}\n{"id": 2, "text": "It f')
    assert graph.ingest(rows, prune=True).failed == 1
    assert graph.ingest(tmp_path / "b.jsonl", prune=True).removed == 0
    rows.unlink()
    assert graph.ingest(rows, prune=True).failed == 1
    assert len(graph.documents()) == 3


def test_the_same_input_again_writes_nothing(tmp_path, graph, monkeypatch):
    (tmp_path / "news").mkdir()
    (tmp_path / "news/a.txt").write_text("Norvik bought a crane.")
    graph.ingest(tmp_path / "news")
    before = graph.snapshot().folder
    monkeypatch.chdir(tmp_path / "news")
    report = graph.ingest("a.txt")
    assert (report.added, report.changed, report.unchanged) == (0, 0, 1)
    assert graph.snapshot().folder == before
    assert not any(tmp_path.name in triple for triple in dump(graph))


def test_changed_metadata_replaces_the_document(graph):
    row = {"id": "a", "text": "Norvik grew.", "desk": "shipping", "url": "https://example.org/a"}
    graph.ingest([row], metadata={"publisher": "First"})
    assert graph.ingest([row], metadata={"publisher": "Second"}).changed == 1
    (found,) = graph.query(
        "SELECT * { ?d dcterms:publisher ?by ; field:desk ?desk ; dcterms:source ?url }"
    )
    assert (found["by"], found["desk"], found["url"]) == ("Second", "shipping", row["url"])


def test_different_documents_never_overwrite_each_other(tmp_path, graph):
    for name in ("x", "y"):
        (tmp_path / name).mkdir()
        (tmp_path / name / "a.txt").write_text(f"The ferry carried {name * 3}.")
        write_rows(
            tmp_path / name / "rows.jsonl", [{"id": 1, "text": f"The crane lifted {name * 3}."}]
        )
    assert graph.ingest([tmp_path / "x", tmp_path / "y"]).added == 4
    with pytest.raises(
        UsageError, match=r"names 2 documents.*x/rows.jsonl|names 2 documents.*y/rows"
    ):
        graph.remove("1")
    collection = next(view.collection for view in graph.documents() if view.id == "1")
    assert graph.remove("1", collection=collection) == 1


def test_a_clash_within_a_named_collection_is_reported(tmp_path, graph):
    for name in ("x", "y"):
        (tmp_path / name).mkdir()
        (tmp_path / name / "a.txt").write_text(f"The ferry carried {name * 3}.")
    assert graph.ingest([tmp_path / "x", tmp_path / "y"], collection="c").failed == 1
    assert graph.ingest(tmp_path / "y", collection="c").failed == 1
    assert column(graph, "SELECT ?text { ?s kg:text ?text }") == ["The ferry carried xxx."]


def test_a_sentence_keeps_its_iri_only_while_it_keeps_its_words(graph):
    def iris():
        return {row["text"]: row["s"] for row in graph.query("SELECT * { ?s kg:text ?text }")}

    graph.ingest([{"id": "a", "text": "Norvik grew. Halden shrank."}])
    before = iris()
    graph.ingest([{"id": "a", "text": "Norvik grew fast. Halden shrank."}])
    assert iris()["Halden shrank."] == before["Halden shrank."]
    assert before["Norvik grew."] not in iris().values()


def test_removing_everything_leaves_nothing(graph):
    graph.ingest([{"id": str(n), "text": text} for n, text in enumerate(TEXTS)])
    kg(graph, "remove", "0", "missing", status=1)
    kg(graph, "remove", *range(len(TEXTS)))
    assert contents(graph) == ([], 0, 0, 0, 0)


def test_the_number_of_workers_does_not_change_the_graph(tmp_path):
    rows = [{"id": str(n), "text": TEXTS[n % len(TEXTS)]} for n in range(450)]
    one, two = Graph(tmp_path / "one"), Graph(tmp_path / "two")
    one.ingest(rows, workers=1)
    two.ingest(rows[::-1], workers=2)
    assert contents(one) == contents(two)
