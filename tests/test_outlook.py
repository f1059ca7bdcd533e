"""Outlook's .msg files."""

import struct
from datetime import UTC, datetime
from email.mime.multipart import MIMEMultipart
from email.mime.text import MIMEText

import compressed_rtf
import msgforge
import pytest
from mailing import HEADING, ILSE, SOLD, TOMAS, body_of, mail
from msgforge._builder import _OleWriter
from reading import found_in, read, saved

from kg.sources import Skipped
from kg.sources.readers.mail.properties import Tag


def forged(**content):
    return msgforge.Message(
        subject="crane",
        sender=("ilse@example.org", "Ilse Marr"),
        to=[("tomas@example.org", "Tomas Rell")],
        sent=datetime(2024, 9, 17, 9, 12, tzinfo=UTC),
        **content,
    )


def item(properties, *attachments):
    """What the library's own messages cannot have. A bytearray is text in a code page."""
    writer = _OleWriter()

    def write(folder, properties, attachments, start):
        table = bytes(start)
        for tag, value in properties.items():
            name = f"__substg1.0_{tag:04X}"
            if isinstance(value, int):
                table += struct.pack("<HHIQ", 3, tag, 6, value)
            elif isinstance(value, dict):
                write(writer.add_storage(folder, f"{name}000D"), value, (), 24)
            elif isinstance(value, str):
                writer.add_stream(folder, f"{name}001F", value.encode("utf-16-le"))
            else:
                kind = "001E" if isinstance(value, bytearray) else "0102"
                writer.add_stream(folder, name + kind, bytes(value))
        writer.add_stream(folder, "__properties_version1.0", table)
        for number, one in enumerate(attachments):
            write(writer.add_storage(folder, f"__attach_version1.0_#{number:08X}"), one, (), 8)

    write(writer.root, {Tag.SENDER_NAME: "Ilse Marr"} | properties, attachments, 32)
    return writer.build()


@pytest.fixture
def opened(tmp_path):
    return lambda data: read(saved(tmp_path, "a.msg", data))


@pytest.mark.parametrize("body", [{"text_body": SOLD}, {"html_body": f"<p>{SOLD}</p>"}])
def test_it_is_read_as_the_same_mail_in_an_eml_is(opened, body):
    (one,) = opened(forged(cc=[("ase@example.org", "Ødegård, Åse")], **body).as_bytes())
    assert (one.title, one.date, one.text) == ("crane", "2024-09-17", f"{HEADING}\n\n{SOLD}")
    assert one.fields == {"from": [ILSE], "to": [TOMAS], "cc": ["Ødegård, Åse <ase@example.org>"]}


def test_attachments(tmp_path):
    message = forged(text_body=SOLD)
    message.attach_bytes("Åse.txt", b"Brevik paid.")
    message.attach_bytes("logo.png", b"PNG", content_id="logo")
    message.attach_bytes("old.msg", forged(text_body="Halden paid.").as_bytes())
    _, note, logo, old = found_in(saved(tmp_path, "a.msg", message.as_bytes()))
    assert (note.document.id, note.document.text) == ("a.msg/Åse.txt", "Brevik paid.")
    assert (note.document.date, note.document.fields) == ("2024-09-17", {"from": [ILSE]})
    assert isinstance(logo, Skipped) and "picture" in logo.reason
    assert body_of(old.document) == "Halden paid."


@pytest.mark.parametrize(
    "properties",
    [
        {Tag.BODY: bytearray("Wałęsa paid.\0", "cp1250"), Tag.CODE_PAGE: 1250},
        {Tag.HTML: "<p>Wałęsa paid.</p>".encode("iso-8859-2"), Tag.INTERNET_CODE_PAGE: 28592},
        {Tag.HTML: "<p>Wałęsa paid.</p>"},
        {Tag.COMPRESSED_RTF: compressed_rtf.compress(rb"{\rtf1\ansi Wa\u322?\u281?sa paid.\par}")},
        {
            Tag.COMPRESSED_RTF: compressed_rtf.compress(
                rb"{\rtf1\ansi\ansicpg1250\fromhtml1{\*\htmltag64 <p>}\htmlrtf {\htmlrtf0 "
                rb"Wa\'b3\'easa paid.\htmlrtf\par}\htmlrtf0{\*\htmltag72 </p>}}"
            )
        },
    ],
)
def test_each_kind_of_body(opened, properties):
    assert body_of(*opened(item(properties))) == "Wałęsa paid."


def test_the_author_and_the_day_are_the_senders_own(opened):
    properties = {
        Tag.AUTHOR_NAME: "Rell, Tomas",
        Tag.AUTHOR_ADDRESS: "/O=NORVIK/CN=TRELL",
        Tag.TRANSPORT_HEADERS: "Date: Mon, 16 Sep 2024 23:50:00 -0800\r\n",
        Tag.SUBMIT_TIME: 133710330000000000,
    }
    (one,) = opened(item(properties))
    assert (one.fields, one.date) == ({"from": ["Rell, Tomas"]}, "2024-09-16")


def test_an_embedded_mail_is_a_document(opened):
    inner = {Tag.SUBJECT: "Åse’s crane", Tag.SENDER_NAME: "Åse Berg", Tag.BODY: SOLD}
    _, one = opened(item({}, {Tag.ATTACHMENT_METHOD: 5, Tag.ATTACHED_DATA: inner}))
    assert (one.id, body_of(one)) == ("a.msg/Åse’s crane.eml", SOLD)
    assert one.fields == {"from": ["Åse Berg"]}


def test_signed_mail_is_read_once(opened):
    signed = bytes(MIMEMultipart("signed", _subparts=[MIMEText(SOLD)]))
    attachment = {Tag.MIME_TYPE: "multipart/signed", Tag.ATTACHED_DATA: signed}
    assert body_of(*opened(item({Tag.BODY: SOLD}, attachment))) == SOLD


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (item({}, {Tag.LONG_FILE_NAME: "smime.p7m", Tag.ATTACHED_DATA: b"0"}), "encrypted"),
        (item({}, {Tag.LONG_FILE_NAME: "plan.docx", Tag.ATTACHMENT_METHOD: 7}), "points to it"),
        (item({Tag.COMPRESSED_RTF: b"LZFu" * 8}), "damaged"),
        (forged(text_body=SOLD * 500).as_bytes()[:-9000], "damaged"),
        (_OleWriter().build(), "no Outlook message"),
        (SOLD.encode(), "no mail"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_read_is_named(opened, data, cause):
    assert cause in opened(data)[-1]


def test_ordinary_mail_under_this_suffix(opened):
    assert body_of(*opened(bytes(mail()))) == SOLD
