"""Sort the parts of a mail into its words, its attachments, and what cannot be read."""

import base64
import io
import mimetypes
import re
from collections.abc import Iterator
from email import message_from_string
from email.errors import CloseBoundaryNotFoundDefect
from email.generator import BytesGenerator
from email.message import Message
from functools import partial
from typing import IO, cast

from kg.errors import SourceError
from kg.sources.options import Member, Unread
from kg.sources.readers.mail.bodies import BODY_TYPES, content_of, marks_quotes, words_of
from kg.sources.readers.mail.headers import file_name, header
from kg.sources.text import decode

Piece = str | Member | Unread

_ENCRYPTED = "it is encrypted with {}; save a decrypted copy from the recipient's mail program"
_WRAPPED = (
    "its text is wrapped in an S/MIME signature; unwrap it with `openssl smime -verify -noverify`"
)
_TNEF = "it is packed in Outlook's TNEF format; unpack it with a program such as `tnef`"
_LEFT_OUT = "the mail only points to it; export the mail with its attachments"
_UNPARTED = "the lines between its parts are damaged, so it was read as one text"
_PICTURE = "it is a picture within a mail's text"
_NO_CONTENT = re.compile(r"application/(?:(?:x-)?pkcs7-signature|pgp-signature|applefile)")
_MAIL_TYPES = ("message/rfc822", "message/global")
_PGP_MESSAGE = re.compile(r"(?ms)^-----BEGIN PGP MESSAGE-----$.*?(?:^-----END PGP MESSAGE-----|\Z)")
_UUENCODED = re.compile(r"(?m)^begin [0-7]{3} (.+)\n(?:[ -`]*\n)+?end$")
_FILLER_NAME = re.compile(r"(?i)att\d+\.(?:html?|txt)")
_SUFFIX = re.compile(r"\.[A-Za-z]\w{1,7}$")
_TEXT_SUFFIXES = (".txt", ".csv", ".tsv", ".md", ".html", ".htm")
# The built-in table only, so that ids are the same on every machine.
_TYPES = mimetypes.MimeTypes()
_OFFICE = "application/vnd.openxmlformats-officedocument"
_TYPES.add_type(f"{_OFFICE}.wordprocessingml.document", ".docx")
_TYPES.add_type(f"{_OFFICE}.spreadsheetml.sheet", ".xlsx")
_TYPES.add_type(f"{_OFFICE}.presentationml.presentation", ".pptx")
_TYPES.add_type("application/vnd.ms-outlook", ".msg")


def pieces_of(part: Message) -> Iterator[Piece]:
    kind, name = part.get_content_type(), file_name(part)
    if refusal := _refusal(part, name):
        yield refusal
    elif kind in _MAIL_TYPES:
        yield _attached_mail(part, name)
    elif part.get_content_maintype() == "multipart" and part.is_multipart():
        yield from _pieces_within(part)
    elif part.get_content_maintype() == "multipart":
        yield from _body(part)
        yield Unread(_UNPARTED)
    elif kind in BODY_TYPES and not name and part.get_content_disposition() != "attachment":
        yield from _body(part)
    elif not _NO_CONTENT.fullmatch(kind) and not _is_filler(part, name):
        yield _attachment(part, name)


def is_cut_off(message: Message) -> bool:
    return any(isinstance(defect, CloseBoundaryNotFoundDefect) for defect in message.defects)


def _refusal(part: Message, name: str) -> Unread | None:
    kind = part.get_content_type().replace("/x-", "/")
    if kind == "multipart/encrypted":
        return Unread(_ENCRYPTED.format("PGP"))
    if kind == "application/pkcs7-mime" or name.lower() == "smime.p7m":
        return Unread(_WRAPPED if _is_only_signed(part) else _ENCRYPTED.format("S/MIME"))
    if kind == "application/microsoft-rpmsg-message" or name.lower().endswith(".rpmsg"):
        return Unread(_ENCRYPTED.format("Microsoft's rights management"))
    if kind in ("application/ms-tnef", "application/vnd.ms-tnef") or name.lower() == "winmail.dat":
        return Unread(_TNEF, name)
    is_detached = "x-apple-content-length" in part and not content_of(part).strip()
    if is_detached or kind in ("message/external-body", "text/moz-deleted"):
        return Unread(_LEFT_OUT, name or "an attachment")
    return None


