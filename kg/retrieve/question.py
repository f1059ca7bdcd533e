"""A query as terms, each with the other ways in which the documents may say it."""

import re
from dataclasses import dataclass, field
from math import log

from tantivy import Query

from extract.keys import name_key
from extract.lexicon.known import known_aliases
from kg.index.entities import Entry
from kg.index.table import all_of, some_of
from kg.stemming import STOP_STEMS, stems
from kg.store.snapshot import Snapshot

_LONGEST_NAME = 5
# A query of keywords has at most this many terms, and this many words.
_KEYWORDS, _KEYWORD_WORDS = 3, 5
_MOST_ALIASES = 8
_WORD = re.compile(r"[^\s,;:?!\"()]+")
_ASKING = frozenset("what who whom when where why how which describe explain tell discuss".split())
# These ask for something rather than name it.
_EMPTY = frozenset(
    stem for word in "describe explain tell discuss happened".split() for stem in stems(word)
)


@dataclass(eq=False)
class QueryTerm:
    """A word or a name in a query. `phrases` are space-joined stems, and `slugs` its entities in the graph."""

    text: str
    phrases: list[str]
    slugs: frozenset[str] = frozenset()
    aliases: list[str] = field(default_factory=list)
    canonical: str | None = None
    label: str = ""
    # Its link to a reference.
    iri: str | None = None
    weight: float = 1.0

    def query(self, snapshot: Snapshot) -> Query:
        index = snapshot.sentences
        ways = [index.phrase(phrase.split()) for phrase in self.phrases]
        return some_of([*ways, index.any_of("entity", self.slugs)] if self.slugs else ways)


@dataclass
class Question:
    """A query as its terms, and the `related` ones that expansion added.

    A question of `keywords` wants sentences that have them all.
    """

    text: str
    terms: list[QueryTerm]
    related: list[QueryTerm]
    keywords: bool

    @property
    def stems(self) -> set[str]:
        return {stem for term in self.terms for stem in term.phrases[0].split()} - STOP_STEMS

    def added_terms(self) -> list[str]:
        aliases = [alias for term in self.terms for alias in term.aliases]
        return [*aliases, *(term.text for term in self.related)]


def phrase_of(text: str) -> str:
    return " ".join(stems(text))


def idf(snapshot: Snapshot, query: Query) -> float:
    total, count = len(snapshot.sentences), snapshot.sentences.count(query)
    return log(1 + (total - count + 0.5) / (count + 0.5))


def parse_question(snapshot: Snapshot, text: str, *, expand: bool) -> Question:
    words = [re.sub(r"['’]s$", "", word) for word in _WORD.findall(text)]
    is_short = len(words) <= _KEYWORDS + 1
    spans = {
        (first, end): " ".join(words[first:end])
        for first in range(len(words))
        for end in range(first + 1, min(first + _LONGEST_NAME, len(words)) + 1)
    }
    entries = snapshot.entities.entries("name", {name_key(span) for span in spans.values()})
    known = {
        name_key(n)
        for e in entries
        if e.profile and _is_name(e)
        for n in (e.profile.label, *e.profile.aliases)
    }
    terms: dict[str, QueryTerm] = {}
    first = 0
    while first < len(words):
        for end in range(min(first + _LONGEST_NAME, len(words)), first, -1):
            span = spans[first, end]
            # In a long query, a word in lower case is just a word.
            opens_query = (first, end) == (0, 1)
            may_be_name = is_short or (not span.islower() and not opens_query)
            if may_be_name and (name_key(span) in known or known_aliases(span)):
                if name := _name(snapshot, span, expand):
                    terms[name.phrases[0]] = name
                    break
        else:
            for stem in stems(words[first]):
                if stem not in STOP_STEMS and stem not in _EMPTY:
                    terms.setdefault(stem, QueryTerm(words[first].strip(".'"), [stem]))
        first = end
    if not terms and phrase_of(text):  # Such as "The Who".
        terms[text] = QueryTerm(text, [phrase_of(text)])
    for term in terms.values():
        term.weight = idf(snapshot, term.query(snapshot))
    is_asked = "?" in text or (len(words) > 2 and words[0].lower() in _ASKING)
    is_keywords = len(terms) <= _KEYWORDS and len(words) <= _KEYWORD_WORDS and not is_asked
    return Question(text, list(terms.values()), related=[], keywords=is_keywords)


def _is_name(entry: Entry) -> bool:
    return entry.is_named


def _name(snapshot: Snapshot, span: str, expand: bool) -> QueryTerm | None:
    """An entity's aliases count as the entity. "Blair" does so only where it was resolved to him."""
    phrase = phrase_of(span)
    named = snapshot.entities.named(span)
    if not phrase or (
        span.islower() and (phrase in STOP_STEMS or (named and not _is_name(named[0])))
    ):
        return None
    # "US" as a stem would find every "us".
    term = QueryTerm(span, [phrase] if phrase not in STOP_STEMS else [f"{phrase} {phrase}"])
    entries = [entry for entry in named if _is_name(entry)] or [
        entry
        for alias in known_aliases(span)
        for entry in snapshot.entities.named(alias)
        if _is_name(entry)
    ]
    if entries and entries[0].profile and (expand or named):
        members = snapshot.entities.members(entries[0].profile.canonical) if expand else entries[:1]
        profiles = [entry.profile for entry in members if entry.profile]
        term.canonical, term.label = members[0].slug, profiles[0].label
        term.slugs = frozenset(entry.slug for entry in members)
        term.iri = next((profile.link.iris[0] for profile in profiles if profile.link), None)
        forms = {
            name_key(n): n
            for profile in reversed(profiles)
            for n in (*profile.aliases, profile.label)
        }
        if expand:
            aliases = sorted(form for key, form in forms.items() if key != name_key(span))
            term.aliases = aliases[:_MOST_ALIASES]
    return term


def never_together(snapshot: Snapshot, question: Question, scope: Query) -> list[str]:
    """Notes on what keeps the matches from being an answer."""
    index = snapshot.sentences
    queries = {term.text: term.query(snapshot) for term in question.terms}
    missing = [text for text, query in queries.items() if not index.count(all_of([query, scope]))]
    present = [text for text in queries if text not in missing]
    notes = [f"No sentence has {_listed(missing, 'or')}."] if missing and present else []
    if len(present) > 1 and not index.count(all_of([scope, *(queries[text] for text in present)])):
        notes.append(f"{_listed(present, 'and')} never occur together in a sentence.")
    if notes:
        notes[-1] += " These are partial matches."
    return notes


def _listed(texts: list[str], joiner: str) -> str:
    quoted = [f'"{text}"' for text in texts]
    return f"{', '.join(quoted[:-1])} {joiner} {quoted[-1]}" if len(quoted) > 1 else quoted[0]
