"""The review queue, sheets of answers, and undoing decisions."""

import csv
import io
import json
import random
import shutil

import pytest
from conftest import dump, kg, write_rows

from kg import Graph, NotFoundError, Upload, UsageError
from kg.review.pair_ids import pair_id

TEXTS = [
    "Halden Marine Services bought a crane. Halden Marine hired a welder.",
    "Norvik Shipping sold a ferry. Norvik hired two auditors.",
    "Norvik Shipping opened an office. Norvik raised its prices.",
    "Norvik leased a tanker.",
    "Ilse Quarrie chairs a bank. Quarrie likes opera.",
    "Quarrie won a marathon.",
    "Tartu Steel Corp closed a mill.",
    "=Tartu Steel Group Inc paid a fine.",
]
ROWS = [{"id": f"d{number}", "text": text} for number, text in enumerate(TEXTS)]


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    graph = Graph(tmp_path_factory.mktemp("review") / "store")
    graph.ingest(ROWS)
    return graph


@pytest.fixture
def copy(original, tmp_path):
    return Graph(shutil.copytree(original.folder, tmp_path / "store"))


def item_on(graph, name):
    (item,) = graph.review(entity=name)
    return item


def are_one(graph, item):
    return graph.entity(item.entity.iri).iri == graph.entity(item.other.iri).iri


def verdicts(graph):
    return {decision.id: decision.verdict for decision in graph.decisions()}


def sheet(text, encoding="utf-8"):
    return Upload("answers.csv", text.encode(encoding))


def test_the_queue_is_kept_until_the_entities_or_the_decisions_change(copy):
    def kept():
        (file,) = (copy.folder / "cache").glob("pairs-*")
        return file

    whole = copy.review()
    written = kept().stat().st_mtime_ns
    assert (Graph(copy.folder).review(), kept().stat().st_mtime_ns) == (whole, written)
    kept().write_text("[[")
    assert Graph(copy.folder).review() == whole
    copy.reject(whole[0].id)
    assert whole[0].id not in [item.id for item in Graph(copy.folder).review()]
    assert "Norvik" in kept().read_text()
    copy.remove("d1", "d2", "d3")
    Graph(copy.folder).review()
    assert "Norvik" not in kept().read_text()


def test_the_queue_gives_reasons_and_examples_and_is_paged(original):
    queue = original.review()
    assert len(queue) == queue.total >= 2
    for item in queue:
        assert item.reason and 0 < item.sureness < 1
        assert are_one(original, item) == (item.kind == "merge")
        for side in (item.entity, item.other):
            assert side.examples and all(side.label in one.text for one in side.examples)
    page = original.review(limit=1, offset=1)
    assert (page, page.total) == (queue[1:2], queue.total)
    assert original.review(kind="duplicate") == [one for one in queue if one.kind == "duplicate"]
    for wrong in ({"kind": "fact"}, {"limit": -1}):
        with pytest.raises(UsageError):
            original.review(**wrong)


def test_a_pair_rises_with_the_documents_that_depend_on_it(copy):
    last = copy.review(kind="duplicate")[-1]
    texts = [last.entity.examples[0].text, last.other.examples[0].text] * 6
    copy.ingest({"id": f"more{number}", "text": text} for number, text in enumerate(texts))
    assert copy.review()[0].id == last.id


def test_decided_pairs_hold_and_are_not_asked_again(copy):
    merge, duplicate = item_on(copy, "Norvik"), item_on(copy, "Tartu Steel Corp")
    assert (merge.kind, duplicate.kind) == ("merge", "duplicate")
    before, queue = dump(copy), copy.review()
    copy.reject(merge.id)
    copy.accept(duplicate.id)
    copy.ingest(row | {"desk": "business"} for row in ROWS)
    copy.rebuild(workers=1)
    copy.ingest(ROWS)
    assert not are_one(copy, merge) and are_one(copy, duplicate)
    assert copy.entity(duplicate.entity.iri).label == duplicate.other.label
    assert copy.review(entity="Norvik") == copy.review(entity="Tartu Steel Corp") == []
    assert verdicts(copy) == {merge.id: "different", duplicate.id: "same"}
    copy.undo(merge.id, duplicate.id)
    assert dump(copy) == before and copy.review() == queue


def test_a_contradiction_is_refused_and_a_later_correction_wins(copy):
    steel, group, norvik = "tartu_steel", "tartu_steel_group", "norvik_shipping"
    copy.accept(pair_id(steel, group))
    copy.reject(pair_id(steel, norvik))
    before = verdicts(copy), dump(copy)
    with pytest.raises(UsageError, match="contradicts"):
        copy.accept(copy.facts()[0].id, pair_id(group, norvik))
    assert (verdicts(copy), dump(copy)) == before and copy.check() == []
    item = next(one for one in copy.decisions() if one.verdict == "same")
    copy.split(item.iris[0])
    assert list(verdicts(copy).values()) == ["different"]


def test_compaction_forgets_the_names_of_a_removed_document(copy):
    copy.accept(item_on(copy, "Tartu Steel Corp"))
    copy.reject(item_on(copy, "Ilse Quarrie"))
    copy.remove("d4", "d7")
    assert [decision.in_force for decision in copy.decisions()] == [False, False]
    assert copy.compact() == 2
    settings = (copy.snapshot().folder / "settings.json").read_text()
    assert "ilse" not in settings and "group" not in settings


