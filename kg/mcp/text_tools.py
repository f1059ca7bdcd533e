"""The tools that start from words: ask, search and summarize."""

from typing import Any

from kg import AnswerStep, AskOptions, SearchFilter, SummaryOptions
from kg.mcp.citing import Citer, notes_on, place_of
from kg.mcp.sizes import page
from kg.mcp.tool import Argument, Call, Json, declared, limit, offset, tool


@tool(
    "Answer a question",
    "Answer one factual question (who, what, when, where, why, how much, yes or no) with a few words"
    " from the documents, and the evidence, best first. It follows names across documents for"
    " questions of several steps. `answer` is null when the documents do not say, and the evidence is"
    " then only the nearest. Check the answer against the evidence, above all if `is_sure` is false."
    " It gives one answer: to list or count, use relations, search or sparql.",
    Argument("question", str, "One whole question in plain English, with names for pronouns."),
    *declared(AskOptions, limit=20),
)
def ask(call: Call, question: str, **options: Any) -> Json:
    found = call.graph.ask(question, **options)
    sources = {one.iri: one for one in found.evidence}
    sources |= {step.source.iri: step.source for step in found.steps + found.earlier}
    cite = Citer(call.graph, sources.values())

    def step(one: AnswerStep) -> Json:
        number = list(sources).index(one.source.iri) + 1
        return {"question": one.question, "answer": one.answer, "evidence": number}

    row = found.relation
    return {
        "answer": found.answer,
        "reading": found.headline if found.headline != found.answer else None,
        "is_sure": found.is_sure,
        "factuality": found.factuality,
        "speaker": found.speaker,
        "relation": row
        and {
            "type": row.type,
            "statement": row.statement,
            "status": row.status,
            "documents": row.documents,
            "disputed": row.disputed or None,
        },
        "steps": list(map(step, found.steps)) or None,
        "earlier_figures": list(map(step, found.earlier)) or None,
        "evidence": [{"n": n} | cite(one) for n, one in enumerate(sources.values(), 1)],
        "notes": notes_on(found.names) + found.notes,
    }


@tool(
    "Search the text",
    "List every sentence that has all the given words, in any form, or an exact phrase, with a count."
    " The newest come first, not the most relevant. Documents with that title or id are listed before"
    " them. Use it to check a wording, count mentions or find a document; for a question, use ask.",
    Argument(
        "query",
        str,
        'A few words that one sentence must all have, a "phrase in double quotes", a title or a'
        " document id. There is no OR and no wildcard.",
    ),
    *declared(SearchFilter),
    limit("results", 10, 50),
    offset(),
)
def search(call: Call, query: str, offset: int, **options: Any) -> Json:
    found = call.graph.search(query, offset=offset, **options)
    cite = Citer(call.graph, found.sentences)
    rows = [place_of(hit) | {"kind": hit.kind} for hit in found.documents]
    rows += (cite(h) | {"kind": None if h.kind == "Prose" else h.kind} for h in found.sentences)
    return {
        "matching_sentences": found.total,
        "in_documents": found.in_documents,
        **page("results", rows, offset, found.total_documents + found.total),
        "suggestion": found.suggestion,
        "notes": notes_on(found.names) + found.notes,
    }


@tool(
    "Summarize a subject",
    "Give an overview of a subject, a name or some documents, as cited sentences quoted from them."
    " With `timeline` it is a dated account, and with `opinions` it shows who is for and who against."
    " To read what one document says, give its id in `documents`, no query, and more `words`.",
    Argument("query", str, "The subject: a name, a few words or a question.", ""),
    # The options left out tune or explain one method.
    *declared(
        SummaryOptions, without=("focus", "antonyms", "explain", "min_confidence"), words=1000
    ),
)
def summarize(call: Call, query: str, **options: Any) -> Json:
    found = call.graph.summarize(query, **options)
    cite = Citer(call.graph, found.sentences)
    return {
        "sentences": [
            {"section": one.section, "holder": one.holder}
            | cite(one)
            | {"glossed": one.display if one.display.split() != one.text.split() else None}
            for one in found.sentences
        ],
        "notes": notes_on(found.names) + found.notes,
    }
