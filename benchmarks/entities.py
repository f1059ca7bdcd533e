"""Print a store's top entities, or a sample of its automatic merges, to be labelled.

python -m benchmarks.entities STORE --ranks 1 100 > entities.jsonl
python -m benchmarks.entities STORE --merges 100 --seed 1 > merges.jsonl

An entity is flawed by a wrong merge, a missed merge with another of those printed, or a wrong label,
type or link. A merge is right or wrong. Whoever labels a line adds "verdict".
"""

import argparse
import json
import random
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from kg import Graph
from kg.identity.pairs import automatic_merges
from kg.index.entities import Entry
from kg.index.table import all_of
from kg.store.snapshot import Snapshot

_RANKED_TYPES = ("Person", "Organization", "Location")
_MOST_NAMES = 15


def ranked(snapshot: Snapshot) -> list[tuple[Entry, int]]:
    """By mentions, as `kg query top-entities` ranks them, but without its limit."""
    entries = {entry.slug: entry for entry in snapshot.entities.all()}
    mentions: Counter[str] = Counter()
    for record in snapshot.documents.records(all_of([])):
        for mention in record.annotations.mentions:
            entry = None if mention.entity is None else entries.get(record.slugs[mention.entity])
            if entry and entry.profile:
                mentions[entry.profile.canonical] += 1
    leaders = [entries[name] for name in mentions if entries[name].profile.type in _RANKED_TYPES]
    leaders.sort(key=lambda entry: (-mentions[entry.slug], entry.profile.label))
    return [(entry, mentions[entry.slug]) for entry in leaders]


def sentences_of(snapshot: Snapshot, slugs: list[str], count: int, seed: int) -> list[str]:
    """One from each of some documents that are drawn at random."""
    hits = snapshot.sentences.hits(snapshot.sentences.any_of("entity", slugs))
    firsts = {hit.document: hit.number for hit in sorted(hits, reverse=True)}
    keys = random.Random(seed).sample(sorted(firsts), min(count, len(firsts)))
    records = snapshot.documents.records(snapshot.documents.with_keys(keys))
    return sorted(" ".join(r.sentence_text(firsts[r.document.key]).split()) for r in records)


def entity_rows(snapshot: Snapshot, args: argparse.Namespace) -> Iterator[dict]:
    first, last = args.ranks
    for rank, (entry, mentions) in enumerate(ranked(snapshot)[first - 1 : last], first):
        members, names, aliases = snapshot.entities.members(entry.slug), Counter(), Counter()
        for member in members:
            names[member.profile.label] += member.tally.documents
            aliases.update(member.tally.forms)
        slugs = [member.slug for member in members]
        yield {
            "rank": rank,
            "label": entry.profile.label,
            "type": entry.profile.type,
            "link": entry.profile.link and entry.profile.link.iris[0],
            "mentions": mentions,
            "documents": entry.prominence,
            "members": dict(names.most_common(_MOST_NAMES)),
            "aliases": dict(aliases.most_common(_MOST_NAMES)),
            "sentences": sentences_of(snapshot, slugs, args.sentences, args.seed),
        }


def merge_rows(snapshot: Snapshot, args: argparse.Namespace) -> Iterator[dict]:
    def side(entry: Entry) -> dict:
        return {
            "label": entry.profile.label,
            "documents": entry.tally.documents,
            "sentences": sentences_of(snapshot, [entry.slug], args.sentences, args.seed),
        }

    merges = automatic_merges(snapshot.entities, snapshot.settings)
    pairs = sorted(merges, key=lambda pair: pair.entry.slug)
    for pair in random.Random(args.seed).sample(pairs, min(args.merges, len(pairs))):
        yield {"name": side(pair.entry), "joined to": side(pair.other), "reason": pair.reason}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("store", type=Path)
    wanted = parser.add_mutually_exclusive_group(required=True)
    wanted.add_argument("--ranks", type=int, nargs=2, metavar=("FIRST", "LAST"))
    wanted.add_argument("--merges", type=int, metavar="COUNT")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--sentences", type=int, default=3, help="for each entity or side")
    args = parser.parse_args()
    for row in (entity_rows if args.ranks else merge_rows)(Graph(args.store).snapshot(), args):
        print(json.dumps(row, ensure_ascii=False))


if __name__ == "__main__":
    main()
