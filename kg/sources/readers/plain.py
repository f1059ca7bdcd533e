"""Plain text."""

from collections.abc import Iterator
from typing import IO

from kg.sources.options import Content, ReadOptions
from kg.sources.text import decode, read_whole, tidy


def read_text(file: IO[bytes], options: ReadOptions) -> Iterator[Content]:
    yield Content(text=tidy(decode(read_whole(file))))
