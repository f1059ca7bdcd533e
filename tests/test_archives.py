"""Zip and tar files are read as if they were folders, within limits."""

import gzip
import io
import mailbox
import random
import shutil
import subprocess
import tarfile
import zipfile

import pytest
from conftest import dump, kg
from mailing import SOLD, body_of, boxed, mail
from reading import found_in, read, saved

from kg import Failure, Graph, Skipped, Upload, UsageError
from kg.sources import unpacking

FILES = {
    "deals/norvik.txt": "Norvik bought Halden Marine.",
    "people/marr.md": "# Marr\n\nIlse Marr joined Lumen Ltd.",
    "rows.csv": "id,text\n1,Tarn Holdings sued Norvik.\n",
    "more.csv": "id,text\n1,Karl Moe founded Brill Foods.\n",
}


def zipped(files):
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return output.getvalue()


def folder_of(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder


def ids(graph):
    return sorted(document.id for document in graph.documents())


@pytest.mark.parametrize("suffix", [".zip", ".tar", ".tar.gz", ".tgz", ".tar.bz2", ".tar.xz"])
def test_an_archive_gives_what_its_folder_gives(tmp_path, suffix):
    folder, archive = folder_of(tmp_path / "files", FILES), tmp_path / f"leak{suffix}"
    if suffix == ".zip":
        shutil.make_archive(str(tmp_path / "leak"), "zip", folder)
    else:
        subprocess.run(["tar", "-caf", archive, "-C", folder, "."], check=True)
    documents = read(archive)
    assert {(d.title, d.text) for d in documents} == {(d.title, d.text) for d in read(folder)}
    assert {d.id for d in documents} == {
        f"leak{suffix}/deals/norvik.txt",
        f"leak{suffix}/people/marr.md",
        "1",
    }
    assert len({d.key for d in documents}) == len(FILES)


def test_a_bad_member_costs_only_itself_and_nothing_is_passed_over_in_silence(tmp_path):
    inner = zipped({"b.txt.gz": gzip.compress(b"Marr left."), "bad.pdf": "no PDF"})
    files = {"../../a.txt": "Tarn sank.", "in.zip": inner, "song.mp3": "", "__MACOSX/._a.txt": "\0"}
    found = found_in(saved(tmp_path, "out.zip", zipped(files)))
    assert [(type(f).__name__, f.place.removeprefix(f"{tmp_path}/")) for f in found] == [
        ("Item", "out.zip/a.txt"),
        ("Item", "out.zip/in.zip/b.txt.gz"),
        ("Failure", "out.zip/in.zip/bad.pdf"),
        ("Skipped", "out.zip/song.mp3"),
    ]


def test_two_members_of_one_name_are_both_kept_and_a_link_is_not_followed(tmp_path):
    with tarfile.open(tmp_path / "a.tar", "w") as archive:
        for text in ("Tarn sank.", "Marr left."):
            archive.add(saved(tmp_path, "a.txt", text), "a.txt")
        (tmp_path / "link.txt").symlink_to(tmp_path / "a.txt")
        archive.add(tmp_path / "link.txt", "link.txt")
    first, second, link = found_in(tmp_path / "a.tar")
    assert (first.document.id, second.document.id) == ("a.tar/a.txt", "a.tar/a (2).txt")
    assert isinstance(link, Skipped) and "link" in link.reason


def test_a_locked_member_is_named(tmp_path):
    data = bytearray(zipped({"a.txt": "Tarn sank."}))
    data[data.index(b"PK\x01\x02") + 8] |= 1
    assert "password" in read(saved(tmp_path, "a.zip", bytes(data)))[0]


@pytest.mark.parametrize("suffix", [".zip", ".tar", ".tar.gz"])
def test_an_archive_that_was_cut_anywhere_says_so(tmp_path, suffix):
    folder = folder_of(tmp_path / "files", FILES)
    kind = {".zip": "zip", ".tar": "tar", ".tar.gz": "gztar"}[suffix]
    whole = open(shutil.make_archive(str(tmp_path / "a"), kind, folder), "rb").read()  # noqa: SIM115
    for length in random.Random(1).sample(range(1, len(whole.rstrip(b"\0"))), 40):
        found = found_in(saved(tmp_path, f"cut{suffix}", whole[:length]))
        texts = {f.document.text for f in found if not isinstance(f, Failure)}
        assert any(isinstance(f, Failure) for f in found) or len(texts) == len(FILES), length
        assert texts <= {d.text for d in read(folder)}


def test_what_unpacks_past_the_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(unpacking, "MAX_UNPACKED_BYTES", 1_000_000)
    large, small = zipped({"a.txt": " " * 2_000_000}), zipped({"a.txt": " " * 400_000})
    many = zipped({f"{n}.zip": small for n in range(5)})
    squeezed = zipped({"a.jsonl.gz": gzip.compress(b"\n" * 2_000_000)})
    for content in (large, many, squeezed):
        assert "unpacks to over 1 MB" in read(saved(tmp_path, "a.zip", content))[-1]


def test_endless_nesting_is_refused(tmp_path):
    content = zipped({"a.txt": "Tarn sank."})
    for _ in range(12):
        content = zipped({"a.zip": content})
    assert "inside more than 8 files" in read(saved(tmp_path, "a.zip", content))[0]


def test_edits_moves_and_removals_are_exact(graph, tmp_path):
    archive = saved(tmp_path, "leak.zip", zipped(FILES))
    assert graph.ingest(archive, workers=1).added == 4
    edited = {"norvik.txt": FILES["deals/norvik.txt"], "people/marr.md": "Ilse Marr left."}
    edited["rows.csv"] = FILES["rows.csv"]
    archive.write_bytes(zipped(edited))
    report = graph.ingest(archive, workers=1, prune=True)
    assert (report.moved, report.changed, report.removed, report.failed) == (1, 1, 1, 0)
    archive = archive.rename(tmp_path / "renamed.zip")
    assert graph.ingest(archive, workers=1).moved == 3
    fresh = Graph(graph.folder.with_name("fresh"))
    fresh.ingest(archive, workers=1)
    assert dump(graph) == dump(fresh)


def test_a_copy_does_not_take_the_place_of_a_file_in_an_archive(graph, tmp_path):
    graph.ingest(saved(tmp_path, "a.zip", zipped({"a.txt": "Tarn sank."})), workers=1)
    graph.ingest(saved(tmp_path, "a.txt", "Tarn sank."), workers=1)
    assert ids(graph) == ["a.txt", "a.zip/a.txt"]


def test_a_damaged_archive_is_not_pruned(graph, tmp_path):
    archive = saved(tmp_path, "a.zip", zipped(FILES))
    graph.ingest(archive, workers=1)
    archive.write_bytes(archive.read_bytes()[:200])
    said = kg(graph, "ingest", archive, "--prune", "--yes", status=1).stderr
    assert "damaged" in said and len(ids(graph)) == len(FILES)


def test_an_uploaded_archive_is_replaced_and_removed_as_one(graph):
    graph.ingest(Upload("a.zip", zipped(FILES)), workers=1)
    with graph.undoable() as change:
        shorter = zipped({name: FILES[name] for name in list(FILES)[:3]})
        graph.ingest(Upload("a.zip", shorter), workers=1, prune=True)
    assert change.of_upload("a.zip") == {"removed": 1}
    assert graph.remove("a.zip") == 3


def test_a_linked_folder_is_read_once(tmp_path):
    folder = folder_of(tmp_path / "docs", {"own/a.txt": "Tarn sank."})
    outside = folder_of(tmp_path / "outside", {"b.txt": "Marr left."})
    for name, target in {"in": folder / "own", "out": outside, "up": tmp_path}.items():
        (folder / name).symlink_to(target)
    (outside / "back").symlink_to(folder)
    assert sorted(d.id for d in read(folder)) == ["a.txt", "b.txt"]


def test_names_in_utf8_that_are_not_marked_as_such(tmp_path):
    """As macOS and Info-ZIP write them. Windows writes DOS's letters."""
    data = zipped({"Gesch..ft/a.txt": "Tarn sank.", "M.ller.txt": "Marr left."})
    data = data.replace(b"h..f", "häf".encode()).replace(b"M.ller", "Müller".encode("cp437"))
    documents = read(saved(tmp_path, "a.zip", data))
    assert [d.id for d in documents] == ["a.zip/Geschäft/a.txt", "a.zip/Müller.txt"]


@pytest.mark.parametrize("name", ["a.txt", "Inbox"])
def test_a_member_with_a_wrong_checksum_is_called_damaged(tmp_path, name):
    data = bytearray(zipped({name: "Tarn sank.", "b.txt": "Marr left."}))
    data[data.index(b"PK\x01\x02") + 16] ^= 1
    reason, document = read(saved(tmp_path, "a.zip", bytes(data)))
    assert reason.startswith("the compressed file is damaged") and document.text == "Marr left."


def test_a_hidden_folder_in_an_archive_is_named_once(tmp_path):
    files = dict.fromkeys([".old/a.txt", ".old/b/c.txt", ".DS_Store"], "Tarn sank.")
    (skipped,) = found_in(saved(tmp_path, "a.zip", zipped(files)))
    assert skipped.place.endswith("a.zip/.old") and "hidden folder" in skipped.reason


def test_mail_as_programs_keep_it_is_read_in_a_folder_and_in_its_archive(graph, tmp_path):
    folder = folder_of(tmp_path / "home", {"LICENSE": "Tarn sank.", "old/17.": str(mail())})
    sent = mailbox.Maildir(folder / ".maildir").add_folder("Sent")
    keys = [sent.add(mail(f"{name} paid.")) for name in ("Brevik", "Halden")]
    boxed(folder / "Inbox", [mail("Ostby paid."), mail("Tarn paid.")])
    archive = tmp_path / "home.tar"
    subprocess.run(["tar", "-cf", archive, "-C", folder, "."], check=True)
    bodies = {SOLD, "Brevik paid.", "Halden paid.", "Ostby paid.", "Tarn paid."}
    assert set(map(body_of, read(archive))) == set(map(body_of, read(folder))) == bodies
    assert not any(one.reason for one in graph.ingest([archive, folder], workers=1).skipped)
    sent.remove(keys[0])
    boxed(folder / "Inbox", [mail("Tarn paid.")])
    subprocess.run(["tar", "-cf", archive, "-C", folder, "."], check=True)
    report = graph.ingest([archive, folder], workers=1, prune=True)
    assert (report.removed, report.unchanged, report.failed) == (4, 6, 0)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("Pose.msg", "float64 x"),
        ("empty.eml", ""),
        ("a.emlx", "Hello"),
        ("a.mbox", "Hello\rthere"),
        ("read-me.doc", "Hello"),
        ("empty.png", ""),
        ("a.gif", "<html>Not found</html>"),
    ],
)
def test_a_file_that_is_not_what_its_suffix_says_fails_only_if_named(tmp_path, name, content):
    folder = folder_of(tmp_path / "files", {name: content})
    (reason,) = read(folder / name)
    for holder in (folder, saved(tmp_path, "a.zip", zipped({name: content}))):
        (skipped,) = found_in(holder)
        assert isinstance(skipped, Skipped) and skipped.reason == reason


