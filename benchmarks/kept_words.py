"""How many of the words that another program finds in a file `kg` keeps."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable
from pathlib import Path
from statistics import median

from kg.sources import Item, ReadOptions, Sources


def words_of(text: str) -> Counter[str]:
    """Runs of letters, in lower case."""
    return Counter(re.findall(r"[^\W\d_]+", unicodedata.normalize("NFKC", text).lower()))


def text_read(path: Path) -> str:
    """Nothing, if the file is refused."""
    found = Sources([path], path.parent / "store", ReadOptions())
    documents = [item.document for item in found if isinstance(item, Item)]
    return "\n".join(f"{document.title}\n{document.text}" for document in documents)


def compare(paths: Iterable[Path], text_found: Callable[[Path], str]) -> None:
    """Print each file's share, and that of all. A word counts as often as it occurs."""
    counts = []
    for path in paths:
        expected = words_of(text_found(path))
        lost = expected - words_of(text_read(path))
        total, kept = expected.total(), expected.total() - lost.total()
        counts.append((kept, total))
        most_lost = " ".join(word for word, _ in lost.most_common(6))
        print(f"{kept / max(total, 1):7.2%} of {total:7,}  {path.name}  (lost most: {most_lost})")
    shares = [kept / total for kept, total in counts if total]
    kept, total = map(sum, zip(*counts, strict=True))
    print(
        f"{kept / total:.2%} of {total:,} words in {len(counts)} files; median {median(shares):.2%}, "
        f"lowest {min(shares):.2%}, {sum(share >= 0.98 for share in shares)} files at 98% or more"
    )
