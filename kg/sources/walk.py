"""Go through the user's sources, and give each document its collection and its id."""

import gzip
import io
import os
import sys
import zlib
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from typing import IO, Any, NamedTuple, cast

from kg.credentials import public_fields, public_url
from kg.errors import SourceError, UsageError
from kg.records import Document, digest, places_of
from kg.sources.dates import read_date
from kg.sources.formats import READERS, suffix_by_look, suffix_of
from kg.sources.identity import STREAM, UPLOAD, default_collection, upload_origin
from kg.sources.language import is_foreign
from kg.sources.options import MAX_DOCUMENT_CHARACTERS, BadRow, Content, ReadOptions
from kg.sources.rows import contents_of_table
from kg.sources.web import fetch, is_url


@dataclass(frozen=True)
class Upload:
    """A file's content. Its `name` is only an id; the format is the name's, else `suffix`."""

    name: str
    content: bytes
    suffix: str = ""

    @property
    def origin(self) -> str:
        """As its failures have it."""
        return upload_origin(self.name)


# A path, a URL, "-" for standard input, content, or a row such as {"id": ..., "text": ...}.
Source = str | os.PathLike[str] | Upload | Mapping[str, Any]


class Item(NamedTuple):
    """A document, where it was read in the user's terms, and how much of the input that was."""

    document: Document
    place: str
    share_read: float | None


@dataclass(frozen=True)
class Failure:
    place: str
    reason: str
    origin: str

    def __str__(self) -> str:
        return f"{self.place}: {self.reason}"


@dataclass(frozen=True)
class Skipped:
    """A file in a folder that is of no format that we read."""

    place: str


class _Input(NamedTuple):
    """`place` is for messages, `name` for ids, and `origin` is relative to the store."""

    place: str
    name: str
    origin: str


