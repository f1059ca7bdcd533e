"""The library's one entry point. The command line and the server call nothing else."""

from __future__ import annotations

import os
import tempfile
import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import date
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any

from extract.errors import ModelError
from kg.errors import KgError, UsageError
from kg.publish.export import export_rdf
from kg.rdf.formats import RDF_FORMATS, RESULT_FORMATS
from kg.rdf.terms import PREFIXES, checked_base
from kg.records import Document, Settings
from kg.sparql.catalog import Value, is_shipped, shipped
from kg.sparql.execute import QueryJob, QueryResult, execute
from kg.store.generations import Generations
from kg.store.snapshot import GRAPH, Snapshot
from kg.summarize.summary import Summary
from kg.views.documents import DocumentView, Status, list_documents, status_of
from kg.views.entity import EntityView, view_entity
from kg.views.facts import Fact
from kg.views.paths import Connection, PathFinder
from kg.views.search import FactFilter, find_facts

if TYPE_CHECKING:
    import rdflib

    from kg.ingest.pipeline import IngestReport, Progress
    from kg.ingest.preview import Extraction
    from kg.sources import Failure, Source, Sources
    from kg.store.writer import Writer

DEFAULT_STORE = "kg-store"


class Graph:
    """A knowledge graph in a folder. Each call sees the latest commit, also of another process.

    The folder is `path`, else `$KG_STORE`, else `./kg-store`. The first write creates it.
    """

    def __init__(self, path: str | os.PathLike[str] | None = None) -> None:
        self.folder = Path(path or os.environ.get("KG_STORE") or DEFAULT_STORE).absolute()
        self._generations = Generations(self.folder)
        self._snapshot: Snapshot | None = None

    def __enter__(self) -> Graph:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Let go of the files that this object last read, so that a writer can delete them."""
        self._snapshot = None

    def snapshot(self) -> Snapshot:
        """The latest commit, which stays as it is for as long as the caller holds it."""
        snapshot = self._snapshot
        if snapshot is None or snapshot.folder != self._generations.current():
            snapshot = self._snapshot = Snapshot(self._generations)
        return snapshot

    @contextmanager
    def _writer(self, *, create: Settings | None = None) -> Iterator[Writer]:
        from kg.store.writer import open_writer

        if create is None:
            self.snapshot()
        self.close()
        with _model_errors(), open_writer(self._generations, create) as writer:
            yield writer

    def _sources(self, sources: Source | Iterable[Source], options: dict[str, Any]) -> Sources:
        from kg.sources import ReadOptions, Sources

        several = [sources] if isinstance(sources, str | os.PathLike | Mapping) else sources
        return Sources(several, self.folder, ReadOptions(**options))

    def ingest(
        self,
        sources: Source | Iterable[Source],
        *,
        workers: int | None = None,
        prune: bool = False,
        model: str | None = None,
        base: str | None = None,
        progress: Progress | None = None,
        **options: Any,
    ) -> IngestReport:
        """Add new documents and replace changed ones. `options` are those of `ReadOptions`.

        A document that fails is listed in the report, and the others are stored.
        """
        from kg.ingest.pipeline import Ingest

        started = time.perf_counter()
        if workers is not None and workers < 1:
            raise UsageError("The number of workers must be at least 1.")
        reading = self._sources(sources, options)
        with self._writer(
            create=Settings(base=checked_base(base)) if base else Settings()
        ) as writer:
            if base and checked_base(base) != writer.settings.base:
                raise UsageError(
                    f"This store's base is {writer.settings.base}. `kg publish --base` sets another."
                )
            writer.settings.model = _model_name(model) or writer.settings.model
            run = Ingest(writer, workers, progress)
            run.add(reading, prune=prune)
        run.report.seconds = time.perf_counter() - started
        return run.report

    def remove(self, *ids: str, collection: str | None = None) -> int:
        """Remove documents by id, with all that came from them. One bad id removes none."""
        with self._writer() as writer:
            keys = {writer.snapshot.documents.named(name, collection) for name in ids}
            for key in keys:
                writer.remove(key)
        return len(keys)

    def rebuild(
        self,
        *,
        model: str | None = None,
        workers: int | None = None,
        progress: Progress | None = None,
    ) -> IngestReport:
        """Extract every document again from its stored text, with another model if given."""
        from kg.ingest.pipeline import Ingest

        with self._writer() as writer:
            writer.settings.model = _model_name(model) or writer.settings.model
            run = Ingest(writer, workers, progress)
            run.redo()
        return run.report

    def merge(self, *aliases: str, into: str) -> int:
        """Make entities one with another. Their IRIs still resolve, and point at it."""
        from kg.ingest import corrections

        with self._writer() as writer:
            return corrections.merge(writer, [(alias, into) for alias in aliases])

    def merge_from(self, path: str | os.PathLike[str]) -> int:
        """Merge by a CSV file of aliases and their names, which need not be in the graph yet."""
        from kg.ingest import corrections

        with self._writer() as writer:
            return corrections.merge(writer, corrections.read_aliases(Path(path)), may_be_new=True)

    def split(
        self,
        name: str,
        *,
        documents: Sequence[str] = (),
        label: str | None = None,
        collection: str | None = None,
    ) -> str:
        """Split off the namesake in some documents, or with none undo a merge. Returns its IRI."""
        from kg.ingest import corrections

        with self._writer() as writer:
            keys = [writer.snapshot.documents.named(one, collection) for one in documents]
            return corrections.split(writer, name, keys, label)

    def rename(self, name: str, label: str) -> None:
        from kg.ingest import corrections

        with self._writer() as writer:
            corrections.rename(writer, name, label)

    def retype(self, name: str, type: str) -> None:
        from kg.ingest import corrections

        with self._writer() as writer:
            corrections.retype(writer, name, type)

    def extract(
        self, sources: Source | Iterable[Source], *, model: str | None = None, **options: Any
    ) -> Iterator[Extraction | Failure]:
        """What an ingest would find in each document. Nothing is stored."""
        from kg.ingest.preview import extractions
        from kg.sources import Failure, Item

        settings = self._settings()
        settings.model = model or settings.model
        failures: list[Failure] = []

        def documents() -> Iterator[Document]:
            for item in self._sources(sources, options):
                if isinstance(item, Item):
                    yield item.document
                elif isinstance(item, Failure):
                    failures.append(item)

        with _model_errors():
            yield from extractions(documents(), settings)
        yield from failures

    def _settings(self) -> Settings:
        return self.snapshot().settings.copy() if self._generations.current() else Settings()

    def query(
        self,
        query: str,
        parameters: Mapping[str, Value] | None = None,
        *,
        timeout: float | None = None,
        format: str = "json",
    ) -> QueryResult:
        """Run SPARQL, or a shipped query by name. The standard prefixes are declared.

        A graph result is written in `format` if that is an RDF syntax, and else as N-Triples.
        """
        from kg.sparql.worker import QueryWorker

        if format not in RESULT_FORMATS and format not in RDF_FORMATS:
            raise UsageError(f"Choose a format from: {', '.join([*RESULT_FORMATS, *RDF_FORMATS])}.")
        if is_shipped(query) or ("{" not in query and len(query.split()) == 1):
            query = shipped(query).bind(**(parameters or {}))
        elif parameters:
            raise UsageError("Only a shipped query takes parameters. See `kg query --list`.")
        snapshot = self.snapshot()
        job = QueryJob(
            query,
            snapshot.settings.base,
            format if format in RESULT_FORMATS else "json",
            format if format in RDF_FORMATS else "ntriples",
        )
        if timeout is None:
            return execute(snapshot.graph, job)
        worker = QueryWorker()
        try:
            return worker.run(snapshot.folder / GRAPH, job, timeout)
        finally:
            worker.close()

    def summarize(
        self,
        query: str = "",
        *,
        words: int = 150,
        documents: Sequence[str] = (),
        since: date | None = None,
        until: date | None = None,
    ) -> Summary:
        from kg.summarize.run import summarize

        return summarize(self.snapshot(), query, words, list(documents), since, until)

    def entity(self, name: str, *, limit: int = 10, page: int = 1) -> EntityView:
        """An entity by name, alias or IRI, with facts from `limit` sentences in each list."""
        return view_entity(self.snapshot(), name, limit, page)

    def facts(self, *, limit: int | None = None, **filters: Any) -> list[Fact]:
        """The facts that match. `filters` are those of `FactFilter`, each one value or a list."""
        lists = {
            name: [value] if isinstance(value, str) and name != "collection" else value
            for name, value in filters.items()
        }
        return find_facts(self.snapshot(), FactFilter(**lists), limit)

    def path(self, start: str, end: str, *, hops: int = 3, limit: int = 5) -> list[Connection]:
        """How two entities are connected, best paths first."""
        return PathFinder(self.snapshot()).paths(start, end, hops, limit)

    def documents(
        self, *, collection: str | None = None, limit: int | None = None, offset: int = 0
    ) -> list[DocumentView]:
        return list_documents(self.snapshot(), collection, limit, offset)

    def status(self) -> Status:
        return status_of(self.snapshot())

    def export(self, output: IO[bytes], format: str = "ntriples") -> None:
        """Stream the whole graph to a binary file."""
        if format not in RDF_FORMATS:
            raise UsageError(f"Choose a format from: {', '.join(RDF_FORMATS)}.")
        export_rdf(self.snapshot(), output, format)

    def to_rdflib(self) -> rdflib.Graph:
        """A copy of the whole graph in memory."""
        import rdflib

        graph = rdflib.Graph()
        for prefix, namespace in PREFIXES.items():
            graph.bind(prefix, namespace)
        with tempfile.TemporaryFile() as dump:
            self.export(dump)
            dump.seek(0)
            graph.parse(dump, format="nt")
        return graph


def _model_name(model: str | None) -> str | None:
    """A path must still find its model from another working directory."""
    return str(Path(model).resolve()) if model and Path(model).is_dir() else model


@contextmanager
def _model_errors() -> Iterator[None]:
    try:
        yield
    except ModelError as error:
        raise KgError(str(error)) from error


def fetch_models() -> list[Path]:
    """Download all that `kg` would fetch at first use, and return where it is."""
    from extract.models import find_model

    with _model_errors():
        return [find_model().folder]
