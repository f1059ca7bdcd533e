"""Go through the user's sources, and remember which places were read."""

import io
import os
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from pathlib import Path
from typing import IO, Any, cast

from kg.credentials import public_url
from kg.errors import SourceError
from kg.records import Document, places_of
from kg.sources.folders import files_in, hidden_step, is_mail_folder, printable
from kg.sources.formats import READERS, is_from_file, suffix_in_folder, suffix_of
from kg.sources.found import Failure, Found, Item, Skipped
from kg.sources.identity import STREAM, UPLOAD, upload_origin
from kg.sources.options import ReadOptions
from kg.sources.reading import FileReader, Input
from kg.sources.tabular.rows import own_contents
from kg.sources.web import fetch, is_url


@dataclass(frozen=True)
class Upload:
    """A file's content. Its `name` is only an id; the format is the name's, else `suffix`.

    One that `may_share_name` with another file replaces only earlier editions of its own texts.
    """

    name: str
    content: bytes
    suffix: str = ""
    may_share_name: bool = False

    @property
    def has_known_format(self) -> bool:
        return suffix_of(self.name) in READERS

    @property
    def is_hidden(self) -> bool:
        """Whether reading its folder would pass it over."""
        return hidden_step(self.name.split("/")) is not None

    @property
    def origin(self) -> str:
        """As its failures have it."""
        return upload_origin(self.name)

    def gave(self, origin: str) -> bool:
        """Whether a failure with that origin is its own, or that of a file inside it."""
        return is_from_file(origin, self.origin)


# A path, a URL, "-" for standard input, content, or a row such as {"id": ..., "text": ...}.
Source = str | os.PathLike[str] | Upload | Mapping[str, Any]


