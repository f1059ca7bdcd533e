"""One mail: its headers, body and attachments."""

import base64
import binascii
import gzip
import io
import subprocess
from email.mime.multipart import MIMEMultipart
from email.mime.text import MIMEText

import docx
import pytest
from mailing import HEADING, ILSE, SOLD, TOMAS, body_of, boxed, mail
from reading import found_in, read, saved

from kg.sources import Skipped, Upload

ACCENTED = "Åse Ødegård paid €400 for “the crane”."


@pytest.fixture
def opened(tmp_path):
    return lambda message, **options: read(saved(tmp_path, "a.eml", bytes(message)), **options)


def raw(header, body=SOLD):
    """A mail with a header that a library would not write."""
    return header + b"\nMIME-Version: 1.0\n\n" + (body.encode() if isinstance(body, str) else body)


def test_headers_describe_the_document(opened):
    (one,) = opened(mail(headers={"Cc": "Anna Berg <anna@example.org>, ola@example.org"}))
    assert (one.title, one.date, one.text) == ("crane", "2024-09-17", f"{HEADING}\n\n{SOLD}")
    cc = ["Anna Berg <anna@example.org>", "ola@example.org"]
    assert one.fields == {"from": [ILSE], "to": [TOMAS], "cc": cc}


@pytest.mark.parametrize(
    "resave",
    [
        lambda data: data.replace(b"\n", b"\r\n"),
        lambda data: b"\xef\xbb\xbf" + data,
        lambda data: b"\n" + data,
        lambda data: data.decode().encode("utf-16"),
        lambda data: b"From ilse@example.org Tue Sep 17 09:12:00 2024\n" + data,
    ],
)
def test_a_mail_saved_otherwise_is_the_same(opened, resave):
    assert opened(resave(bytes(mail()))) == opened(mail())


@pytest.mark.parametrize("cte", ["8bit", "quoted-printable", "base64"])
@pytest.mark.parametrize("charset", ["utf-8", "windows-1252"])
@pytest.mark.parametrize("subtype", ["plain", "html"])
def test_encodings_of_the_body(opened, cte, charset, subtype):
    text = " ".join([ACCENTED] * 4)
    assert body_of(*opened(mail(text, cte=cte, charset=charset, subtype=subtype))) == text


@pytest.mark.parametrize(
    ("declared", "real", "text"),
    [
        ("iso-8859-2", "iso-8859-2", "Wałęsa sold the crane in Łódź."),
        ("iso-2022-jp", "iso-2022-jp", "The crane went to 東京."),
        ("iso-8859-1", "cp1252", ACCENTED),
        ("us-ascii", "utf-8", ACCENTED),
        ("unknown-8bit", "cp1252", ACCENTED),
    ],
)
def test_declared_charsets(opened, declared, real, text):
    header = f"From: {ILSE}\nContent-Type: text/plain; charset={declared}".encode()
    assert body_of(*opened(raw(header, text.encode(real)))) == text


@pytest.mark.parametrize(
    ("written", "subject"),
    [
        (b"=?utf-8?q?Cr=C3=A2ne_?=\n =?utf-8?b?4oKsNDAw?= sold", "Crâne €400 sold"),
        (b"=?utf-8?q?Cr=C3?= =?utf-8?q?=A2ne?=", "Crâne"),
        (b"=?iso-8859-1?q?=93Crane=94?=", "“Crane”"),
        (b"=?iso-8859-2?q?=A3=F3d=BC?=", "Łódź"),
        ("Åse’s\n\tcrane".encode(), "Åse’s crane"),
        ("Åse’s crane".encode("cp1252"), "Åse’s crane"),
        (b"=?utf-8?b?A?=", "=?utf-8?b?A?="),
    ],
)
def test_encoded_subjects(opened, written, subject):
    assert opened(raw(b"Subject: " + written))[0].title == subject