def test_a_file_that_is_no_longer_readable_is_not_pruned(graph, tmp_path):
    folder = folder_of(tmp_path / "files", FILES | {"a.eml": str(mail())})
    graph.ingest(folder, workers=1)
    (folder / "a.eml").write_bytes(bytes(300))
    report = graph.ingest(folder, workers=1, prune=True)
    assert (report.removed, report.failed, len(report.skipped)) == (0, 0, 1)


def test_a_mail_a_mailbox_or_an_archive_is_removed_with_all_that_it_holds(graph, tmp_path):
    letter = mail()
    letter.add_attachment("Tarn sank.", filename="note.txt")
    files = {"a.eml": bytes(letter), "b.zip": zipped(FILES | {"a.eml": bytes(letter)})}
    paths = [saved(tmp_path, name, content) for name, content in files.items()]
    box = Upload("Inbox", boxed(tmp_path / "Inbox", [letter]).read_bytes())
    graph.ingest([*paths, box, boxed(tmp_path / "c.mbox", [letter])], workers=1)
    removed = [graph.remove(name) for name in ("a.eml", "b.zip/a.eml", "b.zip", "c.mbox", "Inbox")]
    assert removed == [2, 2, len(FILES), 2, 2] and not ids(graph)


def test_of_two_archives_of_one_name_neither_is_removed(graph, tmp_path):
    for name in ("old", "new"):
        (tmp_path / name).mkdir()
        graph.ingest(saved(tmp_path / name, "a.zip", zipped({"a.txt": name})), workers=1)
    with pytest.raises(UsageError, match="names 2 files"):
        graph.remove("a.zip")
