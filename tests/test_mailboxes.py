"""Many mails in one file or folder."""

import gzip
import mailbox
import tracemalloc

import pytest
from mailing import SOLD, body_of, boxed, mail
from reading import read, saved


def letters():
    return [
        mail("Brevik paid.", {"Message-ID": "<1@example.org>"}),
        mail("Halden paid.", {"Message-ID": "<2@example.org>"}),
        mail("Tarn paid."),
        mail("Ostby paid."),
    ]


def test_a_message_keeps_its_id_whatever_happens_to_the_mailbox(tmp_path):
    before = read(boxed(tmp_path / "in.mbox", letters()))
    assert [body_of(one) for one in before] == [m.get_content().strip() for m in letters()]
    assert all(one.id.startswith("in.mbox/2024-09-17-") for one in before)
    kept = letters()[::-2]
    for message in kept:
        message["Status"] = "RO"
    assert read(boxed(tmp_path / "in.mbox", kept)) == before[::-2]


def test_a_deleted_message_is_pruned_with_its_attachment(graph, tmp_path):
    messages = letters()
    messages[0].add_attachment(SOLD, filename="note.txt")
    graph.ingest(boxed(tmp_path / "in.mbox", messages), workers=1)
    report = graph.ingest(boxed(tmp_path / "in.mbox", messages[1:]), workers=1, prune=True)
    assert (report.added, report.unchanged, report.removed) == (0, 3, 2)


@pytest.mark.parametrize(
    "resave",
    [
        lambda data: data,
        lambda data: data.replace(b"\n", b"\r\n"),
        lambda data: data.replace(b">From ", b"From "),
        lambda data: data.replace(b"\n\nFrom MAILER", b"\nFrom MAILER"),
        gzip.compress,
    ],
)
def test_prose_that_begins_with_from_is_neither_a_quote_nor_a_message(tmp_path, resave):
    text = "It is late.\n\nFrom Monday at 10:00 Norvik owns it.\nNote: it leaks."
    data = boxed(tmp_path / "in.mbox", [mail(text), mail()]).read_bytes()
    assert b">From Monday" in data
    assert list(map(body_of, read(saved(tmp_path, "in.mbox", resave(data))))) == [text, SOLD]


def test_a_mailbox_is_streamed_and_only_its_messages_have_a_limit(tmp_path, monkeypatch):
    for module in ("text", "readers.mail.mbox"):
        monkeypatch.setattr(f"kg.sources.{module}.MAX_FILE_BYTES", 100_000)
    large = [mail(headers={"Subject": f"crane {n}"}) for n in range(60)]
    for number, message in enumerate(large):
        message.add_attachment(bytes(50_000 if number else 3_000_000), "audio", "basic")
    path = boxed(tmp_path / "in.mbox", large)
    read(saved(tmp_path, "imports.eml", bytes(mail())))
    tracemalloc.start()
    reason, *rest = read(path)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert "larger than" in reason and len(rest) == 59
    assert peak < path.stat().st_size / 4


def test_an_empty_mailbox_and_a_file_that_is_none(tmp_path):
    assert read(saved(tmp_path, "in.mbox", "")) == []
    old = boxed(tmp_path / "in.mbox", [mail()]).read_bytes().replace(b"\n", b"\r")
    assert "Mac OS 9" in read(saved(tmp_path, "in.mbox", old))[0]
    assert "no mailbox" in read(saved(tmp_path, "in.mbox", SOLD))[0]


def test_a_maildir_is_read_with_its_folders(tmp_path):
    box = mailbox.Maildir(tmp_path / "Maildir")
    box.add(mail("Brevik paid."))
    seen = mailbox.MaildirMessage(mail("Halden paid."))
    seen.set_subdir("cur")
    seen.set_flags("S")
    box.add(seen)
    box.add_folder("Sent").add(mail("Tarn paid."))
    bodies = sorted(map(body_of, read(tmp_path / "Maildir")))
    assert bodies == ["Brevik paid.", "Halden paid.", "Tarn paid."]


def test_mail_that_left_a_maildirs_folder_is_pruned(graph, tmp_path):
    sent = mailbox.Maildir(tmp_path / "Maildir").add_folder("Sent")
    keys = list(map(sent.add, letters()))
    graph.ingest(tmp_path / "Maildir", workers=1)
    sent.remove(keys[0])
    assert graph.ingest(tmp_path / "Maildir", workers=1, prune=True).removed == 1


def test_apple_mail(tmp_path):
    export = tmp_path / "Inbox.mbox"
    export.mkdir()
    boxed(export / "mbox", [mail("Brevik paid.")])
    data = bytes(mail())
    saved(export, "1.emlx", b"%d    \n%s<?xml version='1.0'?><plist/>" % (len(data), data))
    assert list(map(body_of, read(export))) == [SOLD, "Brevik paid."]


def test_a_mailbox_with_the_suffix_of_one_mail_gives_all_its_messages(tmp_path):
    assert len(read(boxed(tmp_path / "in.eml", letters()))) == len(letters())
    assert [one.id for one in read(boxed(tmp_path / "in.eml", [mail()]))] == ["in.eml"]