@pytest.mark.parametrize(
    ("written", "parties"),
    [
        ('"Marr, Ilse" <i@x.org>, t@x.org', ["Marr, Ilse <i@x.org>", "t@x.org"]),
        ("Marr, Ilse <i@x.org>", ["Marr, Ilse <i@x.org>"]),
        ("=?utf-8?q?=C3=98deg=C3=A5rd=2C_=C3=85se?= <a@x.org>", ["Ødegård, Åse <a@x.org>"]),
        (
            "Ilse Marr <i@x.org>; Tomas Rell <t@x.org>",
            ["Ilse Marr <i@x.org>", "Tomas Rell <t@x.org>"],
        ),
        ("Marr, Ilse </O=NORVIK/CN=IMARR>; Tomas Rell", ["Marr, Ilse", "Tomas Rell"]),
        ("i at x.org (Ilse Marr)", ["Ilse Marr <i@x.org>"]),
        ("\"'i@x.org'\" <i@x.org>", ["i@x.org"]),
        ("Board: i@x.org, t@x.org;", ["i@x.org", "t@x.org"]),
        ("undisclosed-recipients:;", None),
    ],
)
def test_addresses(opened, written, parties):
    assert opened(raw(f"To: {written}".encode()))[0].fields.get("to") == parties


@pytest.mark.parametrize(
    ("header", "day"),
    [
        ("Date: Tue, 17 Sep 2024 23:50:00 -0800 (PST)", "2024-09-17"),
        ("Date: 17 Sep 98 09:12 GMT", "1998-09-17"),
        ("Date: 2024-09-17T09:12:00Z", "2024-09-17"),
        ("Sent: Tuesday, September 17, 2024 4:00 PM", "2024-09-17"),
        ("Date: 31 Feb 2024 09:12 +0000", None),
        ("Date: Thu, 1 Jan 1970 00:00:00 +0000", None),
        ("Date: 03/04/2024", None),
        ("Date:", None),
        ("Subject: no date", None),
        (
            "Received: by b; 19 Sep 2024 01:00 +0000\nReceived: by a; 18 Sep 2024 23:00 +0000\n"
            "Date: soon",
            "2024-09-18",
        ),
    ],
)
def test_an_odd_date_never_costs_the_mail(opened, header, day):
    (one,) = opened(raw(f"From: {ILSE}\n{header}".encode()))
    assert (one.date, body_of(one)) == (day, SOLD)


@pytest.mark.parametrize(
    ("delsp", "flowed", "text"),
    [
        (
            "no",
            "He denied that \nNorvik paid.\n From now on\n",
            "He denied that Norvik paid.\nFrom now on",
        ),
        ("yes", "He denied that  \nNor \nvik paid.\n", "He denied that Norvik paid."),
        (
            "no",
            ">> One \n>> two \n> three \nfour\n-- \nIlse",
            ">> One two \n> three \nfour\n-- \nIlse",
        ),
    ],
)
def test_flowed_lines_are_joined(opened, delsp, flowed, text):
    message = mail(flowed, params={"format": "flowed", "delsp": delsp})
    assert body_of(*opened(message)) == text


def test_html_is_read_whole(opened):
    html = "<style>p {}</style><div>Hi,</div><div>Yes.</div><footer>We use cookies.</footer>"
    assert body_of(*opened(mail(html, subtype="html"))) == "Hi,\n\nYes.\n\nWe use cookies."


@pytest.mark.parametrize(
    ("plain", "html", "text"),
    [
        (SOLD, f"<p>{SOLD}</p>", SOLD),
        ("Your program cannot show this mail.", f"<p>{SOLD}</p>", SOLD),
        (f"Brevik paid. {SOLD}", f"<p><s>Brevik paid.</s> {SOLD}</p>", SOLD),
        (SOLD, "<img src='cid:1'>", SOLD),
        (f"> {SOLD}\nNo.", f"<p style='color:blue'>{SOLD}</p><p>No.</p>", f"> {SOLD}\nNo."),
    ],
)
def test_alternatives_are_read_once(opened, plain, html, text):
    message = mail(plain)
    message.add_alternative(html, subtype="html")
    assert body_of(*opened(message)) == text


def word_file(text):
    document, file = docx.Document(), io.BytesIO()
    document.add_paragraph(text)
    document.save(file)
    return file.getvalue()


