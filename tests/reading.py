"""Read files as an ingest would, without a store or a parser."""

import subprocess

from kg.sources import Failure, Item, ReadOptions, Sources


def found_in(path, **options):
    return list(Sources([path], path.parent / "store", ReadOptions(**options)))


def read(path, **options):
    """Each document, and the reason of each failure."""
    return [
        item.reason if isinstance(item, Failure) else item.document
        for item in found_in(path, **options)
        if isinstance(item, Failure | Item)
    ]


def saved(folder, name, content):
    (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder / name


def converted(paths, kind):
    """The files as LibreOffice saves them. A start takes a second, so give it several at once."""
    folder = paths[0].parent
    profile = f"-env:UserInstallation={(folder / '.profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", kind, "--outdir", folder, *paths]
    subprocess.run(command, check=True, capture_output=True, timeout=120)
    return [path.with_suffix("." + kind.partition(":")[0]) for path in paths]
