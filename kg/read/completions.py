"""The entities that someone may be typing the name of."""

from tantivy import Query

from extract.keys import name_key
from kg.index.table import all_of
from kg.read.bearers import candidates_for
from kg.read.matches import Bearer
from kg.read.names import bearer_of, commonest_bearers
from kg.read.suggestions import suggestions_for
from kg.store.snapshot import Snapshot

_LONGEST_NAME = 80
# Terms and dates, which are left out, may be commoner than the names.
_ENTRIES_READ = 80


def completions_of(snapshot: Snapshot, text: str, limit: int) -> list[Bearer]:
    """Names with words that begin as those typed do; failing them, names that are spelt alike."""
    is_sound = len(text) <= _LONGEST_NAME and text.isprintable()
    if not (words := name_key(text).split() if is_sound else []):
        return []
    table = snapshot.entities
    beginnings = [Query.fuzzy_term_query(table.schema, "word", w, 0, prefix=True) for w in words]
    if found := commonest_bearers(snapshot, all_of(beginnings), _ENTRIES_READ, limit):
        return found
    alike = (candidates_for(table, label) for label in suggestions_for(table, text)[:limit])
    near = [bearer_of(snapshot, candidates[0]) for candidates in alike if candidates]
    return list({one.iri: one for one in near}.values())
