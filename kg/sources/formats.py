"""Which reader takes which file."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path, PurePath
from typing import IO

from kg.errors import SourceError
from kg.registry import Registry
from kg.sources.options import Part, ReadOptions
from kg.sources.readers.archives import read_tar, read_zip
from kg.sources.readers.csv import looks_like_table, read_csv
from kg.sources.readers.epub import read_epub
from kg.sources.readers.feeds import is_feed, read_feed, read_xml
from kg.sources.readers.html import read_html
from kg.sources.readers.images import IMAGE_MAGICS, IMAGE_SUFFIXES, read_image
from kg.sources.readers.json import read_json, read_json_lines
from kg.sources.readers.mail.mbox import MESSAGE_NAME, read_mbox
from kg.sources.readers.mail.message import read_eml, read_emlx
from kg.sources.readers.mail.outlook import read_msg
from kg.sources.readers.mail.unnamed import mail_suffix_by_look, mail_suffix_by_name
from kg.sources.readers.markdown import read_markdown
from kg.sources.readers.office import read_misnamed, read_office
from kg.sources.readers.parquet import MAGIC as PARQUET_MAGIC
from kg.sources.readers.parquet import read_parquet
from kg.sources.readers.pdf import read_pdf
from kg.sources.readers.plain import read_text
from kg.sources.readers.subtitles import looks_like_subtitles, read_subtitles
from kg.sources.readers.workbooks import read_workbook
from kg.sources.text import decode

FormatReader = Callable[[IO[bytes], ReadOptions], Iterator[Part]]

_BUILT_IN: dict[str, FormatReader] = {
    ".txt": read_text,
    ".text": read_text,
    ".md": read_markdown,
    ".markdown": read_markdown,
    ".html": read_html,
    ".htm": read_html,
    ".xhtml": read_html,
    ".epub": read_epub,
    ".rss": read_feed,
    ".atom": read_feed,
    ".xml": read_xml,
    ".json": read_json,
    ".jsonl": read_json_lines,
    ".ndjson": read_json_lines,
    ".csv": read_csv,
    ".tsv": read_csv,
    ".docx": read_office,
    ".docm": read_office,
    ".doc": read_misnamed,
    ".odt": read_office,
    ".rtf": read_office,
    ".pptx": read_office,
    ".pptm": read_office,
    ".ppsx": read_office,
    ".ppt": read_misnamed,
    ".xlsx": read_workbook,
    ".xls": read_workbook,
    ".parquet": read_parquet,
    ".srt": read_subtitles,
    ".vtt": read_subtitles,
    ".pdf": read_pdf,
    **dict.fromkeys(IMAGE_SUFFIXES, read_image),
    ".eml": read_eml,
    ".emlx": read_emlx,
    ".mbox": read_mbox,
    ".msg": read_msg,
    ".zip": read_zip,
    ".tar": read_tar,
    ".tgz": read_tar,
}
READERS = Registry("kg.readers", _BUILT_IN, SourceError)
MAIL_SUFFIXES = (".eml", ".emlx", ".mbox", ".msg")
# Files that are to their members as a folder is to its files.
HOLDER_SUFFIXES = (".zip", ".tar", ".tgz", *MAIL_SUFFIXES)
LOOK_BYTES = 4096


def register_reader(suffix: str, reader: FormatReader) -> None:
    """Read files with a suffix such as ".lrc" in this process. A package uses an entry point."""
    READERS.register("." + suffix.lower().removeprefix("."), reader)


def reader_suffixes() -> list[str]:
    """Of all formats that kg reads, such as ".pdf"."""
    return sorted(READERS)


def suffix_of(name: str) -> str:
    """The suffix that tells the format, also under a `.gz`."""
    path = PurePath(re.sub(r"\.gz$|(?<=\.tar)\.(?:bz2|xz)$", "", name.lower()))
    return path.suffix if path.suffix in _BUILT_IN else mail_suffix_by_name(path) or path.suffix


def has_no_suffix(name: str) -> bool:
    """Mail programs keep mail under such names as "Inbox" and "17."."""
    return "." not in name.rstrip(".")


def suffix_in_folder(file: Path) -> str:
    """Of the files without a suffix, only mail is told by its look: the rest may be anything."""
    suffix = suffix_of(file.name)
    if suffix not in READERS and has_no_suffix(file.name) and file.is_file():
        with suppress(OSError), file.open("rb") as stream:
            return mail_suffix_by_look(stream.read(LOOK_BYTES))
    return suffix


def is_from_file(origin: str, file: str) -> bool:
    """Whether an origin is that file's, or that of a file inside it."""
    if not origin.startswith(f"{file}/"):
        return origin == file
    return suffix_of(file) in HOLDER_SUFFIXES or bool(MESSAGE_NAME.match(origin, len(file) + 1))


def suffix_by_look(start: bytes, options: ReadOptions) -> str:
    """The format of input that has no name, such as standard input."""
    if suffix := mail_suffix_by_look(start):
        return suffix
    opening = start.removeprefix(b"\xef\xbb\xbf").lstrip().lower()
    if opening.startswith(b"%pdf-"):
        return ".pdf"
    if opening.startswith(b"{\\rtf"):
        return ".rtf"
    if start.startswith(IMAGE_MAGICS):
        return ".png"  # One reader takes all images.
    if re.match(rb"\[\s*\{", opening):
        return ".json"
    if opening.startswith(b"{"):
        return ".jsonl"
    if opening.startswith((b"<!doctype html", b"<html")):
        return ".html"
    if is_feed(start):
        return ".rss"
    if start.startswith(PARQUET_MAGIC + b"\x15"):
        return ".parquet"
    text = decode(start[: len(start) // 2 * 2])  # It may be UTF-16.
    if looks_like_subtitles(text):
        return ".vtt"
    return ".csv" if looks_like_table(text, options) else ".txt"
