"""Where a relation may be told with no verb: at a noun, a title, a name, or in "Oslo-based"."""

from collections.abc import Iterator

from extract.clauses.clause import Clause, enclosing
from extract.lexicon import words
from extract.relations.bearers import Bearer, bearers, named_beside
from extract.relations.definitions import Catalogue, Wording
from extract.relations.slots import Site
from extract.relations.titles import EX, name_around
from extract.tree import Phrase, Token, Tree

Sites = Iterator[tuple[Site, list[tuple[str, Wording]]]]
_BESIDE_A_NAME = frozenset({"prep", "poss", "appos", "compound", "nmod"})
# They are read at their first word: a director general is no general.
_TWO_WORD_OFFICES = words("after-offices") - {"attorney general"}
_BEFORE_A_NAME = frozenset({"compound", "nmod"})


def verbless_sites(tree: Tree, clauses: dict[Token, Clause], catalogue: Catalogue) -> Sites:
    for phrase in tree.phrases:
        if phrase.form == "noun" and _wordings_of(phrase.head, catalogue):
            yield from _at_noun(tree, phrase.head, clauses, catalogue)
        elif phrase.form == "name" and phrase.referent:
            yield from _at_name(phrase, clauses, catalogue)


def _wordings_of(noun: Token, catalogue: Catalogue) -> list[tuple[str, Wording]] | None:
    return catalogue.nouns.get(noun.lemma.removeprefix(EX)) or catalogue.nouns.get(noun.lower)


def _at_noun(tree: Tree, noun: Token, clauses: dict[Token, Clause], catalogue: Catalogue) -> Sites:
    wordings = _wordings_of(noun, catalogue)
    if not wordings or f"{tree.before(noun)} {noun.lower}" in _TWO_WORD_OFFICES:
        return
    described = list(
        bearers(noun, clauses) if noun.phrase else map(Bearer, named_beside(tree, noun))
    )
    if not described and not (
        noun.phrase and (noun.phrase.antecedent or noun.phrase.form == "name")
    ):
        wordings = [(name, w) for name, w in wordings if "self" not in w.parts.values()]
    telling = next((bearer.clause for bearer in described), None)
    own = [bearer.token for bearer in described if bearer.clause is telling]
    yield Site(tree, noun, telling, None, own or [noun], around=enclosing(noun, clauses)), wordings


def _at_name(name: Phrase, clauses: dict[Token, Clause], catalogue: Catalogue) -> Sites:
    tree, head = name.tree, name.head
    assert name.referent
    beside = [child for child in head.children if child.dep in _BESIDE_A_NAME]
    if beside and (wordings := catalogue.nouns.get(f"<{name.referent.type.lower()}>")):
        yield Site(tree, head, bearers=[head, *_listed_before(name)]), wordings
    if name.referent.type == "Group":  # "Democrat Ilse Marr"
        yield from _at_noun(tree, head, clauses, catalogue)
    for child in beside:
        for title in child.conjuncts() if child.dep in _BEFORE_A_NAME else ():
            if not title.phrase:  # One that is a phrase has its own turn.
                yield from _at_noun(tree, title, clauses, catalogue)
    if tree.after(name.last) == "-" and name.last.i + 2 < len(tree.tokens):
        yield from _at_participle(name, catalogue)


def _listed_before(name: Phrase) -> list[Token]:
    """Marr too is of Norvik, in "Ilse Marr and Tom Berg of Norvik"."""
    other, tree = name.head.head, name.tree
    if name.head.dep != "conj" or (tree.before(name.first), tree.after(name.last)) != ("and", "of"):
        return []
    is_bare = all(child.dep in ("flat", "cc", "conj") for child in other.children)
    return [other] if is_bare and name.type == "Person" and other.dep != "conj" else []


def _at_participle(prefix: Phrase, catalogue: Catalogue) -> Sites:
    participle = prefix.tree.tokens[prefix.last.i + 2]
    is_adjective = participle.tag in ("VBN", "VBD") and participle.dep == "amod"
    if is_adjective and (wordings := catalogue.verbs.get(participle.lemma)):
        noun = participle.head
        while noun.dep in _BEFORE_A_NAME and not name_around(noun):  # "Oslo-based oil firm Norvik"
            noun = noun.head
        yield Site(prefix.tree, participle, bearers=[noun], prefix=prefix.head), wordings
