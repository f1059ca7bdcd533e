"""Print the first ten lines of some dossiers, with their sentences, for another model to label.

python -m benchmarks.dossiers STORE NAME... > sample.jsonl

"line" is what `kg entity NAME` prints, without its citation: the description if there is one, then the
relations, then the events. Whoever labels it adds "label": "belongs" if it is true by its "sentence",
about that entity, understandable alone, of some importance, and no repeat of a line above; else "not".
A dossier of fewer than ten lines is filled up with lines of the part "missing", which do not belong.
"""

import argparse
import json
from collections.abc import Iterator
from itertools import chain, islice, repeat
from pathlib import Path

from kg import Citation, EntityView, Graph
from kg.cli.dossier import first_line, noted

LINES = 10


def _lines(view: EntityView) -> Iterator[tuple[str, str, Citation | None]]:
    if view.summary:
        yield "description", first_line(view), next((d.source for d in view.descriptions), None)
    for relation in view.relations:
        yield "relation", noted(relation), relation.source
    for event in view.events:
        yield "event", noted(event), event.sources[0]


def first_lines(view: EntityView) -> Iterator[dict[str, str | int]]:
    lines = islice(chain(_lines(view), repeat(("missing", "", None))), LINES)
    for number, (part, line, source) in enumerate(lines, 1):
        cited = {"sentence": source.text, "source": source.source()} if source else {}
        yield {"entity": view.label, "number": number, "part": part, "line": line, **cited}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("store", type=Path)
    parser.add_argument("names", nargs="+")
    arguments = parser.parse_args()
    with Graph(arguments.store) as graph:
        for name in arguments.names:
            for line in first_lines(graph.entity(name)):
                print(json.dumps(line, ensure_ascii=False))


if __name__ == "__main__":
    main()