def test_attachments_are_documents_with_the_mails_date_and_sender(opened):
    message = mail()
    message.add_attachment("Wałęsa paid.", filename="Łódź/note.txt", charset="iso-8859-2")
    message.add_attachment("Brevik paid.", filename="Łódź/note.txt")
    kind = "vnd.openxmlformats-officedocument.wordprocessingml.document"
    message.add_attachment(word_file("Halden paid."), "application", kind)
    found = opened(message)
    assert [(one.id, one.text.strip()) for one in found] == [
        ("a.eml", f"{HEADING}\n\n{SOLD}"),
        ("a.eml/Łódź-note.txt", "Wałęsa paid."),
        ("a.eml/Łódź-note (2).txt", "Brevik paid."),
        ("a.eml/attachment.docx", "Halden paid."),
    ]
    assert (found[1].date, found[1].fields) == ("2024-09-17", {"from": [ILSE]})


@pytest.mark.parametrize("name", ['"=?utf-8?q?=C3=85se.txt?="', '"Åse.txt"'])
def test_a_mail_that_is_only_an_attachment(opened, name):
    header = f"From: {ILSE}\nSubject: note\nContent-Type: application/octet-stream; name={name}"
    letter, note = opened(raw(header.encode()))
    assert (letter.title, body_of(letter)) == ("note", "")
    assert (note.id, note.text) == ("a.eml/Åse.txt", SOLD)


def test_text_on_both_sides_of_an_attachment_is_one_body(opened):
    message = mail("Here it is.")
    message.add_attachment(SOLD, filename="note.txt", disposition="inline")
    message.attach(MIMEText("Keep it safe."))
    letter, note = opened(message)
    assert (body_of(letter), note.text.strip()) == ("Here it is.\n\nKeep it safe.", SOLD)


def test_a_logo_is_no_document_and_a_bad_attachment_costs_only_itself(tmp_path):
    message = mail(f"<p>{SOLD}</p><img src='cid:logo'>", subtype="html")
    message.add_related(
        b"PNG", "image", "png", cid="<logo>", filename="l.png", disposition="inline"
    )
    message.add_attachment(b"%PDF-", "application", "pdf", filename="cut.pdf")
    letter, logo, failure = found_in(saved(tmp_path, "a.eml", bytes(message)))
    assert body_of(letter.document) == SOLD
    assert isinstance(logo, Skipped) and "picture" in logo.reason
    assert failure.place.endswith("a.eml/cut.pdf")


def test_the_empty_files_that_exchange_adds_are_no_failures(opened):
    message = mail()
    message.add_attachment("<div><br></div>", subtype="html", filename="ATT00001.htm")
    message.add_attachment("Brevik paid.", filename="ATT00002.txt")
    assert [one.id for one in opened(message)] == ["a.eml", "a.eml/ATT00002.txt"]


def test_a_uuencoded_file_is_an_attachment(opened):
    line = binascii.b2a_uu(b"Brevik paid.").decode()
    letter, note = opened(mail(f"{SOLD}\n\nbegin 644 note.txt\n{line}`\nend\n"))
    assert (body_of(letter), note.id, note.text) == (SOLD, "a.eml/note.txt", "Brevik paid.")


def test_an_attached_mail_has_its_own_sender_and_date(opened):
    inner = mail(
        ACCENTED, {"From": TOMAS, "To": None, "Date": None, "Subject": "Re: 1/2"}, cte="8bit"
    )
    inner.add_attachment("Brevik paid.", filename="note.txt")
    outer = mail("See this.")
    outer.add_attachment(inner)
    _, forwarded, note = opened(outer)
    assert (forwarded.id, body_of(forwarded)) == ("a.eml/Re: 1-2.eml", ACCENTED)
    assert (
        (forwarded.date, forwarded.fields) == (note.date, note.fields) == (None, {"from": [TOMAS]})
    )


def test_an_attached_mail_in_base64(opened):
    header = b"Content-Type: message/rfc822\nContent-Transfer-Encoding: base64"
    assert body_of(opened(raw(header, base64.encodebytes(bytes(mail()))))[-1]) == SOLD


