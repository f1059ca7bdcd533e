"""One ingest: read the sources, plan, move and remove what is stored, and extract the rest."""

from collections.abc import Iterable, Iterator
from contextlib import closing

from kg.ingest.carry import carry_out
from kg.ingest.extracting import Extracting
from kg.ingest.outlines import Arrivals, Outline
from kg.ingest.plan import Permissions, Plan, objection
from kg.records import Document
from kg.settings import Settings
from kg.sources import Failure, Item, Sources
from kg.sources.identity import STREAM
from kg.store.snapshot import Snapshot
from kg.store.writer import Writer


class Ingest:
    """`before` is the store as the run found it. With no `writer`, it is a dry run."""

    def __init__(
        self,
        before: Snapshot,
        writer: Writer | None,
        extracting: Extracting,
        permissions: Permissions,
    ) -> None:
        self._before, self._writer, self._extracting = before, writer, extracting
        self._permissions = permissions
        self._report = extracting.report
        settings = extracting.job.settings
        self._extractor = settings.extractor()
        self._fingerprints: dict[str, int] = {}
        # The documents that need no plan: unchanged, or stored as soon as they were read.
        self._settled: dict[str, Outline] = {}
        self._replacing: set[str] = set()

    def run(self, sources: Sources) -> None:
        sources.reuse(lambda key: next(self._before.texts.documents([key]), None))
        with closing(Arrivals()) as arrivals:
            self._store(self._read(sources, arrivals))
            plan = Plan(self._before, arrivals, sources, self._settled, self._permissions)
            self._report.failures += plan.refusals
            keys = self._account_for(plan)
            if self._writer:
                carry_out(plan, self._before, self._writer)
                self._extracting.use(self._writer.settings)
            cited = _citation_count(self._before.settings)
            self._before.close()
            self._store(_with_shares(arrivals, keys))
        if self._writer:
            self._writer.commit()
            if lost := cited - _citation_count(self._writer.settings):
                self._report.notes.append(
                    f"Sentences that left saved summaries, as their text has gone: {lost}."
                )

    def _store(self, documents: Iterable[tuple[Document, float | None]]) -> None:
        if not self._writer:
            for document, _ in documents:
                self._count(document.key, document.id)
            return
        for document, contribution in self._extracting.contributions(documents):
            if contribution:
                self._writer.put(contribution)
                self._count(document.key, document.id)

    def _count(self, key: str, identifier: str) -> None:
        if key in self._replacing:
            self._report.changed += 1
        else:
            self._report.added += 1
        self._announce("change" if key in self._replacing else "add", identifier)

    def _announce(self, verb: str, identifier: str) -> None:
        if not self._writer:
            self._report.planned.append((verb, identifier))

    def _read(
        self, sources: Sources, arrivals: Arrivals
    ) -> Iterator[tuple[Document, float | None]]:
        """Yields what can be stored at once, and leaves the rest in `arrivals`."""
        has_past = len(self._before.documents) or self._before.settings.corrected_documents()
        for item in sources:
            if isinstance(item, Failure):
                self._report.failures.append(item)
            elif not isinstance(item, Item):
                self._report.skipped.append(item)
            elif not self._is_news(item, arrivals):
                self._extracting.tick_if_idle(item.share_read)
            elif has_past and item.document.origin != STREAM:
                arrivals.add(item)
            elif self._may_store(item):  # A stream may never end, and its documents do not move.
                self._settled[item.document.key] = Outline.of(item.document)
                yield item.document, item.share_read

    def _is_news(self, item: Item, arrivals: Arrivals) -> bool:
        document = item.document
        key, fingerprint = document.key, document.fingerprint(self._extractor)
        stored = self._before.documents.marks(key)
        is_stored = stored and stored.fingerprint == fingerprint
        if key not in self._fingerprints:
            self._fingerprints[key] = fingerprint
            is_in_place = stored and (document.origin == STREAM or stored.is_from(document.origin))
            if not (is_stored and is_in_place):
                return True
            self._settled[key] = Outline.of(document)
        elif self._fingerprints[key] != fingerprint:
            if not (is_stored and key in arrivals.outlines):
                self._refuse_twin(item.place, document.id, document.origin)
                return False
            # Of two documents with one id, the one that the store has keeps it.
            self._refuse_twin(arrivals.places[key], document.id, arrivals.outlines.pop(key).origin)
            self._fingerprints[key], self._settled[key] = fingerprint, Outline.of(document)
        self._report.unchanged += 1
        return False

    def _refuse_twin(self, place: str, identifier: str, origin: str) -> None:
        reason = (
            f"another document of this run has the same id ({identifier!r}); "
            "give it another id or --collection"
        )
        self._report.failures.append(Failure(place, reason, origin))

    def _may_store(self, item: Item) -> bool:
        new = item.document
        for old in self._before.texts.documents([new.key]):
            reason = objection(old, new, is_same_file=old.origin == new.origin)
            if reason and not self._permissions.replace:
                self._report.failures.append(Failure(item.place, reason, new.origin))
                return False
            self._replacing.add(new.key)
        return True

    def _account_for(self, plan: Plan) -> list[str]:
        """Count what the plan does without extraction, and return the keys that need it."""
        report, claimed, to_extract = self._report, set(plan.predecessors.values()), []
        removed = plan.removed - plan.arrivals.outlines.keys()
        for key, arrival in plan.arrivals.outlines.items():
            former = plan.predecessors.get(key)
            is_displacing = key in plan.held and key not in claimed
            if former or is_displacing:
                self._replacing.add(key)
            if former and is_displacing:
                removed.add(key)
            if former and (former != key or plan.held[former].origin != arrival.origin):
                report.moved += 1
                self._announce("move", arrival.id)
            marks = self._before.documents.marks(former) if former else None
            if not marks or not marks.is_of(arrival.content, self._extractor):
                to_extract.append(key)
            elif marks.fingerprint == self._fingerprints[key]:
                report.unchanged += 1
            else:  # Only its metadata differs.
                self._count(key, arrival.id)
        report.removed += len(removed)
        for identifier in sorted(plan.held[key].id for key in removed):
            self._announce("remove", identifier)
        return to_extract


def _citation_count(settings: Settings) -> int:
    return sum(len(summary.items) for summary in settings.summaries.values())


def _with_shares(arrivals: Arrivals, keys: list[str]) -> Iterator[tuple[Document, float]]:
    total, done = sum(map(arrivals.size, keys)), 0
    for key in keys:
        done += arrivals.size(key)
        yield arrivals.document(key), done / total
