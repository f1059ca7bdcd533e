"""How many of the words that pdftotext finds in a PDF does kg keep?

    python -m benchmarks.pdf_words FOLDER [--files 30] [--seed 0]

FOLDER has a subfolder for each documentation package, as `dpkg -x` unpacks it, with its PDFs
gunzipped. It needs poppler-utils. pdftotext's words include the running headers and page numbers,
which kg drops on purpose.
"""

import argparse
import subprocess
from collections import Counter
from pathlib import Path
from statistics import median

from benchmarks.kept_words import FEWEST_WORDS, drawn, kept_text, words
from kg.sources.language import is_foreign


def pdftotext(path: Path) -> str:
    done = subprocess.run(["pdftotext", path, "-"], capture_output=True, check=True)
    # Of a Japanese manual it may find only the English terms, which hides the language.
    return "" if b"Missing language pack" in done.stderr else done.stdout.decode(errors="replace")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--files", type=int, default=30)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    counts: list[tuple[int, int]] = []
    for path in drawn(arguments.folder, arguments.seed, "*.pdf"):
        wanted = Counter(words(found := pdftotext(path)))
        if wanted.total() < FEWEST_WORDS or is_foreign(found):
            continue
        lost = wanted - Counter(words(kept_text(path)))
        kept, total = wanted.total() - lost.total(), wanted.total()
        counts.append((kept, total))
        most_lost = " ".join(word for word, _ in lost.most_common(6))
        print(
            f"{kept / total:7.2%} of {total:7} words  {path.name}  (lost: {most_lost})", flush=True
        )
        if len(counts) == arguments.files:
            break
    shares = [kept / total for kept, total in counts]
    kept, total = map(sum, zip(*counts, strict=True))
    print(
        f"{kept / total:7.2%} of {total:7} words  all {len(counts)} files; median {median(shares):.2%}, "
        f"lowest {min(shares):.2%}, {sum(share >= 0.98 for share in shares)} at 98% or more"
    )


if __name__ == "__main__":
    main()
