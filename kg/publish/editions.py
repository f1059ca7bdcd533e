"""Which editions a folder still has, and when the newest one was issued and changed."""

from datetime import datetime, timedelta
from pathlib import Path

from msgspec.structs import replace

from kg.publish.description import Edition
from kg.publish.history import edition_folder

# What each edition's folder has beside its dumps.
OWN_DESCRIPTION, OWN_PAGE = "void.ttl", "index.html"


def dated(edition: Edition, history: list[Edition]) -> Edition:
    """Any change moves `modified` on, also within one second or after a clock was set back."""
    if not history:
        return replace(edition, modified=edition.issued)
    latest = max(datetime.fromisoformat(former.changed) for former in history)
    if (edition.name, edition.options) != (history[0].name, history[0].options):
        latest = max(datetime.fromisoformat(edition.issued), latest + timedelta(seconds=1))
    modified = latest.isoformat()
    issued = next((former.issued for former in history if former.name == edition.name), modified)
    return replace(edition, issued=issued, modified=modified)


def remaining(folder: Path, editions: list[Edition]) -> list[Edition]:
    """Each with the dumps that have not been deleted, if it has any."""
    found = []
    for edition in editions:
        place = edition_folder(folder, edition)
        if dumps := [dump for dump in edition.dumps if (place / dump.name).exists()]:
            found.append(replace(edition, dumps=dumps))
    return found


def clear_withdrawn(folder: Path, editions: list[Edition]) -> None:
    """An edition whose dumps were deleted one by one must not go on describing them."""
    for edition in editions:
        place = edition_folder(folder, edition)
        if place.exists() and not remaining(folder, [edition]):
            for name in (OWN_DESCRIPTION, OWN_PAGE):
                (place / name).unlink(missing_ok=True)
            if not any(place.iterdir()):
                place.rmdir()
