"""Read one file as documents, with the files that it holds."""

import gzip
import io
import tarfile
import zipfile
import zlib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import PurePosixPath
from typing import IO, Any, cast

from kg.credentials import public_fields
from kg.errors import SourceError, UsageError
from kg.records import Document, digest, places_of
from kg.sources.dates import read_date
from kg.sources.folders import hidden_step, printable
from kg.sources.formats import (
    HOLDER_SUFFIXES,
    LOOK_BYTES,
    MAIL_SUFFIXES,
    READERS,
    has_no_suffix,
    suffix_by_look,
    suffix_of,
)
from kg.sources.found import Failure, Found, Item, Skipped
from kg.sources.identity import STREAM, default_collection
from kg.sources.language import is_foreign
from kg.sources.options import (
    MAX_DOCUMENT_CHARACTERS,
    MAX_NESTING,
    BadRow,
    Content,
    Costly,
    Member,
    NoDocumentError,
    Part,
    ReadOptions,
    Unread,
)
from kg.sources.readers.mail.unnamed import mail_suffix_by_look
from kg.sources.unpacking import Allowance, ExhaustedError

_UNPACKING_ERRORS = (EOFError, zlib.error, gzip.BadGzipFile, zipfile.BadZipFile, tarfile.ReadError)
_HIDDEN = "it is a hidden folder; to read it, unpack it and name it"


@dataclass(frozen=True)
class Input:
    """`place` is for messages, `name` for ids, and `origin` is relative to the store."""

    place: str
    name: str
    origin: str
    # How many files it is inside, and what those say of it.
    depth: int = 0
    date: str | None = None
    fields: dict[str, list[str]] = field(default_factory=dict)

    def failure(self, reason: str, part: str = "") -> Failure:
        return Failure(self.place_of(part), reason, self.origin)

    def place_of(self, part: str) -> str:
        return f"{self.place}, {part}" if part else self.place

    def holding(self, member: Member, path: str) -> "Input":
        """A file inside it is placed as if this one were a folder."""
        return Input(
            f"{self.place}/{path}",
            f"{self.name}/{path}",
            STREAM if self.origin == STREAM else f"{self.origin}/{path}",
            self.depth + 1,
            member.date or self.date,
            self.fields | member.fields,
        )


@dataclass
class _Seen:
    """The members of one file so far."""

    paths: Counter[str] = field(default_factory=Counter)
    hidden_folders: set[str] = field(default_factory=set)

    def unread_folders(self) -> list[str]:
        """A Maildir's folder is read, though the files of its mail program are left hidden."""
        return sorted(self.hidden_folders.difference(*map(places_of, self.paths)))


