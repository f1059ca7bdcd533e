"""Documents are known wherever they move, and a slip of the hand erases none."""

import json
import shutil

import pytest
from conftest import ROOT, column, dump, kg, write_rows

from kg import Graph

DATA = ROOT / "tests/data"
NEWS = {
    "a.txt": "Ilse Marr joined Norvik Shipping. Mr Smith painted the bridge.",
    "b.txt": "Ilse Marr won the Tartu marathon.",
    "sport/c.txt": "Osmo Bank sponsored the regatta in Visby.",
    "rows.csv": "text\nKarl Moe founded Brill Foods.\nBrill Foods sold a plant in Kalmar.\n",
}


def write_news(folder):
    for name, text in NEWS.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder


def texts(graph):
    return column(graph, "SELECT ?text { ?s kg:text ?text }")


def cited(graph):
    return column(graph, "SELECT ?text { ?item kg:rank ?rank ; kg:context/kg:text ?text }")


def correct(graph):
    runner = next(view.id for view in graph.documents() if view.id.endswith("b.txt"))
    graph.split("Ilse Marr", documents=[runner], label="The runner")
    graph.rename("Smith", "John Smith")
    graph.summarize("regatta", words=8, save=True)


@pytest.mark.parametrize("collection", [None, "news"])
@pytest.mark.parametrize("moving", ["folder", "store"])
def test_a_move_gives_the_graph_of_a_fresh_ingest(tmp_path, graph, moving, collection):
    news = write_news(tmp_path / "news")
    graph.ingest(news, collection=collection)
    correct(graph)
    (tmp_path / "deep").mkdir()
    if moving == "folder":
        news = news.rename(tmp_path / "deep/archive")
    else:
        graph = Graph(graph.folder.rename(tmp_path / "deep/store"))
    report = graph.ingest(news, collection=collection)
    assert (report.unchanged, report.moved, report.added, report.words) == (5, 5, 0, 0)
    fresh = Graph(graph.folder.with_name("fresh"))
    fresh.ingest(news, collection=collection)
    correct(fresh)
    assert (dump(graph), graph.check()) == (dump(fresh), [])
    assert graph.ingest(news, collection=collection).moved == 0


def test_what_was_edited_or_deleted_in_a_moved_folder_follows_it(tmp_path, graph):
    graph.ingest(write_news(tmp_path / "news"))
    correct(graph)
    archive = (tmp_path / "news").rename(tmp_path / "archive")
    (archive / "b.txt").write_text("Ilse Marr lost a race.")
    (archive / "a.txt").unlink()
    report = graph.ingest(archive)
    assert (report.added, report.changed, report.removed) == (0, 1, 0)
    assert [fact.action for fact in graph.entity("The runner").did] == ["lose"]
    assert graph.ingest(archive, prune=True).removed == 1


@pytest.mark.parametrize("first_collection", [None, "news"])
def test_a_file_and_then_its_parent_folder_are_stored_once(tmp_path, graph, first_collection):
    news = write_news(tmp_path / "news")
    graph.ingest(news / "sport/c.txt", collection=first_collection)
    graph.summarize("regatta", save=True)
    assert graph.ingest(news, collection="news").added == 4
    assert len(graph.documents()) == 5
    assert cited(graph) == [NEWS["sport/c.txt"]]


def test_a_copy_is_no_move(tmp_path, graph):
    graph.ingest(write_news(tmp_path / "news"), collection="first")
    assert graph.ingest(tmp_path / "news", collection="second").added == 5
    assert graph.ingest(write_news(tmp_path / "copy")).added == 5


def test_corrections_follow_renamed_and_swapped_files(tmp_path, graph):
    news = write_news(tmp_path / "news")
    graph.ingest(news)
    correct(graph)
    (news / "sport/c.txt").rename(news / "regatta.txt")
    (news / "a.txt").write_text(NEWS["b.txt"])
    (news / "b.txt").write_text(NEWS["a.txt"])
    assert graph.ingest(news).moved == 3
    assert [fact.source.document for fact in graph.entity("The runner").did] == ["a.txt"]
    assert graph.entity("John Smith").did[0].source.document == "b.txt"
    assert cited(graph) == [NEWS["sport/c.txt"]]


def test_a_split_follows_its_row(tmp_path, graph):
    table = shutil.copyfile(DATA / "rows-before.csv", tmp_path / "rows.csv")
    graph.ingest(table)
    graph.split("Anna Berg", documents=[graph.documents()[1].id], label="The runner")
    graph.summarize("marathon", words=8, save=True)

    def runner_after(*rows):
        table.write_text("text\n" + "".join(f"{row}\n" for row in rows))
        graph.ingest(table)
        assert texts(graph) == sorted(rows)
        did = "SELECT ?t { ?m kg:entity/rdfs:label 'The runner' ; kg:context/kg:text ?t }"
        return column(graph, did)

    new, runs, won = (DATA / "rows-after.csv").read_text().splitlines()[1:]
    assert runner_after(new, runs, won) == cited(graph) == [won]
    assert runner_after(won, runs) == cited(graph) == [won]
    again = "Anna Berg won the Oslo marathon twice."
    assert runner_after(runs, new, again) == [again]
    assert runner_after(new, "Per Lund slept.", runs) == []
    assert runner_after(again, new, runs) == [again]


