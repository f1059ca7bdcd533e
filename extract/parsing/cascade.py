"""A quick parser reads everything, and a large one reads again what the first is unsure of."""

from collections.abc import Sequence

from extract.parsing import Parsed, Parser

# A segment goes on when the quick parser expects more mistakes a word than this. It is to send
# on about 30% of the words of news, so it must follow the quick parser's weights.
DOUBT_THRESHOLD = 0.11
# What a token's wrong place in or outside a name counts for, against a wrong arc.
NAME_WEIGHT = 1.0
# The chance that the large parser is right about a token, by whether the quick one says the same.
AGREED_ARC_CHANCE = 0.98
DISPUTED_ARC_CHANCE = 0.75
AGREED_NAME_CHANCE = 0.98
DISPUTED_NAME_CHANCE = 0.75


class CascadeParser:
    def __init__(self, quick: Parser, large: Parser, threshold: float = DOUBT_THRESHOLD) -> None:
        self._quick, self._large, self._threshold = quick, large, threshold

    def parse(self, segments: list[str]) -> list[Parsed]:
        parses = self._quick.parse(segments)
        unsure = [n for n, parsed in enumerate(parses) if doubt_of(parsed) > self._threshold]
        for n, better in zip(unsure, self._large.parse([segments[n] for n in unsure]), strict=True):
            parses[n] = _with_chances(better, parses[n])
        return parses


def doubt_of(parsed: Parsed) -> float:
    """Expected mistakes a word. No fact rests on the arc of a punctuation mark."""
    if not len(parsed.arc_chances):
        return float("inf")
    pairs = zip(parsed.arc_chances, parsed.labels, strict=True)
    arcs = [1 - chance for chance, label in pairs if label != "punct"]
    names = sum(1 - chance for chance in parsed.name_chances)
    return (sum(arcs) + NAME_WEIGHT * names) / max(len(arcs), 1)


def _with_chances(large: Parsed, quick: Parsed) -> Parsed:
    def by_agreement(
        ours: Sequence[object], theirs: Sequence[object], agreed: float, disputed: float
    ) -> list[float]:
        if large.words != quick.words:
            return [disputed] * len(ours)
        return [agreed if a == b else disputed for a, b in zip(ours, theirs, strict=True)]

    arcs = by_agreement(_arcs(large), _arcs(quick), AGREED_ARC_CHANCE, DISPUTED_ARC_CHANCE)
    names = by_agreement(_names(large), _names(quick), AGREED_NAME_CHANCE, DISPUTED_NAME_CHANCE)
    return large._replace(
        arc_chances=large.arc_chances or arcs,
        name_chances=large.name_chances or names,
        by_large_model=True,
    )


def _arcs(parsed: Parsed) -> list[tuple[int, str]]:
    return list(zip(parsed.heads, parsed.labels, strict=True))


def _names(parsed: Parsed) -> list[tuple[int, int, str] | None]:
    """The name that each token is in."""
    inside = {i: name for name in parsed.entities for i in range(name[0], name[1])}
    return [inside.get(i) for i in range(len(parsed.words))]