class FileReader:
    def __init__(self, options: ReadOptions) -> None:
        self._options = options
        # Of all files that were read, also those inside others.
        self.origins: set[str] = set()
        # Of those among them that hold other files, and of those that proved to be no documents.
        self.holders: set[str] = set()
        self.unreadable: set[str] = set()
        # The store's document with a key, if there is one.
        self.stored: Callable[[str], Document | None] = lambda key: None
        self._metadata = dict(options.metadata or {})
        self._title = self._metadata.pop("title", "")
        try:
            day = self._metadata.pop("date", None)
            self._date = read_date(day, options.date_order) if day else None
        except SourceError as error:
            raise UsageError(f"--set date: {error}.") from None

    def read(self, file: IO[bytes], given: Input, suffix: str, size: int) -> Iterator[Found]:
        """Without a `suffix`, its first bytes tell the format."""
        try:
            yield from self._read(file, given, suffix, Allowance(size))
        except ExhaustedError as error:
            yield given.failure(str(error))

    def documents(self, parts: Iterable[Part], given: Input) -> Iterator[Found]:
        return self._parts(parts, given, Allowance(0))

    def _read(
        self, file: IO[bytes], given: Input, suffix: str, allowance: Allowance
    ) -> Iterator[Found]:
        self.origins.add(given.origin)
        try:
            stream: Any = file if hasattr(file, "peek") else io.BufferedReader(cast(Any, file))
            if stream.peek(2)[:2] == b"\x1f\x8b":
                stream = io.BufferedReader(gzip.GzipFile(fileobj=stream))
                stream = allowance.metered(stream) if given.depth else stream
            if given.origin == STREAM and not stream.peek(1):
                return
            suffix = suffix or suffix_by_look(stream.peek(LOOK_BYTES), self._options)
            if suffix in HOLDER_SUFFIXES:
                self.holders.add(given.origin)
            if suffix in MAIL_SUFFIXES:  # A mail has its own sender and date, or none.
                given = replace(given, date=None, fields={})
            reader = READERS.get(suffix)
            if not reader:
                raise SourceError(f"{suffix} is no format that kg reads ({', '.join(READERS)})")
            yield from self._parts(reader(stream, self._options), given, allowance)
        except NoDocumentError as error:
            self.unreadable.add(given.origin)
            yield Skipped(given.place, str(error), given.origin)
        except SourceError as error:
            yield given.failure(str(error))
        except _UNPACKING_ERRORS as error:
            yield given.failure(_damaged(error))
        except OSError as error:
            yield given.failure((error.strerror or str(error)).lower())
        except Exception as error:  # Whatever a file does to its parser costs only that file.
            yield given.failure(f"it could not be read ({type(error).__name__}: {error})")

    def _parts(self, parts: Iterable[Part], given: Input, allowance: Allowance) -> Iterator[Found]:
        seen = _Seen()
        for part in parts:
            if isinstance(part, Member):
                yield from self._member(part, given, seen, allowance)
            elif isinstance(part, Costly):
                key = self._document(Content(text=""), given).key
                yield from self._parts(part.parts(self.stored(key)), given, allowance)
            elif not isinstance(part, Unread):
                yield self._document_of(part, given)
            elif part.is_loss:
                yield given.failure(part.reason, part.part)
            else:
                yield Skipped(given.place_of(part.part), part.reason, given.origin, part.part)
        for folder in seen.unread_folders():
            yield Skipped(f"{given.place}/{folder}", _HIDDEN, given.origin)

    def _member(
        self, member: Member, holder: Input, seen: _Seen, allowance: Allowance
    ) -> Iterator[Found]:
        steps = printable(member.name).replace("\\", "/").split("/")
        steps = [step for step in steps if step not in ("", ".", "..")] or ["unnamed"]
        if (hidden := hidden_step(steps)) is not None:
            if steps[hidden].startswith(".") and steps[hidden + 1 :]:
                seen.hidden_folders.add("/".join(steps[: hidden + 1]))
            return
        given = holder.holding(member, _numbered("/".join(steps), seen.paths))
        suffix = member.suffix or suffix_of(steps[-1])
        if suffix not in READERS and not has_no_suffix(steps[-1]):
            yield Skipped(given.place, origin=given.origin)
        elif given.depth > MAX_NESTING:
            yield given.failure(f"it is packed inside more than {MAX_NESTING} files; unpack it")
        else:
            yield from self._opened(member, given, suffix, allowance)

    def _opened(
        self, member: Member, given: Input, suffix: str, allowance: Allowance
    ) -> Iterator[Found]:
        try:
            file = member.open()
        except SourceError as error:
            yield given.failure(str(error))
            return
        with file:
            stream: Any = allowance.metered(file)
            try:
                if suffix not in READERS:
                    suffix = mail_suffix_by_look(stream.peek(LOOK_BYTES))
            except _UNPACKING_ERRORS as error:
                yield given.failure(_damaged(error))
                return
            if suffix:
                yield from self._read(stream, given, suffix, allowance)
            else:
                yield Skipped(given.place, origin=given.origin)

    def _document_of(self, content: Content | BadRow, given: Input) -> Item | Failure:
        part = f"row {content.row}" if content.row else ""
        if isinstance(content, BadRow):
            return given.failure(content.reason, part)
        if len(content.text) + len(content.title) > MAX_DOCUMENT_CHARACTERS:
            reason = f"it has more than {MAX_DOCUMENT_CHARACTERS:,} characters; split it"
            return given.failure(reason, part)
        if is_foreign(content.text):
            return given.failure("it is not in English; translate it first", part)
        return Item(self._document(content, given), given.place_of(part))

    def _document(self, content: Content, given: Input) -> Document:
        if given.origin == STREAM:  # Nothing but its words tells one piped text from the next.
            made_id = digest(content.title, content.text)[:10]
        else:
            made_id = f"{given.name}:{content.row}" if content.row else given.name
        fields = given.fields | content.fields
        own = {name.lower() for name in fields}
        defaults = {
            name: [value] for name, value in self._metadata.items() if name.lower() not in own
        }
        return Document(
            collection=self._options.collection
            or default_collection(given.origin, is_row=bool(content.row)),
            id=content.id or made_id,
            text=content.text,
            title=content.title or self._title,
            date=content.date or given.date or self._date,
            fields=public_fields(defaults | fields),
            page_starts=content.page_starts,
            origin=given.origin,
        )


def _damaged(error: Exception) -> str:
    return f"the compressed file is damaged ({error})"


def _numbered(path: str, paths: Counter[str]) -> str:
    """A mail may have two attachments of one name, and an archive two files."""
    paths[path] += 1
    if paths[path] == 1:
        return path
    plain = PurePosixPath(path)
    return _numbered(str(plain.with_stem(f"{plain.stem} ({paths[path]})")), paths)
