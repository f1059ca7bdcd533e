"""Outlook's .msg files, which are read as the mail that they stand for."""

import io
from collections.abc import Iterator
from email import message_from_bytes
from email.encoders import encode_base64
from email.message import Message
from email.parser import HeaderParser
from email.utils import format_datetime, quote
from typing import IO

from kg.errors import SourceError
from kg.sources.options import MAX_NESTING, Part, ReadOptions
from kg.sources.readers.mail.message import parts_of, read_eml
from kg.sources.readers.mail.properties import Properties, Tag, properties_of
from kg.sources.text import read_whole

_COMPOUND_FILE = bytes.fromhex("d0cf11e0a1b11ae1")
_ROLES = {1: "To", 2: "Cc", 3: "Bcc"}
# Whoever a mail was sent for is its author, and not the assistant who sent it.
_AUTHORS = (
    (Tag.AUTHOR_NAME, Tag.AUTHOR_SMTP_ADDRESS, Tag.AUTHOR_ADDRESS),
    (Tag.SENDER_NAME, Tag.SENDER_SMTP_ADDRESS, Tag.SENDER_ADDRESS),
)
_SHOWN_IN_HTML = 0x4


def read_msg(file: IO[bytes], options: ReadOptions) -> Iterator[Part]:
    data = read_whole(file)
    if not data.startswith(_COMPOUND_FILE):  # Other programs give ordinary mail this suffix.
        return read_eml(io.BytesIO(data), options)
    return parts_of(_mail(properties_of(data), 0), options)


def _mail(item: Properties, depth: int) -> Message:
    if depth > MAX_NESTING:
        raise SourceError(f"it has mail packed inside more than {MAX_NESTING} others")
    mail = _container("multipart/mixed")
    for name, value in _headers(item):
        if value:  # As the parser of mail keeps bytes that are not ASCII.
            mail[name] = " ".join(value.split()).encode().decode("ascii", "surrogateescape")
    attachments = [_attachment(one, depth) for one in item.attachments()]
    is_signed = any(one.get_content_type() == "multipart/signed" for one in attachments)
    for part in attachments if is_signed else [_body(item), *attachments]:
        mail.attach(part)
    return mail


def _headers(item: Properties) -> Iterator[tuple[str, str]]:
    yield "Subject", item.text(Tag.SUBJECT)
    # Only the headers with which it travelled have the sender's time zone.
    travelled = HeaderParser().parsestr(item.text(Tag.TRANSPORT_HEADERS).lstrip())
    yield "Date", str(travelled.get("Date", ""))
    if moment := item.time(Tag.SUBMIT_TIME) or item.time(Tag.DELIVERY_TIME):
        yield "Date", format_datetime(moment)
    yield "From", _party(item, *_AUTHORS[0]) or _party(item, *_AUTHORS[1])
    for recipient in item.recipients():
        role = _ROLES.get(recipient.number(Tag.RECIPIENT_TYPE) & 0xF, "To")
        yield role, _party(recipient, Tag.DISPLAY_NAME, Tag.SMTP_ADDRESS, Tag.ADDRESS)


def _party(item: Properties, name_tag: Tag, *address_tags: Tag) -> str:
    """Exchange's own addresses, such as "/O=NORVIK/CN=IMARR", are left out."""
    name = item.text(name_tag)
    address = next((one for one in map(item.text, address_tags) if "@" in one), "")
    return f'"{quote(name)}" <{address}>' if address else name


def _body(item: Properties) -> Message:
    versions = []
    if text := item.text(Tag.BODY).strip():
        versions.append(_part("text/plain; charset=utf-8", text.encode()))
    if html := item.html():
        versions.append(_part("text/html; charset=utf-8", html.encode()))
    if not versions and (rtf := item.rtf()):
        versions.append(_part("text/rtf", rtf))
    return _container("multipart/alternative", *versions)


def _attachment(item: Properties, depth: int) -> Message:
    if attached := item.attached_item():
        return _container("message/rfc822", _mail(attached, depth + 1))
    kind, data = item.text(Tag.MIME_TYPE).lower(), item.data(Tag.ATTACHED_DATA)
    if data and kind == "multipart/signed":  # It is the whole mail, as it was signed.
        return message_from_bytes(data)
    if data is None:
        part = _container("message/external-body", Message())
    else:
        is_file = kind.isascii() and "/" in kind and not kind.startswith(("multipart", "message"))
        part = _part(kind if is_file else "application/octet-stream", data)
    name = item.text(Tag.LONG_FILE_NAME) or item.text(Tag.FILE_NAME) or item.text(Tag.DISPLAY_NAME)
    is_shown = item.number(Tag.ATTACHMENT_FLAGS) & _SHOWN_IN_HTML or item.number(Tag.IS_HIDDEN) & 1
    disposition = "inline" if is_shown else "attachment"
    part.add_header("Content-Disposition", disposition, filename=("utf-8", "", name))
    if is_shown:
        part["Content-ID"] = "<shown>"
    return part


def _container(kind: str, *parts: Message) -> Message:
    container = Message()
    container["Content-Type"] = kind
    container.set_payload(list(parts))
    return container


def _part(kind: str, data: bytes) -> Message:
    part = Message()
    part["Content-Type"] = kind
    part.set_payload(data)
    encode_base64(part)
    return part
