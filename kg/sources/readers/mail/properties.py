"""The properties of an item in an Outlook file, as Microsoft's MS-OXMSG lays them out."""

import io
import struct
from datetime import UTC, datetime, timedelta
from enum import IntEnum
from typing import Any

from kg.errors import SourceError
from kg.sources.options import NoDocumentError
from kg.sources.text import decode

_TABLE = "__properties_version1.0"
# How many bytes stand before the table's rows: in the file's mail, an attached one, or a part.
_OF_FILE, _OF_ATTACHED, _OF_PART = 32, 24, 8
_UNICODE, _BYTE_TEXT, _BINARY, _OBJECT = 0x1F, 0x1E, 0x102, 0x0D
_EMBEDDED_MESSAGE = 5
_EPOCH = datetime(1601, 1, 1, tzinfo=UTC)
# The code pages whose names are not "cp" and their number.
_CHARSETS = {28590 + n: f"iso-8859-{n}" for n in range(1, 16)} | {
    932: "shift_jis",
    936: "gbk",
    949: "euc-kr",
    950: "big5",
    20127: "us-ascii",
    20866: "koi8-r",
    21866: "koi8-u",
    50220: "iso-2022-jp",
    51932: "euc-jp",
    51949: "euc-kr",
    54936: "gb18030",
    65001: "utf-8",
}


class Tag(IntEnum):
    SUBJECT = 0x0037
    SUBMIT_TIME = 0x0039
    AUTHOR_NAME = 0x0042
    AUTHOR_ADDRESS = 0x0065
    TRANSPORT_HEADERS = 0x007D
    RECIPIENT_TYPE = 0x0C15
    SENDER_NAME = 0x0C1A
    SENDER_ADDRESS = 0x0C1F
    DELIVERY_TIME = 0x0E06
    BODY = 0x1000
    COMPRESSED_RTF = 0x1009
    HTML = 0x1013
    DISPLAY_NAME = 0x3001
    ADDRESS = 0x3003
    ATTACHED_DATA = 0x3701
    FILE_NAME = 0x3704
    ATTACHMENT_METHOD = 0x3705
    LONG_FILE_NAME = 0x3707
    MIME_TYPE = 0x370E
    ATTACHMENT_FLAGS = 0x3714
    SMTP_ADDRESS = 0x39FE
    INTERNET_CODE_PAGE = 0x3FDE
    CODE_PAGE = 0x3FFD
    SENDER_SMTP_ADDRESS = 0x5D01
    AUTHOR_SMTP_ADDRESS = 0x5D02
    IS_HIDDEN = 0x7FFE


class Properties:
    """Of a mail, a recipient or an attachment. One that is missing is empty or 0."""

    def __init__(self, file: Any, folder: Any, path: str, start: int, charset: str | None) -> None:
        self._file, self._path = file, path
        self._entries = {entry.name.lower(): entry for entry in folder.kids}
        rows = (self._stream(_TABLE) or b"")[start:]
        whole = rows[: len(rows) - len(rows) % 16]
        self._numbers: dict[int, int] = dict(struct.iter_unpack("<2xH4xQ", whole))
        self._charset = self._code_page(Tag.CODE_PAGE) or charset

    def number(self, tag: Tag) -> int:
        return self._numbers.get(tag, 0) & 0xFFFFFFFF

    def time(self, tag: Tag) -> datetime | None:
        ticks = self._numbers.get(tag, 0)
        return _EPOCH + timedelta(microseconds=ticks // 10) if 0 < ticks < 2**61 else None

    def data(self, tag: Tag) -> bytes | None:
        return self._stream(_name(tag, _BINARY))

    def text(self, tag: Tag) -> str:
        if data := self._stream(_name(tag, _UNICODE)):
            return data.decode("utf-16-le", "replace").replace("\0", "")
        data = self._stream(_name(tag, _BYTE_TEXT)) or b""
        return decode(data.rstrip(b"\0"), charset=self._charset)

    def html(self) -> str:
        data = (self.data(Tag.HTML) or b"").rstrip(b"\0")
        charset = self._code_page(Tag.INTERNET_CODE_PAGE)
        return decode(data, is_html=True, charset=charset) or self.text(Tag.HTML)

    def rtf(self) -> bytes:
        from compressed_rtf import decompress

        data = self.data(Tag.COMPRESSED_RTF)
        try:
            return bytes(decompress(data)).rstrip(b"\0") if data else b""
        except Exception as error:  # The library raises nothing more specific.
            raise SourceError(f"its text is damaged ({error})") from None

    def recipients(self) -> list["Properties"]:
        return self._parts("__recip_version1.0_")

    def attachments(self) -> list["Properties"]:
        return self._parts("__attach_version1.0_")

    def attached_item(self) -> "Properties | None":
        name = _name(Tag.ATTACHED_DATA, _OBJECT)
        is_mail = name in self._entries and self.number(Tag.ATTACHMENT_METHOD) == _EMBEDDED_MESSAGE
        return self._within(name, _OF_ATTACHED) if is_mail else None

    def _parts(self, prefix: str) -> list["Properties"]:
        names = sorted(name for name in self._entries if name.startswith(prefix))
        return [self._within(name, _OF_PART) for name in names]

    def _within(self, name: str, start: int) -> "Properties":
        path = f"{self._path}{name}/"
        return Properties(self._file, self._entries[name], path, start, self._charset)

    def _code_page(self, tag: Tag) -> str | None:
        number = self.number(tag)
        return _CHARSETS.get(number, f"cp{number}") if number else None

    def _stream(self, name: str) -> bytes | None:
        if name not in self._entries:
            return None
        try:
            return bytes(self._file.openstream(self._path + name).read())
        except OSError as error:
            raise _damaged(error) from None


def properties_of(data: bytes) -> Properties:
    import olefile

    try:
        # By default the library passes over damage, and gives what it has of a stream.
        file = olefile.OleFileIO(io.BytesIO(data), raise_defects=olefile.DEFECT_INCORRECT)
    except (OSError, ValueError) as error:
        raise _damaged(error) from None
    if not file.exists(_TABLE):
        raise NoDocumentError("it is a file of Microsoft Office, but no Outlook message")
    return Properties(file, file.root, "", _OF_FILE, None)


def _name(tag: Tag, kind: int) -> str:
    return f"__substg1.0_{tag:04x}{kind:04x}"


def _damaged(error: Exception) -> SourceError:
    return SourceError(f"the Outlook file is damaged ({error})")
