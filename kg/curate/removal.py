"""Take documents out of a store, and then every trace of them out of its files."""

import shutil
from collections.abc import Iterable

from kg.curate.naming import keys_within
from kg.errors import StoreBusyError, StoreError
from kg.linking.backends.remote import CACHE_FILE
from kg.linking.linker import FOLDER as REFERENCES
from kg.read.cache import CACHE_FOLDER
from kg.sources.identity import row_number
from kg.store.compaction import compact
from kg.store.generations import Generations
from kg.store.writer import Writer, writing_to


def remove_documents(writer: Writer, ids: Iterable[str], collection: str | None) -> int:
    with writer.transaction():
        keys = {key for name in ids for key in keys_within(writer.snapshot, name, collection)}
        take_out(writer, keys)
    return len(keys)


def take_out(writer: Writer, keys: set[str]) -> None:
    corrected = writer.snapshot.texts.documents(keys & writer.settings.corrected_documents())
    # Another text may get a row's number, so its corrections wait for its content.
    writer.settings.move_documents({d.key: d.content for d in corrected if row_number(d)})
    for key in keys:
        writer.remove(key)


def remove_traces(generations: Generations) -> int:
    """Write the store anew and empty its caches. Returns how many corrections it forgot."""
    with writing_to(generations):
        forgotten = compact(generations)
        shutil.rmtree(generations.root / CACHE_FOLDER, ignore_errors=True)
        for cache in (generations.root / REFERENCES).glob(f"{CACHE_FILE}*"):
            cache.unlink()
        if generations.sweep():
            raise StoreBusyError(
                "A reader, such as `kg serve`, still holds the old files. "
                "Stop it, and run `kg compact` again."
            )
        if strays := generations.strays():
            raise StoreError(f"{strays[0]} may still hold removed text. See `kg check`.")
    return forgotten
