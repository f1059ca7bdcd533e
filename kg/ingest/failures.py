"""Make a failure in a batch cost only the document that caused it, and say what it was."""

import errno
import gc
from collections.abc import Callable, Sequence
from concurrent.futures import BrokenExecutor
from typing import TypeVar

from extract.errors import ModelError
from kg.errors import KgError
from kg.records import Document

Result = TypeVar("Result")

_ADVICE = "split it, use fewer workers, or free some memory"
# ONNX Runtime has no MemoryError of its own.
_FAILED_ALLOCATIONS = ("bad_alloc", "Failed to allocate memory")


def each_or_why_not(
    work: Callable[[list[Document]], Sequence[Result]], documents: list[Document]
) -> list[Result | str]:
    """For each document, what `work` makes of it, or the reason why it makes nothing."""
    try:
        return [*work(documents)]
    except (ModelError, KgError):
        raise
    except Exception as error:
        # Until this block ends, the traceback holds on to all that the failed work had made.
        failure = error.with_traceback(None)
        failure.__context__ = failure.__cause__ = None
    if _is_lack_of_memory(failure):
        gc.collect()
    if len(documents) == 1:
        return [reason_for(failure)]
    return [result for one in documents for result in each_or_why_not(work, [one])]


def reason_for(error: BaseException) -> str:
    if isinstance(error, BrokenExecutor):
        if "SIGKILL" in str(error):
            return f"its worker was killed, most likely for lack of memory; {_ADVICE}"
        return "its worker died, perhaps for lack of memory"
    if _is_lack_of_memory(error):
        return f"extraction ran out of memory; {_ADVICE}"
    return f"extraction failed ({type(error).__name__}: {error})"


def _is_lack_of_memory(error: BaseException) -> bool:
    return (
        isinstance(error, MemoryError)
        or (isinstance(error, OSError) and error.errno == errno.ENOMEM)
        or any(sign in str(error) for sign in _FAILED_ALLOCATIONS)
    )
