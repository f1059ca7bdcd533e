"""What an agreement provides for, and what a sentence only supposes."""

from extract.clauses.clause import Clause
from extract.lexicon import words
from extract.relations.definitions import RelationType
from extract.relations.links import is_reached
from extract.relations.noun_steps import after_word
from extract.relations.scenes import Scene
from extract.relations.stages import stage_told_by
from extract.tree import Token, Tree

_PROVIDING = frozenset({"call", "provide", "allow"})
_OPTIONS = frozenset({"option", "right", "warrant"})
_SUPPOSING = frozenset({"if", "unless"})
_NOT_YET = words("not-yet")
_AGREED = "agreed"


def agreement_behind(scene: Scene, clause: Clause, kind: RelationType) -> Token | None:
    """ "An agreement that calls for Norvik to buy", "under the agreement, Norvik offered" """
    tree, word = scene.site.tree, scene.site.word
    if clause.factuality in ("Denied", "Cancelled") or word.has_word(("may", "could", "might")):
        return None
    if not scene.event and (terms := _terms_cited(scene, kind)):
        return terms
    papers: list[Token] = []
    for above in word.ancestors() if not scene.event else ():
        if above.lemma in _PROVIDING:
            papers += filter(None, (above.head, above.child("nsubj"), above.head.child("dobj")))
        elif clause.is_infinitive and tree.after(above) == "for":
            papers.append(above.head.head if above.lemma == "intent" else above)
    for paper in papers:
        is_one = paper.tag[0] == "N" and stage_told_by(paper.lemma, kind) == _AGREED
        is_optional = any(token.lemma in _OPTIONS for token in tree.tokens[paper.i : word.i])
        if is_one and not is_optional and _stands(paper, clause, scene):
            return paper
    return None


def _terms_cited(scene: Scene, kind: RelationType) -> Token | None:
    """ "Under the merger terms, Norvik will pay", "according to a letter of intent" """
    tree, word = scene.site.tree, scene.site.word
    if not word.has_word(("will",)) and word.lemma != "offer":
        return None
    for mark in (*tree.tokens[: word.i], *word.subtree()):
        is_citing = mark.lower == "under" or (mark.lower, tree.before(mark)) == ("to", "according")
        if is_citing and (noun := mark.child("pobj")):
            paper = next(iter(after_word(noun, "of")), noun) if noun.lemma == "term" else noun
            is_deal = paper.lemma == "deal" or (
                paper.lemma == "term" and paper.has_word(("merger",))
            )
            is_signed = is_deal or stage_told_by(paper.lemma, kind) == _AGREED
            if is_signed and not paper.has_word(_NOT_YET):
                return paper
    return None


def _stands(paper: Token, clause: Clause, scene: Scene) -> bool:
    """Also one that a board approved."""
    above = scene.clauses.get(paper.head)
    if above and above.action == "approve" and above.factuality == "Asserted":
        return True
    return is_reached(paper, _AGREED, clause, scene.clauses)


def is_supposed(tree: Tree, verb: Token) -> bool:
    """ "Collapses", in "if it performs but the deal collapses", wherever the parser hung it."""
    if verb.tag not in ("VBZ", "VBP"):
        return False
    for token in reversed(tree.tokens[: verb.i]):
        if token.lower in _SUPPOSING or token.lower == ",":
            return token.lower != ","
    return False