@pytest.fixture(scope="module")
def smime(tmp_path_factory):
    folder = tmp_path_factory.mktemp("keys")

    def openssl(command, given=b""):
        return subprocess.run(
            ["openssl", *command.split()], input=given, cwd=folder, check=True, capture_output=True
        ).stdout

    openssl("req -x509 -newkey rsa:2048 -nodes -keyout key -out cert -subj /CN=Ilse")
    return lambda options: openssl(f"smime -text -from ilse@example.org {options}", SOLD.encode())


def test_signed_mail_is_read_without_its_signature(tmp_path, smime):
    (one,) = found_in(saved(tmp_path, "a.eml", smime("-sign -signer cert -inkey key")))
    assert body_of(one.document) == SOLD


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("-encrypt cert", "encrypted with S/MIME"),
        ("-sign -nodetach -signer cert -inkey key", "wrapped in an S/MIME signature"),
    ],
)
def test_locked_smime_is_refused_with_its_cause(opened, smime, options, cause):
    (reason,) = opened(smime(options))
    assert cause in reason


def test_pgp(opened):
    armour = "-----BEGIN PGP {0}-----\n\nhQEMA5\n-----END PGP {0}-----\n".format
    encrypted = MIMEMultipart("encrypted", _subparts=[MIMEText(armour("MESSAGE"))])
    for message in (encrypted, mail(armour("MESSAGE"))):
        (reason,) = opened(message)
        assert "encrypted with PGP" in reason
    signed = (
        f"-----BEGIN PGP SIGNED MESSAGE-----\nHash: SHA256\n\n- - {SOLD}\n{armour('SIGNATURE')}"
    )
    assert body_of(*opened(mail(signed))) == f"- {SOLD}"


def test_what_cannot_be_read_is_named(opened):
    message = mail()
    message.add_attachment(b"x\x9f>\x22", "application", "ms-tnef", filename="winmail.dat")
    letter, reason = opened(message)
    assert body_of(letter) == SOLD and "TNEF" in reason
    assert "breaks off" in opened(bytes(message)[:-30])[-1]
    letter, reason = opened(bytes(message).replace(b'boundary="', b'boundary="x'))
    assert SOLD in letter.text and "read as one text" in reason
    for data in (SOLD.encode(), b""):
        assert "it is no mail" in opened(data)[0]


def test_mail_without_a_suffix_is_told_by_its_look(tmp_path):
    assert body_of(*read(boxed(tmp_path / "Inbox", [mail()]))) == SOLD
    assert body_of(*read(saved(tmp_path, "17", bytes(mail())))) == SOLD


def test_no_address_in_a_header_is_published_unasked(graph, tmp_path):
    headers = {"Cc": "Anna Berg <anna@example.org>", "Message-ID": "<1@example.org>"}
    messages = [mail("I sold you the crane.", headers), mail(headers={"To": "ola@example.org"})]
    messages[0].add_attachment(SOLD, filename="note.txt")
    graph.ingest(Upload("in.mbox", boxed(tmp_path / "in.mbox", messages).read_bytes()), workers=1)

    def published(name, **options):
        graph.publish(
            tmp_path / name, base="https://kg.test/", license="https://l.test/", **options
        )
        files = [path for path in (tmp_path / name).rglob("*") if path.is_file()]
        return b"".join(
            gzip.decompress(p.read_bytes()) if p.suffix == ".gz" else p.read_bytes() for p in files
        )

    plain = published("plain")
    assert b"Ilse Marr" in plain and b"@example.org" not in plain and b"Anna" not in plain
    assert b"ilse@example.org" in published("named", columns=["from"])


def test_a_mail_that_is_attached_as_a_file_takes_no_sender_or_date(tmp_path):
    message, draft = mail(), mail("Tarn paid.", {"From": None, "Date": None})
    message.add_attachment(bytes(draft), "application", "octet-stream", filename="draft.eml")
    _, attached = read(saved(tmp_path, "a.eml", bytes(message)))
    assert (attached.text, attached.date, attached.fields.get("from")) == ("Tarn paid.", None, None)
