"""Lay an entity out with those around it, for drawing as SVG. The same edges give the same picture."""

from collections.abc import Sequence
from typing import NamedTuple

from kg.read.edges import Edge
from kg.read.relation_lines import RelationLine

_WIDE, _NARROW = 900, 340
_WIDE_ROW, _NARROW_ROW = 54, 50
# From the middle of the wide picture: where an edge stops bending, and where it ends.
_BEND, _REACH = 85, 275
_TRUNK, _BRANCH, _HEAD = 16, 52, 22
_WIDE_NAME, _WIDE_EDGE, _NARROW_TEXT = 19, 28, 32
_SHAPES = {"Person": "person", "Organization": "organisation", "Location": "place"}
_PLAIN = ("asserted", "")


class Text(NamedTuple):
    x: int
    y: int
    anchor: str
    words: str


class Spoke(NamedTuple):
    """`path` leads from the middle to a node at `x` and `y`."""

    edge: Edge
    path: str
    x: int
    y: int
    name: Text
    label: Text


class Layout(NamedTuple):
    width: int
    height: int
    x: int
    y: int
    name: Text
    spokes: list[Spoke]


def shape_of(type: str) -> str:
    return _SHAPES.get(type, "other")


def edge_label(edge: Edge) -> str:
    """The other's part in a relation, or the office. A status comes first, so it is never cut off."""
    line, count = edge.relation, edge.other.sentences
    if line is None:
        return f"together in {count:,} sentence{'s' * (count != 1)}"
    return ": ".join(filter(None, (_standing(line), _tie(line, edge.other.iri))))


def _tie(line: RelationLine, other: str) -> str:
    labels = {part.role: part.label for part in line.parts}
    role = next((part.role for part in line.parts if part.entity == other), None)
    # Between a buyer and a seller, a bare "buyer" would say that the one bought the other.
    if "seller" in labels and "target" in labels:
        sold = " of ".join(labels[name] for name in ("stake", "target") if name in labels)
        return f"sale by {labels['seller']}" if role == "target" else f"{role} of {sold}"
    kind = f"{line.type} of {labels['stake']}" if "stake" in labels else line.type
    is_plain = role in (None, "person", "organisation", "place", "spouse")
    return labels.get("position") or (kind if is_plain else f"{kind} ({role})")


def _standing(line: RelationLine) -> str:
    status = "" if line.status in (*_PLAIN, "completed") else line.status
    if line.note.startswith("not;"):
        status = f"not {status}"
    if not status and "according to" in line.note:
        status = "reported"
    return ", ".join(filter(None, (status, "disputed" * line.disputed)))


def wide_layout(name: str, edges: Sequence[Edge]) -> Layout:
    """A fan to either side, read down the left and then down the right."""
    half = (len(edges) + 1) // 2
    height = max(half, 2) * _WIDE_ROW + 20
    x, y = _WIDE // 2, height // 2
    spokes = []
    for side, column in ((-1, edges[:half]), (1, edges[half:])):
        for n, edge in enumerate(column):
            row = y + (2 * n + 1 - len(column)) * _WIDE_ROW // 2
            turn, bend, end = (x + side * far for far in (_BEND // 2, _BEND, _REACH))
            outward, inward = ("start", "end")[::side]
            spokes.append(
                Spoke(
                    edge,
                    f"M{x} {y}C{turn} {y} {turn} {row} {bend} {row}H{end}",
                    end,
                    row,
                    Text(end + side * 15, row + 5, outward, _cut(edge.other.label, _WIDE_NAME)),
                    Text(end - side * 14, row - 7, inward, _cut(edge_label(edge), _WIDE_EDGE)),
                )
            )
    return Layout(_WIDE, height, x, y, Text(x, y + 32, "middle", _cut(name, _WIDE_NAME)), spokes)


def narrow_layout(name: str, edges: Sequence[Edge]) -> Layout:
    """A tree for a phone, where a fan's words would be too small."""
    spokes = []
    for n, edge in enumerate(edges, 1):
        row = _HEAD + n * _NARROW_ROW
        spokes.append(
            Spoke(
                edge,
                f"M{_TRUNK} {row - _NARROW_ROW}V{row}H{_BRANCH}",
                _BRANCH,
                row,
                Text(_BRANCH + 15, row + 5, "start", _cut(edge.other.label, _NARROW_TEXT)),
                Text(_TRUNK + 8, row - 15, "start", _cut(edge_label(edge), _NARROW_TEXT + 10)),
            )
        )
    head = Text(_TRUNK + 18, _HEAD + 5, "start", _cut(name, _NARROW_TEXT))
    return Layout(_NARROW, 2 * _HEAD + len(edges) * _NARROW_ROW, _TRUNK, _HEAD, head, spokes)


def _cut(words: str, most: int) -> str:
    return words if len(words) <= most else f"{words[: most - 1].rstrip()}…"
