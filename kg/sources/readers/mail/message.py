"""One mail as a document, with its attachments."""

import codecs
import io
import re
from collections.abc import Iterator
from dataclasses import replace
from email import message_from_bytes
from email.message import Message
from typing import IO

from kg.sources.options import Content, Member, NoDocumentError, Part, ReadOptions, Unread
from kg.sources.readers.mail.headers import Party, day_sent, header, parties
from kg.sources.readers.mail.mbox import has_several_messages, read_mbox
from kg.sources.readers.mail.parts import is_cut_off, pieces_of
from kg.sources.text import decode, read_whole

_ROLES = ("from", "to", "cc", "bcc")
_USUAL_HEADERS = (*_ROLES, "subject", "date", "content-type", "message-id", "received")
_ADDRESS = re.compile(r"\s?[<(\[]?[^\s@]{1,64}@\S+")


def read_eml(file: IO[bytes], options: ReadOptions) -> Iterator[Part]:
    data = read_whole(file)
    if has_several_messages(data):  # The later ones would be lost, or pass for the first's words.
        return read_mbox(io.BytesIO(data), options)
    return parts_of(_parsed(data), options)


def read_emlx(file: IO[bytes], options: ReadOptions) -> Iterator[Part]:
    """Apple Mail writes the mail's length, the mail, and then its own notes."""
    length, _, rest = read_whole(file).partition(b"\n")
    if not length.strip().isdigit():
        raise NoDocumentError("it is no file of Apple Mail, as its first line is no number")
    return parts_of(_parsed(rest[: int(length)]), options)


def _parsed(data: bytes) -> Message:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        data = decode(data).encode()
    message = message_from_bytes(data.removeprefix(codecs.BOM_UTF8).lstrip())
    if not any(name in message for name in _USUAL_HEADERS):
        raise NoDocumentError("it is no mail, as it does not begin with headers such as From:")
    return message


def parts_of(message: Message, options: ReadOptions) -> Iterator[Part]:
    pieces = list(pieces_of(message))
    bodies = (piece.rstrip().lstrip("\n") for piece in pieces if isinstance(piece, str))
    body = "\n\n".join(filter(None, bodies))
    people = {role: parties(message, role) for role in _ROLES}
    fields = {role: list(map(str, people[role])) for role in _ROLES if people[role]}
    subject, day = header(message, "subject"), day_sent(message, options)
    # A mail that has no words still tells who sent what. One whose words are locked would mislead.
    if body or not any(isinstance(p, Unread) and p.is_loss and not p.part for p in pieces):
        text = f"{_heading(people['from'], people['to'], day, subject)}\n\n{body}".strip()
        yield Content(text=text, title=subject, date=day, fields=fields)
    sender = {"from": fields["from"]} if "from" in fields else {}
    for piece in pieces:
        if isinstance(piece, Member):
            yield replace(piece, date=day, fields=sender)
        elif not isinstance(piece, str):
            yield piece
    if is_cut_off(message):
        yield Unread("it breaks off before its end, so words or attachments may be missing")


def _heading(senders: list[Party], recipients: list[Party], day: str | None, subject: str) -> str:
    """What extraction needs in order to tell who "I" and "you" are.

    The text is published, and the columns are not. So the only address here is that of a sender
    who has no other name.
    """
    if not senders:
        return ""
    lines = ["From: " + "; ".join(_name(one) or one.address or one.name for one in senders)]
    if len(recipients) == 1 and _name(recipients[0]):
        lines.append(f"To: {_name(recipients[0])}")
    if day:
        lines.append(f"Date: {day}")
    return "\n".join([*lines, f"Subject: {subject}".strip()])


def _name(party: Party) -> str:
    return _ADDRESS.sub("", party.name).strip()