def _is_only_signed(part: Message) -> bool:
    """Outlook's files do not say so, but the content begins with the identifier of signed data."""
    return bytes.fromhex("06092a864886f70d010702") in content_of(part)[:32]


def _is_filler(part: Message, name: str) -> bool:
    """Exchange makes a file of the text between two attachments, even if there is none."""
    if not _FILLER_NAME.fullmatch(name) or part.get_content_type() not in BODY_TYPES:
        return False
    return all(isinstance(piece, str) and not piece.strip() for piece in _body(part))


def _children(part: Message) -> list[Message]:
    return cast(list[Message], part.get_payload())


def _pieces_within(part: Message) -> Iterator[Piece]:
    groups = [list(pieces_of(child)) for child in _children(part)]
    pieces = (piece for group in groups for piece in group)
    if part.get_content_subtype() != "alternative":
        yield from pieces
        return
    texts = ["\n\n".join(p for p in group if isinstance(p, str)).strip() for group in groups]
    # The last is the one that the recipient saw, but it must not hide whose words are whose.
    yield max(reversed(texts), key=lambda text: (bool(text), marks_quotes(text)), default="")
    yield from (piece for piece in pieces if not isinstance(piece, str))


def _body(part: Message) -> Iterator[Piece]:
    try:
        text, encrypted = _PGP_MESSAGE.subn("", words_of(part))
    except SourceError as error:
        yield Unread(str(error), "its text")
        return
    if encrypted:
        yield Unread(_ENCRYPTED.format("PGP"))
    for packed in _UUENCODED.finditer(text):
        attached = message_from_string(f"Content-Transfer-Encoding: uuencode\n\n{packed.group()}")
        yield _attachment(attached, packed[1])
    yield _UUENCODED.sub("", text)


def _attachment(part: Message, name: str) -> Member | Unread:
    name = _plain_name(name) or "attachment"
    if not _SUFFIX.search(name):
        name += _TYPES.guess_extension(part.get_content_type()) or ""
    is_shown = "content-id" in part and part.get_content_disposition() != "attachment"
    if is_shown and part.get_content_maintype() == "image":
        return Unread(_PICTURE, name, is_loss=False)
    return Member(name, partial(_opened, part, name))


def _opened(part: Message, name: str) -> IO[bytes]:
    """Only the mail knows the character set of a text file."""
    data, charset = content_of(part), part.get_content_charset()
    if charset and name.lower().endswith(_TEXT_SUFFIXES):
        data = decode(data, charset=charset).encode("utf-8-sig")
    return io.BytesIO(data)


def _attached_mail(part: Message, name: str) -> Member:
    (mail,) = _children(part)
    name = _plain_name(name or header(mail, "subject"))[:100] or "message"
    name = re.sub(r"(?i)\.(?:eml|msg)$", "", name)
    return Member(f"{name}.eml", partial(_written, part), suffix=".eml")


def _written(part: Message) -> IO[bytes]:
    file = io.BytesIO()
    BytesGenerator(file, mangle_from_=False, maxheaderlen=0).flatten(_children(part)[0])
    is_encoded = header(part, "content-transfer-encoding").lower() == "base64"
    return io.BytesIO(base64.b64decode(file.getvalue()) if is_encoded else file.getvalue())


def _plain_name(name: str) -> str:
    """It is neither a path nor the name of a hidden file."""
    return re.sub(r"[/\\]", "-", name).lstrip(".~ ")
