"""What a user may have meant by a name that no entity bears."""

from difflib import SequenceMatcher

from tantivy import Query

from extract.keys import name_key
from kg.index.entities import EntityTable
from kg.index.table import all_of, some_of
from kg.read.candidate import names_of, profile_in
from kg.read.wordings import tidied, titled, without_possessive

_MOST_SUGGESTIONS = 5
_ENTRIES_READ = 150
_MOST_WORDS, _LONGEST_WORD = 6, 40
_LEAST_LIKENESS = 0.7
# What each doubling of an entity's documents adds to its likeness.
_FAME = 0.025


def suggestions_for(table: EntityTable, name: str) -> list[str]:
    """Labels, the likeliest first. A misspelt surname or alias finds its entity too."""
    bare = without_possessive(tidied(name))
    title = titled(bare)
    scores: dict[str, float] = {}
    for key in {name_key(bare), title.key if title else name_key(bare)}:
        for canonical, score in _alike(table, key).items():
            scores[canonical] = max(score, scores.get(canonical, 0))
    leaders = sorted(table.entries("slug", scores), key=lambda e: (-scores[e.slug], e.slug))
    return list(dict.fromkeys(profile_in(entry).label for entry in leaders))[:_MOST_SUGGESTIONS]


def _alike(table: EntityTable, key: str) -> dict[str, float]:
    typed = [word[:_LONGEST_WORD] for word in key.split()[:_MOST_WORDS]]
    if not typed:
        return {}
    parts = [Query.fuzzy_term_query(table.schema, "word", w, 1 + (len(w) > 5)) for w in typed]
    entries = table.commonest(all_of(parts), _ENTRIES_READ)
    if len(parts) > 1:
        entries += table.commonest(some_of(parts), _ENTRIES_READ)
    matcher = SequenceMatcher(None, "", " ".join(typed))
    scores: dict[str, float] = {}
    for entry in entries:
        profile, likeness = profile_in(entry), 0.0
        forms = {name_key(form) for form in names_of(entry)}
        if entry.is_named:
            label = name_key(profile.label).split()
            part = label[-len(typed) :] if profile.type == "Person" else label[: len(typed)]
            forms.add(" ".join(part))
        for form in forms:
            matcher.set_seq1(form)
            if matcher.quick_ratio() >= _LEAST_LIKENESS:
                likeness = max(likeness, matcher.ratio())
        if likeness >= _LEAST_LIKENESS:
            score = likeness + _FAME * entry.tally.documents.bit_length()
            scores[profile.canonical] = max(score, scores.get(profile.canonical, 0))
    return scores