class Sources:
    def __init__(self, sources: Iterable[Source], store: Path, options: ReadOptions) -> None:
        self.options = options
        self._sources = sources
        self._store = store.resolve()
        # The origin of each source that was given, and what the user called it.
        self.names: dict[str, str] = {}
        # By an upload's name: the place, id and key of each of its documents.
        self.uploaded: dict[str, list[tuple[str, str, str]]] = {}
        self._reader = FileReader(options)
        self._faulty: set[str] = set()
        self._shared_names: set[str] = set()
        self._bytes_done = 0
        self._bytes_total: int | None = None

    def reuse(self, stored: Callable[[str], Document | None]) -> None:
        """Spare slow readers what the store has already. `stored` gives the document with a key."""
        self._reader.stored = stored

    def includes(self, origin: str) -> bool:
        """Whether it is one of the sources, or is under one and not hidden."""
        if origin.startswith(UPLOAD):  # An upload is never a folder, though it may hold files.
            return origin in self.names or self._is_packed(origin)
        while origin not in self.names:
            above, _, name = origin.rpartition("/")
            if not above or (name.startswith(".") and not self._is_read_though_hidden(origin)):
                return False
            origin = above
        return True

    def _is_read_though_hidden(self, origin: str) -> bool:
        """Nothing else that is hidden can have come from an archive."""
        return self._is_packed(origin) or is_mail_folder(self._store / origin)

    def would_have_read(self, origin: str) -> bool:
        """Whether a document from there would have been found, were it still there."""
        faults = (self._faulty, self._reader.unreadable)
        return self.includes(origin) and all(one.isdisjoint(places_of(origin)) for one in faults)

    def may_be_another_file(self, origin: str) -> bool:
        """Whether what was stored from there may have come from another file of that name."""
        return not self._shared_names.isdisjoint(places_of(origin))

    def has_read(self, origin: str) -> bool:
        return origin in self._reader.origins and origin != STREAM

    def has_vanished(self, origin: str) -> bool:
        """Whether it is a path at which there is nothing now."""
        if origin in self._reader.origins or origin == STREAM:
            return False
        if self._is_packed(origin):
            return origin not in self._places_read and self.would_have_read(origin)
        if origin.startswith(UPLOAD) or is_url(origin):
            return False
        # What is inside a file that was not read may well be there still.
        paths = map(self._path_of, places_of(origin))
        nearest = next(filter(os.path.lexists, paths), None)
        return nearest != self._path_of(origin) and not (nearest and os.path.isfile(nearest))

    def _is_packed(self, origin: str) -> bool:
        """Whether it lies inside a file that was read, such as an archive or a mail."""
        return not self._reader.holders.isdisjoint(places_of(origin)[1:])

    @cached_property
    def _places_read(self) -> set[str]:
        """It is asked for only when all sources have been read."""
        return {place for origin in self._reader.origins for place in places_of(origin)}

    def name_of(self, origin: str) -> str:
        return self.names.get(origin) or os.path.relpath(self._path_of(origin))

    def _path_of(self, origin: str) -> str:
        return os.path.normpath(self._store / origin)

    def __iter__(self) -> Iterator[Found]:
        for item in self._all():
            if isinstance(item, Failure):
                self._faulty.add(item.origin)
            yield item

    def _all(self) -> Iterator[Found]:
        if isinstance(self._sources, list | tuple):
            self._bytes_total = self._measure(self._sources)
        numbered = enumerate(self._sources, 1)
        for are_rows, group in groupby(numbered, lambda pair: isinstance(pair[1], Mapping)):
            if are_rows:
                yield from self._rows(group)
            else:
                yield from (item for _, source in group for item in self._source(source))

    def _rows(self, rows: Iterable[tuple[int, Source]]) -> Iterator[Found]:
        given = Input("input", "", STREAM)
        try:
            yield from self._reader.documents(own_contents(rows, self.options), given)
        except SourceError as error:
            yield given.failure(str(error))

    def _source(self, source: Source) -> Iterator[Found]:
        if isinstance(source, Upload):
            yield from self._upload(source)
        elif is_url(source):
            yield from self._url(str(source))
        elif source == STREAM:
            given = Input("standard input", "", STREAM)
            yield from self._read(cast(IO[bytes], sys.stdin.buffer), given, "", 0)
        else:
            yield from self._path(Path(cast(str, source)))

    def _upload(self, upload: Upload) -> Iterator[Found]:
        given = Input(upload.name or "upload", upload.name, upload.origin)
        suffix = suffix_of(upload.name) if upload.has_known_format else upload.suffix
        if upload.may_share_name:
            self._shared_names.add(upload.origin)
        found = self.uploaded.setdefault(upload.name, [])
        for item in self._read(io.BytesIO(upload.content), given, suffix, len(upload.content)):
            if isinstance(item, Item):
                found.append((item.place, item.document.id, item.document.key))
            yield item

    def _measure(self, sources: Iterable[Source]) -> int | None:
        if any(isinstance(s, Mapping | Upload) or not os.path.exists(s) for s in sources):
            return None
        paths = (Path(s) for s in sources if not isinstance(s, Mapping | Upload))
        files = (file for path in paths for file in files_in(path))
        return sum(
            f.stat().st_size for f in files if f.is_file() and suffix_in_folder(f) in READERS
        )

    def _origin(self, path: Path) -> str:
        return printable(Path(os.path.relpath(path, self._store)).as_posix())

    def _path(self, path: Path) -> Iterator[Found]:
        root = path.resolve()
        self.names[self._origin(root)] = printable(str(path))
        for file in files_in(path):
            below = file.relative_to(path)
            name = printable(
                below.as_posix() if self.options.collection and below.name else file.name
            )
            given = Input(printable(str(file)), name, self._origin(root / below))
            suffix = suffix_of(file.name) if file == path else suffix_in_folder(file)
            if file != path and not file.is_dir() and (suffix not in READERS or not file.is_file()):
                yield Skipped(given.place, origin=given.origin)
                continue
            try:
                with file.open("rb") as stream:
                    size = os.fstat(stream.fileno()).st_size
                    yield from self._read(stream, given, suffix, size)
                    self._bytes_done += size
            except OSError as error:
                yield given.failure((error.strerror or str(error)).lower())

    def _url(self, url: str) -> Iterator[Found]:
        public = public_url(url).partition("#")[0]
        given = Input(public, public, public)
        try:
            content, suffix = fetch(url)
        except SourceError as error:
            yield Failure(public, str(error), public)
            return
        for item in self._read(content, given, suffix, len(content.getbuffer())):
            if isinstance(item, Item):
                item.document.fields.setdefault("url", [public])
            yield item

    def _read(self, file: IO[bytes], given: Input, suffix: str, size: int) -> Iterator[Found]:
        is_given = given.origin in self.names or not self.includes(given.origin)
        if not self.includes(given.origin):
            self.names[given.origin] = given.place
        total = self._bytes_total if file.seekable() else None
        for item in self._reader.read(file, given, suffix, size):
            if isinstance(item, Item) and total:
                yield item._replace(share_read=(self._bytes_done + file.tell()) / total)
            elif isinstance(item, Skipped) and is_given and item.place == given.place:
                yield given.failure(item.reason)  # The user expects a document of this very file.
            else:
                yield item
