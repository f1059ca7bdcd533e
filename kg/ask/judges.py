"""Who rates passages and finds answers in them: the models, or else the graph's facts."""

import os
import re
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache
from pathlib import Path
from time import monotonic
from typing import TYPE_CHECKING, Protocol, TypeVar

from extract.downloads import cache_folder
from extract.errors import ModelError
from kg.ask.clues import Asked
from kg.ask.models.files import CHECKER, RANKER, READER, Published
from kg.ask.periods import undated
from kg.ask.spans import Span
from kg.ask.wording import Sought
from kg.errors import KgError
from kg.retrieve.sentence import PoolSentence

if TYPE_CHECKING:
    from kg.ask.models.networks import Checker

# Sentences that are read as one text. A title among them is read, but never gives the answer.
Context = Sequence[PoolSentence]
Result = TypeVar("Result")
_MOST_THREADS = 8
_REST_SECONDS = 600
_EDGES = " ,;:\"'“”‘’()[]"

_ABBREVIATION = re.compile(r"\.[^\W\d]+\.$|\.\.$")
_QUOTES_APART = re.compile(r'\S"\s[^"]*\s"\S')


class Judge(Protocol):
    def rate(self, asked: Asked, contexts: Sequence[Context]) -> list[float]:
        """From about -11 to 11. A context that answers the question is mostly above 0."""

    def read(self, asked: Asked, sought: Sought, contexts: Sequence[Context]) -> list[list[Span]]:
        """The likeliest answers in each."""

    def check(self, claim: str, context: Context) -> tuple[float, float]:
        """The chances that it bears a claim out, and that it contradicts it."""


# For each cache and model, the last failure to fetch it, and when that was.
_failures: dict[tuple[Path, Published], tuple[ModelError, float]] = {}


def model_judge() -> Judge:
    return _loaded(_fetched(RANKER), _fetched(READER))


def _fetched(model: Published) -> Path:
    """From the hub, if it is not in the cache. After a failure the hub gets a rest."""
    error, when = _failures.get((cache_folder(), model), (None, 0.0))
    if error and monotonic() - when < _REST_SECONDS:
        raise error.with_traceback(None)
    try:
        return model.folder()
    except ModelError as failure:
        _failures[cache_folder(), model] = failure, monotonic()
        raise


@cache
def _loaded(ranker: Path, reader: Path) -> "_ModelJudge":
    return _ModelJudge(ranker, reader)


@cache
def _checker(folder: Path) -> "Checker":
    """Few questions need it, so it is fetched and loaded by the first that does."""
    from kg.ask.models.networks import Checker

    return _opened(Checker, folder)


class _ModelJudge:
    """The models load while the index is searched, and each context has a thread to itself."""

    def __init__(self, ranker: Path, reader: Path) -> None:
        from kg.ask.models.networks import Ranker, SpanReader

        self._threads = ThreadPoolExecutor(min(os.cpu_count() or 1, _MOST_THREADS))
        self._ranker: Future[Ranker] = self._threads.submit(_opened, Ranker, ranker)
        self._reader: Future[SpanReader] = self._threads.submit(_opened, SpanReader, reader)

    def rate(self, asked: Asked, contexts: Sequence[Context]) -> list[float]:
        ranker = self._ranker.result()
        return self._each(lambda one: ranker.score(asked.text, " ".join(_texts(one))), contexts)

    def read(self, asked: Asked, sought: Sought, contexts: Sequence[Context]) -> list[list[Span]]:
        reader = self._reader.result()

        def spans_in(context: Context) -> list[Span]:
            return [
                _trimmed(Span(context[found.text], found.start, found.end, found.margin))
                for found in reader.read(_put_to(context, asked), _texts(context))
                if context[found.text].stored.kind != "Title"
            ]

        return [[span for span in spans if span.words] for spans in self._each(spans_in, contexts)]

    def check(self, claim: str, context: Context) -> tuple[float, float]:
        # A headline in capitals is cut into pieces that the model hardly knows.
        texts = (text.capitalize() if text.isupper() else text for text in _texts(context))
        return _checker(_fetched(CHECKER)).chances(" ".join(" ".join(texts).split()), claim)

    def _each(self, work: Callable[[Context], Result], contexts: Sequence[Context]) -> list[Result]:
        """The longest go first, so that the threads finish together."""
        lengths = [sum(sentence.length for sentence in context) for context in contexts]
        order = sorted(range(len(contexts)), key=lambda n: -lengths[n])
        started = {n: self._threads.submit(work, contexts[n]) for n in order}
        return [started[n].result() for n in range(len(contexts))]


def _opened(network: Callable[[Path], Result], folder: Path) -> Result:
    try:
        return network(folder)
    except Exception as error:  # Three libraries read its files, each with errors of its own.
        _loaded.cache_clear()
        raise KgError(
            f"The model in {folder} is damaged. Delete that folder and ask again."
        ) from error


def _put_to(context: Context, asked: Asked) -> str:
    """The reader sees no document's date, and would miss the question's year."""
    return undated(asked.text, " ".join(_texts(context)), context[-1].date)


def _texts(context: Context) -> list[str]:
    return [one.text + "." * (one.stored.kind == "Title") for one in context]


def _trimmed(span: Span) -> Span:
    """Without the marks at its ends, but for a bracket or quotation mark whose partner it holds."""
    words = span.sentence.text[span.start : span.end]
    if span.end == len(span.sentence.text) and not _ABBREVIATION.search(words):
        words = words.removesuffix(".")
    inner = words.strip(_EDGES)
    start = words.find(inner)
    end = start + len(inner)
    end += words[end : end + 1] == ")" and "(" in inner
    if inner.count('"') % 2:
        start, end = (start, end + 1) if words[end : end + 1] == '"' else (max(start - 1, 0), end)
    start, end, text = span.start + start, span.start + end, span.sentence.text
    if _QUOTES_APART.search(inner) and text[start - 1 : start] == '"' == text[end : end + 1]:
        start, end = start - 1, end + 1
    return Span(span.sentence, start, end, span.margin)
