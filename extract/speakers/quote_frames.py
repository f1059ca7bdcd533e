"""The writer's words around a quotation, in which its speaker may be found."""

from extract.clauses.clause import Clause
from extract.lexicon import words
from extract.lexicon.classes import REPORTING
from extract.speakers.quote_marks import DASHES, Quotation
from extract.speakers.sources import source_of
from extract.tree import Phrase, Tree

SPEAKING = REPORTING | words("speech-acts")
BEFORE_TAG = DASHES | {",", "?", "!", "...", "…", ";"}
_STOPS = frozenset({".", "?", "!", "...", "…"})


class Frames:
    def __init__(
        self, trees: list[Tree], clauses: list[list[Clause]], quotations: list[Quotation]
    ) -> None:
        self.trees, self.clauses = trees, clauses
        # The innermost quotation that each token is in.
        self.quoted = {token: q for q in quotations for token in q.tokens()}

    def level(self, quotation: Quotation) -> Quotation | None:
        """The speech that it stands in."""
        tree, first, _ = quotation.parts[0]
        return self.quoted.get(tree.tokens[first - 1])

    def verbs_around(self, tree: Tree, quotation: Quotation) -> list[Clause]:
        """A sentence's verbs that are outside the quotation, and in no other beside it."""
        level = self.level(quotation)
        found = [
            clause
            for clause in self.clauses[tree.number]
            if not clause.implied and self.quoted.get(clause.verb) is level
        ]
        return sorted(found, key=lambda clause: clause.verb.i)

    def source(self, clause: Clause, quotation: Quotation) -> Phrase | None:
        source = source_of(clause)
        is_outside = source and self.quoted.get(source.head) is self.level(quotation)
        return source if source and is_outside and source.head.lower != "you" else None


def is_set_apart(quotation: Quotation) -> bool:
    """Whether it stands as a sentence, and is not woven into the writer's own."""
    tree, first, _ = quotation.parts[0]
    last, _, end = quotation.parts[-1]
    is_led_in = first == 1 or tree.tokens[first - 2].text in (":", ",")
    edge = [token.text for token in last.tokens[end - 1 : end + 2]]
    return is_led_in and (edge[0] in BEFORE_TAG or not _STOPS.isdisjoint(edge))


def is_one_of(clause: Clause, verbs: frozenset[str]) -> bool:
    return clause.verb.lemma in verbs or clause.action in verbs
