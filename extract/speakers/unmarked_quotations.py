"""Quotations with no marks: the sentences that follow "Marr wrote:"."""

from extract.clauses.actors import is_person
from extract.clauses.clause import Clause
from extract.lexicon.classes import REPORTING
from extract.speakers.quote_marks import LONGEST_PARAGRAPH, MARKS, Quotation
from extract.speakers.sources import source_of
from extract.tree import Tree


def unmarked_quotations(trees: list[Tree], clauses: list[list[Clause]]) -> list[Quotation]:
    """Only layout tells where such a quotation ends, so its speaker is a guess."""
    found = []
    for tree in trees:
        if tree.kind != "Prose" or tree.reading.find(":", tree.start, tree.end) < 0:
            continue
        lead_in = next((c for c in clauses[tree.number] if _leads_in(c)), None)
        if lead_in and (block := _block_after(tree, trees)):
            parts = [(sentence, 0, len(sentence.tokens)) for sentence in block]
            speaker = source_of(lead_in)
            found.append(Quotation(parts, speaker, speaker_is_guess=speaker is not None))
    return found


def _leads_in(clause: Clause) -> bool:
    tree, verb = clause.tree, clause.verb
    if clause.implied or verb.lemma not in REPORTING or tree.after(verb) != ":":
        return False
    if verb.lemma == "continue" and not (clause.subject and is_person(clause.subject)):
        return False  # "The strike continues:"
    return not clause.negated and tree.after(tree.tokens[verb.i + 1]) not in MARKS


def _block_after(lead_in: Tree, trees: list[Tree]) -> list[Tree]:
    """The rest of the paragraph, or the next one after a final colon. A list is no such block."""
    following = trees[lead_in.number + 1 : lead_in.number + 2 + LONGEST_PARAGRAPH]
    if not following or not following[0].tokens:
        return []
    first = following[0]
    is_plain = (
        first.tokens[0].text[0].isalpha() and first.source[lead_in.end : first.start].isspace()
    )
    paragraph = first.paragraph if lead_in.tokens[-1].text == ":" else lead_in.paragraph
    block = [tree for tree in following if tree.paragraph == paragraph and tree.tokens]
    if not is_plain or len(block) > LONGEST_PARAGRAPH:
        return []
    return block