def test_the_csv_goes_through_a_spreadsheet_and_back(copy, tmp_path):
    rows = list(csv.DictReader(io.StringIO(kg(copy, "review", "--format", "csv").stdout)))
    cells = [cell for row in rows for cell in row.values()]
    assert any(cell.startswith("'=Tartu") for cell in cells)
    assert not any(cell.startswith("=") for cell in cells)
    rows[0]["accept"], rows[1]["accept"] = " Yes", "NO"
    with (tmp_path / "pairs.csv").open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.DictWriter(file, sorted(rows[0]), delimiter=";")
        writer.writeheader()
        writer.writerows(reversed(rows))
    kg(copy, "review", "apply", tmp_path / "pairs.csv")
    listed = json.loads(kg(copy, "review", "decisions", "--format", "json").stdout)
    expected = {rows[0]["id"]: "same", rows[1]["id"]: "different"}
    assert {one["id"]: one["verdict"] for one in listed} == expected
    generation = copy.snapshot().folder
    assert len(copy.decide_from(tmp_path / "pairs.csv")) == 2
    assert copy.snapshot().folder == generation


def test_facts_are_answered_in_any_usual_spelling(copy):
    answers = ["x", "y", "TRUE", "1", "Yes.", "n", "0", "Wrong", "", "?"]
    ids = [fact.id for fact in copy.facts()][: len(answers)]
    lines = [f"{id.upper()}\t{answer}" for id, answer in zip(ids, answers, strict=True)]
    copy.decide_from(sheet("\r\n".join(["Checked on Monday", "ID\tConfirm?", *lines]), "utf-16"))
    assert verdicts(copy) == dict(zip(ids, ["confirmed"] * 5 + ["rejected"] * 3, strict=False))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("id,accept\n{a},yes\n{b},perhaps so", "row 3: write yes or no"),
        ("id,accept\n{a},✓\n{b},x", "row 3: write yes or no"),
        ("id,accept\n{a},yes\np000000000000,no", "row 3: No pair"),
        ("id,accept\n{a},yes\n,no", "row 3: '' is no id"),
        ("id,accept\n{a},yes\n{a},no", "row 3: .* both a yes and a no"),
        ("id,accept\n{a},yes\n{b},yes,no", "row 3: it has more cells"),
        ("id,notes\n{a},yes", "no column 'accept'"),
        ("name,accept\nNorvik,yes", "no column 'id'"),
        ("", "has no rows"),
    ],
)
def test_a_bad_row_is_named_and_changes_nothing(original, text, message):
    first, second = (item.id for item in original.review(limit=2))
    with pytest.raises((UsageError, NotFoundError), match=message):
        original.decide_from(sheet(text.format(a=first, b=second)))
    assert original.decisions() == []


def test_the_prompt_stores_each_answer_and_can_go_back(copy):
    first, second = copy.review(limit=2)
    done = kg(copy, "review", "ask", "--limit", 2, input="what\ny\nb\nNo\n")
    assert first.reason in done.stdout and second.other.examples[0].text in done.stdout
    assert verdicts(copy) == {first.id: "different"}


def test_any_history_of_decisions_holds_and_can_be_undone(graph, tmp_path):
    chance, rows = random.Random(1), list(ROWS)
    source = write_rows(tmp_path / "0.jsonl", rows)
    graph.ingest(source, workers=1)
    pairs = {item.id: item for item in [*graph.review(), item_on(graph, "Norvik")]}
    # Each of these sentences has one fact, and stands for it here.
    facts = {fact.source.text for fact in graph.facts()}
    # By a pair's id, or by a fact's sentence.
    said, ids = {}, {id: id for id in pairs}

    def listed(**filters):
        return {f.source.text: f.id for f in graph.facts(**filters) if f.source.text in facts}

    for step in range(1, 17):
        ids |= listed() | {one.source.text: one.id for one in graph.decisions() if one.source}
        move = chance.choice(["pair", "pair", "fact", "fact", "undo", "edit", "move", "compact"])
        if move in ("pair", "fact"):
            key = chance.choice(sorted(pairs if move == "pair" else facts))
            said[key] = chance.random() < 0.5
            (graph.accept if said[key] else graph.reject)(ids[key])
        elif move == "undo" and said:
            key = chance.choice(list(said))
            graph.undo(ids[key])
            del said[key]
        elif move == "edit":
            rows = [row | {"text": f"Prices rose.\n\n{row['text']}"} for row in rows]
            graph.ingest(write_rows(source, rows), workers=1)
        elif move == "move":
            source = source.rename(tmp_path / f"{step}.jsonl")
            graph.ingest(source, workers=1)
        elif move == "compact":
            assert graph.compact() == 0
        assert [decision.in_force for decision in graph.decisions()] == [True] * len(said)
        assert listed().keys() == {key for key in facts if said.get(key, True)}
        assert listed(confirmed=True).keys() == {key for key in facts if said.get(key)}
        for id, item in pairs.items():
            assert are_one(graph, item) == said.get(id, item.kind == "merge")
        assert said.keys().isdisjoint(item.id for item in graph.review())

    graph.undo(*verdicts(graph))
    fresh = Graph(tmp_path / "fresh")
    fresh.ingest(source, workers=1)
    assert dump(graph) == dump(fresh)