def test_deleted_rows_leave_no_duplicates(tmp_path, graph):
    rows = [{"text": text} for text in ("Norvik grew.", "Halden shrank.", "Norvik grew.")]
    graph.ingest(write_rows(tmp_path / "rows.jsonl", rows))
    assert graph.ingest(write_rows(tmp_path / "rows.jsonl", rows[:2])).removed == 1
    assert texts(graph) == ["Halden shrank.", "Norvik grew."]


def test_another_files_unrelated_text_is_refused_and_its_new_edition_is_not(tmp_path, graph):
    kg(graph, "ingest", DATA / "jan.csv", "--collection", "news")
    january = texts(graph)
    refused = kg(graph, "ingest", DATA / "feb.csv", "--collection", "news", status=1).stderr
    assert all(name in refused for name in ("feb.csv", "jan.csv", "'1'", "--replace"))
    assert graph.ingest({"id": 1, "text": "It rained."}, collection="news").failed == 1
    assert texts(graph) == january
    edition = {"id": 1, "text": "Norvik Shipping bought the Halden yard for $42 million on Monday."}
    assert graph.ingest(write_rows(tmp_path / "late.jsonl", [edition]), collection="news").changed
    kg(graph, "ingest", DATA / "feb.csv", "--collection", "news", "--replace")
    assert "Osmo Bank fired Per Lund in Oslo." in texts(graph)


def test_of_two_files_in_one_run_the_stored_one_keeps_its_id(graph):
    graph.ingest(DATA / "jan.csv", collection="news")
    report = graph.ingest([DATA / "feb.csv", DATA / "jan.csv"], collection="news")
    assert (report.unchanged, [f.place.count("feb.csv") for f in report.failures]) == (2, [1])


def empty_folder(folder):
    shutil.rmtree(folder)
    folder.mkdir()


def dangle(file):
    file.unlink()
    file.symlink_to("nowhere")


@pytest.mark.parametrize(
    "slip",
    [
        empty_folder,
        lambda news: empty_folder(news / "sport"),
        lambda news: (news / "rows.csv").write_text(""),
        lambda news: (news / "rows.csv").write_text("text\n"),
        lambda news: (news / "a.txt").write_text(""),
        lambda news: dangle(news / "a.txt"),
        lambda news: [(news / name).unlink() for name in ("a.txt", "rows.csv")],
    ],
)
def test_a_prune_that_looks_like_a_slip_is_refused(tmp_path, graph, slip):
    graph.ingest(write_news(tmp_path / "news"))
    before = dump(graph)
    slip(tmp_path / "news")
    assert graph.ingest(tmp_path / "news", prune=True).failed == 1
    assert dump(graph) == before


def test_a_confirmed_prune_goes_ahead(graph):
    kg(graph, "ingest", "-", input=json.dumps({"text": "Norvik grew."}))
    assert "--yes" in kg(graph, "ingest", "-", "--prune", input="", status=1).stderr
    assert texts(graph) == ["Norvik grew."]
    assert "1 removed" in kg(graph, "ingest", "-", "--prune", "--yes", input="").stderr


def test_a_dry_run_tells_what_the_real_one_does(tmp_path, graph):
    news = write_news(tmp_path / "news")
    assert graph.ingest(news, dry_run=True).added == 5
    assert not graph.folder.exists()
    graph.ingest(news)
    before = graph.snapshot().folder
    (news / "a.txt").unlink()
    (news / "b.txt").write_text("Ilse Marr lost.")
    (news / "sport/c.txt").rename(news / "c.txt")
    (news / "d.txt").write_text("It rained.")
    dry = kg(graph, "ingest", news, "--prune", "--dry-run")
    assert sorted(dry.stdout.splitlines()) == [
        "add\td.txt",
        "change\tb.txt",
        "move\tc.txt",
        "remove\ta.txt",
    ]
    assert graph.snapshot().folder == before
    real = kg(graph, "ingest", news, "--prune")
    assert real.stderr.partition("(")[0] == dry.stderr.partition("(")[0]


def test_rows_that_come_back_blank_erase_nothing(tmp_path, graph):
    table = shutil.copyfile(DATA / "jan.csv", tmp_path / "jan.csv")
    graph.ingest(table)
    before = texts(graph)
    table.write_text("id,text\n1,\n2,\n")
    assert graph.ingest(table).failed == 2
    assert texts(graph) == before


def test_corrections_follow_a_rename_in_two_steps_and_a_lost_citation_is_told(tmp_path, graph):
    news = write_news(tmp_path / "news")
    graph.ingest(news)
    correct(graph)
    for name in ("b.txt", "sport/c.txt"):
        shutil.copyfile(news / name, news / f"{name}.txt")
    graph.ingest(news)
    for name in ("b.txt", "sport/c.txt"):
        (news / name).unlink()
    assert graph.ingest(news, prune=True).notes == []
    assert [fact.source.document for fact in graph.entity("The runner").did] == ["b.txt.txt"]
    assert cited(graph) == [NEWS["sport/c.txt"]]
    (news / "sport/c.txt.txt").write_text("It rained.")
    assert "saved summaries" in graph.ingest(news).notes[0]
