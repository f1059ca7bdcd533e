"""A query as terms, each with the other ways in which the documents may say it."""

from dataclasses import dataclass, field
from math import log

from tantivy import Occur, Query

from extract.keys import name_key
from kg.errors import UsageError
from kg.index.table import all_of, some_of
from kg.read.candidate import Candidate, Fit, names_of, profile_in
from kg.read.matches import NameMatch
from kg.read.names import match_among, member_called
from kg.read.spelling import did_you_mean, respelt
from kg.retrieve.naming import ASKING, Name, NameFinder
from kg.stemming import STOP_STEMS, stems
from kg.store.snapshot import Snapshot

# A query of keywords has at most this many terms, and this many words.
_KEYWORDS, _KEYWORD_WORDS = 3, 5
_MOST_ALIASES = 8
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
    # Its namesakes. Where a sentence mentions one, the words alone do not count.
    rivals: frozenset[str] = frozenset()
    # The words never count alone: as a stem, "US" would find every "us".
    is_entity_only: bool = False
    match: NameMatch | None = None
    aliases: list[str] = field(default_factory=list)
    canonical: str | None = None
    label: str = ""
    # Its link to a reference.
    iri: str | None = None
    weight: float = 1.0

    def query(self, snapshot: Snapshot) -> Query:
        index = snapshot.sentences
        if self.is_entity_only:
            return index.any_of("entity", self.slugs)
        worded = some_of([index.phrase(phrase.split()) for phrase in self.phrases])
        if self.rivals:
            elsewhere = index.any_of("entity", self.rivals)
            worded = Query.boolean_query([(Occur.Must, worded), (Occur.MustNot, elsewhere)])
        return some_of([worded, index.any_of("entity", self.slugs)]) if self.slugs else worded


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


def parse_question(snapshot: Snapshot, text: str, scope: Query, *, expand: bool) -> Question:
    """A name means its likeliest bearer among the sentences in `scope`."""
    if text.encode(errors="replace").decode() != text:
        raise UsageError(f"{text!a} is not valid UTF-8.")
    finder = NameFinder(snapshot, text, scope)
    words = finder.words
    terms: dict[str, QueryTerm] = {}
    first = 0
    while first < len(words):
        name = finder.name_at(first)
        if name and phrase_of(name.text) and (expand or name.candidates[0].fit == Fit.WHOLE):
            terms[phrase_of(name.text)] = _term_for(snapshot, name, expand)
            first = name.end
            continue
        for stem in stems(words[first]):
            if stem not in STOP_STEMS and stem not in _EMPTY:
                terms.setdefault(stem, QueryTerm(words[first].strip(".'"), [stem]))
        first += 1
    if not terms and phrase_of(text):  # Such as "The Who".
        terms[text] = QueryTerm(text, [phrase_of(text)])
    for term in terms.values():
        term.weight = idf(snapshot, term.query(snapshot))
    is_asked = "?" in text or (len(words) > 2 and words[0].lower() in ASKING)
    is_keywords = len(terms) <= _KEYWORDS and len(words) <= _KEYWORD_WORDS and not is_asked
    return Question(text, list(terms.values()), related=[], keywords=is_keywords)


def _term_for(snapshot: Snapshot, name: Name, expand: bool) -> QueryTerm:
    """An entity's aliases count as the entity. "Blair" does so only where it was resolved to him."""
    taken, *others = name.candidates
    members = taken.members if expand else [member_called(taken, name.text)]
    profiles = list(map(profile_in, members))
    forms = {name_key(n): n for entry in reversed(members) for n in reversed(names_of(entry))}
    aliases = sorted(form for key, form in forms.items() if key != name_key(name.text))
    rivals = [one for one in others if _is_someone_else(one, taken)]
    return QueryTerm(
        name.text,
        [phrase_of(name.text)],
        slugs=frozenset(entry.slug for entry in members),
        rivals=frozenset(slug for one in rivals for slug in one.slugs),
        is_entity_only=name.is_ordinary_too,
        aliases=aliases[:_MOST_ALIASES] if expand else [],
        canonical=members[0].slug,
        label=profiles[0].label,
        iri=next((profile.link.iris[0] for profile in profiles if profile.link), None),
        match=match_among(snapshot, name.text, name.candidates),
    )


def _is_someone_else(other: Candidate, taken: Candidate) -> bool:
    """A bare surname may be the same person unmerged, but one with another first name is not."""
    own, its = (name_key(one.profile.label).split() for one in (taken, other))
    if other.profile.type != "Person" or len(its) == 1:
        return False
    return taken.profile.type != "Person" or (len(own) > 1 and own[0][0] != its[0][0])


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


def spelling_notes(snapshot: Snapshot, question: Question, typed: str) -> list[str]:
    """A suggestion for the words that were searched for, and are in no sentence and no name."""
    plain = {term.phrases[0] for term in question.terms if not term.slugs}
    return did_you_mean(respelt(snapshot, typed, lambda word: phrase_of(word) not in plain))


def _listed(texts: list[str], joiner: str) -> str:
    quoted = [f'"{text}"' for text in texts]
    return f"{', '.join(quoted[:-1])} {joiner} {quoted[-1]}" if len(quoted) > 1 else quoted[0]