class Sources:
    def __init__(self, sources: Iterable[Source], store: Path, options: ReadOptions) -> None:
        self.options = options
        self._sources = sources
        self._store = store.resolve()
        # The origin of each source that was given, and what the user called it.
        self.names: dict[str, str] = {}
        # By an upload's name: the place, id and key of each of its documents.
        self.uploaded: dict[str, list[tuple[str, str, str]]] = {}
        self._read_files: set[str] = set()
        self._faulty: set[str] = set()
        self._bytes_done = 0
        self._bytes_total: int | None = None
        self._metadata = dict(options.metadata or {})
        self._title = self._metadata.pop("title", "")
        try:
            day = self._metadata.pop("date", None)
            self._date = read_date(day, options.date_order) if day else None
        except SourceError as error:
            raise UsageError(f"--set date: {error}.") from None

    def includes(self, origin: str) -> bool:
        """Whether it is one of the sources, or is under one and not hidden."""
        if origin.startswith(UPLOAD):  # An upload is never a folder.
            return origin in self.names
        while origin not in self.names:
            origin, _, name = origin.rpartition("/")
            if not origin or name.startswith("."):
                return False
        return True

    def would_have_read(self, origin: str) -> bool:
        """Whether a document from there would have been found, were it still there."""
        return self.includes(origin) and self._faulty.isdisjoint(places_of(origin))

    def has_read(self, origin: str) -> bool:
        return origin in self._read_files and origin != STREAM

    def has_vanished(self, origin: str) -> bool:
        """Whether it is a path at which there is nothing now."""
        if origin in self._read_files or origin == STREAM or origin.startswith(UPLOAD):
            return False
        return not is_url(origin) and not os.path.lexists(self._path_of(origin))

    def name_of(self, origin: str) -> str:
        return self.names.get(origin) or os.path.relpath(self._path_of(origin))

    def _path_of(self, origin: str) -> str:
        return os.path.normpath(self._store / origin)

    def __iter__(self) -> Iterator[Item | Failure | Skipped]:
        for item in self._all():
            if isinstance(item, Failure):
                self._faulty.add(item.origin)
            yield item

    def _all(self) -> Iterator[Item | Failure | Skipped]:
        if isinstance(self._sources, list | tuple):
            self._bytes_total = self._measure(self._sources)
        numbered = enumerate(self._sources, 1)
        for are_rows, group in groupby(numbered, lambda pair: isinstance(pair[1], Mapping)):
            if are_rows:
                yield from self._rows(group)
            else:
                yield from (item for _, source in group for item in self._source(source))

    def _rows(self, rows: Iterable[tuple[int, Source]]) -> Iterator[Item | Failure]:
        given = _Input("input", "", STREAM)
        try:
            yield from self._items(contents_of_table(rows, self.options), given, None)
        except SourceError as error:
            yield Failure(given.place, str(error), given.origin)

    def _source(self, source: Source) -> Iterator[Item | Failure | Skipped]:
        if isinstance(source, Upload):
            yield from self._upload(source)
        elif is_url(source):
            yield from self._url(str(source))
        elif source == STREAM:
            given = _Input("standard input", "", STREAM)
            yield from self._read(cast(IO[bytes], sys.stdin.buffer), given, "")
        else:
            yield from self._path(Path(cast(str, source)))

    def _upload(self, upload: Upload) -> Iterator[Item | Failure]:
        given = _Input(upload.name or "upload", upload.name, upload.origin)
        suffix = suffix_of(upload.name) if suffix_of(upload.name) in READERS else upload.suffix
        found = self.uploaded.setdefault(upload.name, [])
        for item in self._read(io.BytesIO(upload.content), given, suffix):
            if isinstance(item, Item):
                found.append((item.place, item.document.id, item.document.key))
            yield item

    def _measure(self, sources: Iterable[Source]) -> int | None:
        if any(isinstance(s, Mapping | Upload) or not os.path.exists(s) for s in sources):
            return None
        paths = (Path(s) for s in sources if not isinstance(s, Mapping | Upload))
        files = (file for path in paths for file in self._files(path))
        return sum(f.stat().st_size for f in files if f.is_file() and suffix_of(f.name) in READERS)

    def _origin(self, path: Path) -> str:
        return _printable(Path(os.path.relpath(path, self._store)).as_posix())

    def _files(self, path: Path) -> Iterator[Path]:
        """A folder's files in a fixed order, without hidden ones and without any store."""
        if not path.is_dir():
            yield path
            return
        unreadable: list[OSError] = []
        for folder, folders, names in os.walk(path, onerror=unreadable.append):
            is_store = "generations" in folders and bool({"format", "writer.lock"} & set(names))
            folders[:] = [] if is_store else sorted(f for f in folders if not f.startswith("."))
            visible = [] if is_store else [n for n in names if not n.startswith((".", "~$"))]
            yield from (Path(folder, name) for name in sorted(visible))
        yield from (Path(error.filename) for error in unreadable)

    def _path(self, path: Path) -> Iterator[Item | Failure | Skipped]:
        root = path.resolve()
        self.names[self._origin(root)] = _printable(str(path))
        for file in self._files(path):
            below = file.relative_to(path)
            name = _printable(
                below.as_posix() if self.options.collection and below.name else file.name
            )
            given = _Input(_printable(str(file)), name, self._origin(root / below))
            suffix = suffix_of(file.name)
            if file != path and not file.is_dir() and (suffix not in READERS or not file.is_file()):
                yield Skipped(given.place)
                continue
            try:
                with file.open("rb") as stream:
                    yield from self._read(stream, given, suffix)
                    self._bytes_done += os.fstat(stream.fileno()).st_size
            except OSError as error:
                yield Failure(given.place, (error.strerror or str(error)).lower(), given.origin)

    def _url(self, url: str) -> Iterator[Item | Failure]:
        public = public_url(url).partition("#")[0]
        given = _Input(public, public, public)
        try:
            content, suffix = fetch(url)
        except SourceError as error:
            yield Failure(public, str(error), public)
            return
        for item in self._read(content, given, suffix):
            if isinstance(item, Item):
                item.document.fields.setdefault("url", [public])
            yield item

    def _read(self, raw: IO[bytes], given: _Input, suffix: str) -> Iterator[Item | Failure]:
        self._read_files.add(given.origin)
        if not self.includes(given.origin):
            self.names[given.origin] = given.place
        try:
            stream: Any = raw if hasattr(raw, "peek") else io.BufferedReader(cast(Any, raw))
            if stream.peek(2)[:2] == b"\x1f\x8b":
                stream = io.BufferedReader(gzip.GzipFile(fileobj=stream))
            if given.origin == STREAM and not stream.peek(1):
                return
            reader = READERS.get(suffix or suffix_by_look(stream.peek(200)))
            if not reader:
                raise SourceError(f"{suffix} is no format that kg reads ({', '.join(READERS)})")
            yield from self._items(reader(stream, self.options), given, raw)
        except SourceError as error:
            yield Failure(given.place, str(error), given.origin)
        except (EOFError, zlib.error, gzip.BadGzipFile) as error:
            yield Failure(given.place, f"the gzip file is damaged ({error})", given.origin)
        except OSError:
            raise
        except Exception as error:  # Whatever a file does to its parser costs only that file.
            reason = f"it could not be read ({type(error).__name__}: {error})"
            yield Failure(given.place, reason, given.origin)

    def _items(
        self, contents: Iterable[Content | BadRow], given: _Input, raw: IO[bytes] | None
    ) -> Iterator[Item | Failure]:
        for content in contents:
            place = f"{given.place}, row {content.row}" if content.row else given.place
            if isinstance(content, BadRow):
                yield Failure(place, content.reason, given.origin)
            elif len(content.text) + len(content.title) > MAX_DOCUMENT_CHARACTERS:
                reason = f"it has more than {MAX_DOCUMENT_CHARACTERS:,} characters; split it"
                yield Failure(place, reason, given.origin)
            elif is_foreign(content.text):
                yield Failure(place, "it is not in English; translate it first", given.origin)
            else:
                total = self._bytes_total
                share = (
                    (self._bytes_done + raw.tell()) / total
                    if total and raw and raw.seekable()
                    else None
                )
                yield Item(self._document(content, given), place, share)

    def _document(self, content: Content, given: _Input) -> Document:
        if given.origin == STREAM:  # Nothing but its words tells one piped text from the next.
            made_id = digest(content.title, content.text)[:10]
        else:
            made_id = f"{given.name}:{content.row}" if content.row else given.name
        own = {name.lower() for name in content.fields}
        defaults = {
            name: [value] for name, value in self._metadata.items() if name.lower() not in own
        }
        return Document(
            collection=self.options.collection
            or default_collection(given.origin, is_row=bool(content.row)),
            id=content.id or made_id,
            text=content.text,
            title=content.title or self._title,
            date=content.date or self._date,
            fields=public_fields(defaults | content.fields),
            page_starts=content.page_starts,
            origin=given.origin,
        )


def _printable(name: str) -> str:
    """A file name that is not UTF-8 keeps its odd bytes as escapes."""
    return os.fsencode(name).decode("utf-8", "backslashreplace")
