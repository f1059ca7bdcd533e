"""A file's pages as one document, with those named that OCR read and those that went unread."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from hashlib import sha256
from itertools import groupby

from kg.errors import SourceError
from kg.records import Document
from kg.sources.options import MAX_DOCUMENT_CHARACTERS, Content, Costly, Unread
from kg.sources.pages.layout import with_sentences_whole, without_running_lines
from kg.sources.pages.lines import Page
from kg.sources.pages.paragraphs import joined
from kg.sources.pages.tesseract import find_tesseract
from kg.version import VERSION

_PAGES, _ENGINE, _CHECKSUM = "ocr_pages", "ocr_engine", "ocr_sha256"


def document_of(
    data: bytes, pages: Callable[[], Iterable[Page]], fields: dict[str, list[str]]
) -> Costly:
    """The `pages` of a file's `data` are read unless the store has what OCR made of that data."""
    checksum = sha256(data).hexdigest()

    def parts(stored: Document | None) -> Iterator[Content | Unread]:
        if stored and _is_current(stored, checksum):
            known = {name: stored.fields[name] for name in (_PAGES, _ENGINE, _CHECKSUM)}
            yield Content(text=stored.text, page_starts=stored.page_starts, fields=fields | known)
        else:
            yield from _parts(_within_limit(pages()), fields, checksum)

    return Costly(parts)


def _engine() -> list[str]:
    tesseract = find_tesseract()
    return [f"{tesseract.name}, kg {VERSION}"] if tesseract else []


def _is_current(stored: Document, checksum: str) -> bool:
    """Where Tesseract is missing, what it once read is better than nothing."""
    return stored.fields.get(_CHECKSUM) == [checksum] and _engine() in ([], stored.fields[_ENGINE])


def _within_limit(pages: Iterable[Page]) -> list[Page]:
    kept, characters = [], 0
    for page in pages:
        kept.append(page)
        characters += page.characters
        if characters > MAX_DOCUMENT_CHARACTERS:
            raise SourceError(f"it has over {MAX_DOCUMENT_CHARACTERS:,} characters; split it")
    return kept


def _parts(
    pages: list[Page], fields: dict[str, list[str]], checksum: str
) -> Iterator[Content | Unread]:
    unread = defaultdict(list)
    for number, page in enumerate(pages, 1):
        if page.unread:
            unread[page.unread].append(number)
    text, starts = joined(with_sentences_whole(without_running_lines(pages)))
    if text:
        is_complete = not any(why.is_loss for why in unread)
        fields = fields | _ocr_fields(pages, checksum if is_complete else "")
        yield Content(text=text, page_starts=starts, fields=fields)
    elif not unread:
        yield Unread("it is blank", is_loss=False)
    # A file with nothing in it is named whole, so that it fails if the user asked for it by name.
    is_empty = not text and not any(why.is_loss for why in unread)
    for why, numbers in unread.items():
        is_whole = is_empty or (not text and len(pages) == 1)
        label = "pages" if len(numbers) > 1 else "page"
        yield why if is_whole else replace(why, part=f"{label} {_ranges(numbers)}")


def _ocr_fields(pages: list[Page], checksum: str) -> dict[str, list[str]]:
    fields = {}
    if numbers := [
        number for number, page in enumerate(pages, 1) if page.is_ocr or page.has_ocr_layer
    ]:
        fields[_PAGES] = [_ranges(numbers)]
    if any(page.is_ocr for page in pages):
        fields |= {_ENGINE: _engine()} | ({_CHECKSUM: [checksum]} if checksum else {})
    return fields


def _ranges(numbers: list[int]) -> str:
    """As in "2-4, 7"."""
    runs = (list(run) for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]))
    return ", ".join(f"{run[0][1]}-{run[-1][1]}" if run[1:] else str(run[0][1]) for run in runs)
