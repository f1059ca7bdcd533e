"""What the benchmarks of file formats share: a draw of files, and the words that kg keeps."""

import random
import re
import tempfile
import unicodedata
from collections.abc import Iterator
from itertools import cycle
from pathlib import Path

from kg.sources import Item, ReadOptions, Sources

FEWEST_WORDS = 100


def words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", text).replace("\xad", "").lower())


def drawn(folder: Path, seed: int, pattern: str) -> Iterator[Path]:
    """Files at random, from each subfolder in turn."""
    chance = random.Random(seed)
    packages = [sorted(package.rglob(pattern)) for package in sorted(folder.iterdir())]
    for files in packages:
        chance.shuffle(files)
    for files in cycle(packages):
        if not any(packages):
            return
        if files and (path := files.pop()).is_file():
            yield path


def kept_text(path: Path) -> str:
    """Nothing, if the file is refused."""
    with tempfile.TemporaryDirectory() as store:
        found = list(Sources([path], Path(store), ReadOptions()))
    documents = [item.document for item in found if isinstance(item, Item)]
    return "\n\n".join(f"{document.title}\n\n{document.text}" for document in documents)
