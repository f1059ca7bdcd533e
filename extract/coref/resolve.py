"""Point "I" and "we" in a quotation at its speaker."""

from extract.facts.quotations import Quotation
from extract.tree import Tree


def resolve_references(trees: list[Tree], quotations: list[Quotation]) -> None:
    for quotation in quotations:
        speaker = quotation.speaker
        for tree, first, end in quotation.parts:
            for token in tree.tokens[first:end]:
                if (
                    token.phrase
                    and speaker
                    and speaker.referent
                    and token.lower in ("i", "me", "my")
                ):
                    token.phrase.antecedent, token.phrase.referent = speaker, speaker.referent
