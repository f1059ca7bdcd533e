"""The share of pdftotext's words that `kg` keeps of some PDFs.

python -m benchmarks.pdf_words FILE.pdf...

It needs poppler-utils. pdftotext's words include the running headers, which `kg` drops on purpose.
"""

import argparse
import subprocess
from pathlib import Path

from benchmarks.kept_words import compare


def pdftotext(path: Path) -> str:
    done = subprocess.run(["pdftotext", path, "-"], capture_output=True, check=True)
    return done.stdout.decode(errors="replace")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    compare(parser.parse_args().files, pdftotext)
