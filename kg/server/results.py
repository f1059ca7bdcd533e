"""What the one box gives for a question, a name or words."""

import re
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from kg import (
    Answer,
    Bearer,
    Citation,
    Graph,
    NameMatch,
    NotFoundError,
    SearchResults,
    Summary,
    UsageError,
)
from kg.display import sources_of

VIEWS = ("answer", "summary", "timeline", "opinions", "sentences")
_SENTENCES_A_PAGE, _SENTENCES_UNDER_A_SUMMARY = 25, 5
_QUESTION = re.compile(
    r"(wh(o|om|ose|at|ich|en|ere|y)|how|is|are|was|were|d(o|oes|id)|ha[sd]|have)\b\S* \S+ \S|.*\?$",
    re.IGNORECASE,
)
_WHAT_WAS_SAID = re.compile(
    r"what (?:did|does|do|has|have) (.{1,80}?) (?:say|said)(?: (?:about|on|of) (.+?))?\??",
    re.IGNORECASE,
)
_RESPELT = re.compile(r"Did you mean: (.*)\?")


@dataclass
class Results:
    """`named` is set if the whole query is a name. `sources` are an answer's, as they are numbered.

    `speaker` and `subject` are those of a question on what someone said.
    """

    view: str
    named: NameMatch | None = None
    answer: Answer | None = None
    sources: list[Citation] = field(default_factory=list)
    supporting: int = 0
    speaker: Bearer | None = None
    subject: str = ""
    summary: Summary | None = None
    found: SearchResults | None = None
    has_more: bool = False
    names: list[NameMatch] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    respelt: str | None = None
    near: list[Bearer] = field(default_factory=list)


def results_for(
    graph: Graph, query: str, view: str, page: int, dates: dict[str, Any], **summarizing: Any
) -> Results:
    """With no `view`, a question gets an answer, and anything else a summary."""
    named = _named(graph, query)
    is_question = not named and bool(_QUESTION.match(query))
    results = Results(view if view in VIEWS else "answer" if is_question else "summary", named)
    told: Answer | Summary | SearchResults
    if results.view == "answer":
        told = results.answer = graph.ask(query, **dates)
        results.sources, results.supporting = sources_of(told)
        if (asked := _WHAT_WAS_SAID.fullmatch(query)) and (speaker := _named(graph, asked[1])):
            results.speaker, results.subject = speaker.taken, asked[2] or ""
    elif results.view == "sentences":
        offset = (page - 1) * _SENTENCES_A_PAGE
        told = results.found = graph.search(query, limit=_SENTENCES_A_PAGE, offset=offset, **dates)
        results.has_more = offset + _SENTENCES_A_PAGE < told.total + told.total_documents
    else:
        summarizing |= {mode: results.view == mode for mode in ("timeline", "opinions")}
        told = results.summary = graph.summarize(query, **summarizing, **dates)
        if results.view == "summary" and not is_question:
            with suppress(UsageError):  # A summary can be made of words that a search refuses.
                results.found = graph.search(query, limit=_SENTENCES_UNDER_A_SUMMARY, **dates)
    results.names = [match for match in told.names if not named or match.taken != named.taken]
    results.respelt = results.found.suggestion if results.found else None
    for note in told.notes:
        if respelt := _RESPELT.fullmatch(note):
            results.respelt = respelt[1] + "?" * query.endswith("?")
        else:
            results.notes.append(note)
    if not named and not is_question and (results.respelt or _is_empty(results)):
        results.near = graph.suggest(query, limit=5)
    return results


def _named(graph: Graph, query: str) -> NameMatch | None:
    """Common words are entities too, but whoever types them is after the words."""
    if query.endswith("?") or query.startswith('"'):
        return None
    try:
        match = graph.lookup(query)
    except NotFoundError:
        return None
    is_term = match.taken.iri.endswith("-term") or match.taken.label.islower()
    return None if is_term or match.taken.type == "Date" else match


def _is_empty(results: Results) -> bool:
    if results.found:
        return not results.found.total
    return not (results.summary.sentences if results.summary else results.sources)
