"""A limit on how much a file may unpack to, with all the files inside it."""

import io
from typing import IO, Any, cast

from kg.sources.options import MAX_UNPACKED_BYTES, MAX_UNPACKED_RATIO

# What a file costs even if it is empty, so that millions of them are no way round the limit.
_BYTES_A_FILE = 5_000


class ExhaustedError(BaseException):
    """It passes the handlers of every parser, and ends the outermost file."""


def most_unpacked(size: int) -> int:
    return max(MAX_UNPACKED_BYTES, MAX_UNPACKED_RATIO * size)


def refusal(limit: int) -> str:
    return f"it unpacks to over {limit // 10**6:,} MB; unpack it yourself, and give the folder"


class Allowance:
    def __init__(self, size: int) -> None:
        self._limit = self._left = most_unpacked(size)

    def spend(self, count: int) -> None:
        self._left -= count
        if self._left < 0:
            raise ExhaustedError(refusal(self._limit))

    def metered(self, file: IO[bytes]) -> IO[bytes]:
        self.spend(_BYTES_A_FILE)
        return cast(IO[bytes], io.BufferedReader(_Metered(file, self)))


class _Metered(io.RawIOBase):
    """It cannot seek, as seeking in a packed file would unpack without a count."""

    def __init__(self, file: IO[bytes], allowance: Allowance) -> None:
        self._file, self._allowance = file, allowance

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self._file.read(len(buffer))
        self._allowance.spend(len(data))
        buffer[: len(data)] = data
        return len(data)
