"""From words that stand for a party to its name: "its Halden unit", "5 pct of Halden's shares"."""

from collections.abc import Iterator
from typing import NamedTuple

from extract.clauses.participants import participant
from extract.facts.statements import alike
from extract.factuality.noun_governors import is_definite
from extract.lexicon import words
from extract.relations.noun_steps import after_word, is_named_as_firm, is_registered, said_again
from extract.relations.parties import is_named
from extract.relations.vehicles import bidder_behind
from extract.tree import Phrase, Token, Tree

_MOST_STEPS = 6
_LEAST_CHANCE = 0.5
_PORTIONS = words("portions", "lesser-fractions")
_CONTROL, _REST, _ALL = words("control-words"), words("rest-words"), words("all-words")
_NOT_NARROWING = (
    _ALL | _REST | _CONTROL | {"certain", "principal", "operating", "minority", "major"}
)
_OWN = frozenset({"its", "his", "her", "their"})
_HELD = words("held-things")
_GATHERINGS = words("gatherings")
_LEADING = words("leading-verbs")
_UNITS = words("units-of-firms")

_LEGAL_FORMS = words("legal-forms")
_GOING_BY_A_NAME = frozenset("business chain group company venture complex brand line".split())
_WHOLE_FIRMS = frozenset({"firm", "company", "group"})
_GO_BETWEENS = words("go-betweens")
_PARTITIVES = words("partitives")
_CONTROLLING_SHARE = 50


class Trail(NamedTuple):
    """A word that may name a party, and the words that led to it."""

    tree: Tree
    end: Token
    steps: tuple[Token, ...]


def trails(
    tree: Tree,
    token: Token,
    through: frozenset[str],
    called: frozenset[str],
    steps: tuple[Token, ...] = (),
) -> list[Trail]:
    phrase = participant(tree, token)
    if based := _based_there(phrase):
        return [Trail(tree, based.head, steps)]
    if principals := _principals(phrase.head):
        return [Trail(tree, principal, steps) for principal in principals]
    if "subsidiary" in through and (parent := bidder_behind(phrase)):
        return [Trail(tree, parent, steps)]
    if is_named(phrase) or len(steps) >= _MOST_STEPS:
        return [Trail(tree, phrase.head, steps)]
    steps = (*steps, token)
    if phrase.antecedent and phrase.reference_chance >= _LEAST_CHANCE:
        earlier = phrase.antecedent
        return trails(earlier.tree, earlier.head, through, called, steps)
    for onward in _ways_on(tree, phrase.head, through, called):
        found = [trail for t in onward for trail in trails(tree, t, through, called, steps)]
        if named := [trail for trail in found if _is_party(trail.end)]:
            return named
    return [Trail(tree, token, steps[:-1])]


def _based_there(town: Phrase) -> Phrase | None:
    """In "with Albany, N.Y.-based Halden", the parser may take the town for the party."""
    tree = town.tree
    if town.form != "name" or tree.after(town.last) != ",":
        return None
    following = tree.tokens[town.last.i + 2 : town.last.i + 5]
    based = next((token for token in following if token.lower.endswith("based")), None)
    if not based or not following[0].text[0].isupper() or is_registered(town):
        return None
    return next((p for p in tree.phrases if p.form == "name" and p.last.i > based.i), None)


def _principals(name: Token) -> list[Token]:
    """Norvik, in "Tarn Bank, acting for Norvik, offered"."""
    beside = (*name.children, *(name.head.children if name.dep == "nsubj" else ()))
    for word in (*beside, *(c for w in beside if w.lower == "acting" for c in w.children)):
        following = word.child("pobj")
        if following and following.lower == "behalf":
            return after_word(following, "of")
        if following and word.lower == "for" and word.head.lower == "acting":
            return [following]
    return []


def _is_party(token: Token) -> bool:
    return token.phrase is not None and is_named(token.phrase)


def _ways_on(
    tree: Tree, noun: Token, through: frozenset[str], called: frozenset[str]
) -> Iterator[list[Token]]:
    """Where the name may be, the likeliest place first."""
    if noun.lower == "whose":
        yield [above.head for above in noun.ancestors() if above.dep == "relcl"][:1]
    if noun.lower == "one":  # "one of its units, Halden"
        yield [child for child in noun.children if child.dep == "appos"]
    names = _names_before(tree, noun)
    if noun.lemma in called:
        # In "a Norvik unit" and in a headline's "Norvik unit", the name is its owner's.
        is_listed = noun.tag == "NNS" and any(name.dep == "conj" for name in names)
        if (
            is_listed
            or noun.child("poss")
            or (noun.has_word(("the",)) and _is_own_name(noun, names))
        ):
            yield names if _are_as_many(noun, names) and not _bear_its_name(noun, names) else []
        # "The firm of Marr and Rell", but not "the publishing group of Norvik"
        is_part = noun.lemma == "group" and _is_narrowed(noun)
        if noun.lemma in _WHOLE_FIRMS and noun.has_word(("the",)) and not is_part:
            yield [t for t in after_word(noun, "of") if not _is_place(t)]
        if noun.lemma in ("group", "company"):  # "the group of companies comprising Halden"
            parts = (c for n in (noun, *after_word(noun, "of")) for c in n.children)
            yield [t for c in parts if c.lower == "comprising" and (t := c.child("dobj"))]
    if noun.lemma in _GATHERINGS and noun.lemma in through:
        yield _leaders(noun)
    is_share = noun.phrase is not None and noun.phrase.type in ("Percentage", "Number")
    is_share |= noun.lower == "units" and noun.has_word(("outstanding",))  # A partnership's
    if is_share or noun.lemma in through or noun.lower in _PARTITIVES:
        is_property = noun.lemma in ("asset", "business") or noun.lower == "interests"
        if is_property and (tree.kind == "Title" or _is_narrowed(noun)):
            return
        yield [t for t in after_word(noun, "in", "of") if not _is_place(t)]
        yield names
        if noun.lemma not in _HELD and not (is_share and _following_in(tree, noun)):
            yield [child for child in noun.children if child.dep == "poss"]
        yield [other for other in said_again(noun) if not _is_party(other)]
        if noun.lemma == "asset":  # "The assets, patents and name of Halden"
            yield [t for t in after_word(noun.conjuncts()[-1], "of") if not _is_place(t)]
        yield [t for c in noun.children if c.lemma == "represent" if (t := c.child("dobj"))]
        yield [t for t in _following_in(tree, noun) if not _is_place(t)]


def _names_before(tree: Tree, noun: Token) -> list[Token]:
    """Not places, as in "its Ohio unit", unless the noun is "government"."""
    found = []
    for child in noun.children:
        if child.i < noun.i and child.dep in ("compound", "nmod", "amod"):
            if not child.phrase:  # "its Halden shipping unit"
                found += _names_before(tree, child) if child.tag[0] == "N" else []
            elif child.phrase.form == "name" and child.phrase.first.lower not in (
                "class",
                "series",
            ):
                found += alike(child)
    return [name for name in found if not _is_place(name) or noun.lemma == "government"]


def _are_as_many(noun: Token, names: list[Token]) -> bool:
    """ "Its Bus and Parts business" is not two firms, and "its Halden plants" are not Halden."""
    if noun.tag == "NNS":
        return len(names) > 1 or noun.lemma == "operation"
    return all(name.dep != "conj" for name in names)


def _bear_its_name(noun: Token, names: list[Token]) -> bool:
    """Norvik is not what is sold in "its Norvik line", nor mostly in "the Norvik business"."""
    owner = noun.child("poss")
    for name in (token.phrase for token in names if token.phrase):
        if owner and owner.phrase and owner.phrase.referent is name.referent:
            return noun.lemma not in _UNITS
        is_business = not owner and noun.lemma == "business" and not after_word(noun, "of")
        if is_business or noun.lemma in ("line", "brand"):
            return is_registered(name) and name.last.lower not in _LEGAL_FORMS
    return False


def _is_own_name(noun: Token, names: list[Token]) -> bool:
    """ "The Halden unit of Norvik" and "the Halden chain". "The Norvik unit" may be Norvik's."""
    is_registered_name = any(
        name.phrase and name.phrase.last.lower in _LEGAL_FORMS for name in names
    )
    return bool(after_word(noun, "of")) or is_registered_name or noun.lemma in _GOING_BY_A_NAME


def _is_place(token: Token) -> bool:
    phrase = token.phrase
    kind = (phrase.referent or phrase).type if phrase and not is_registered(phrase) else None
    if phrase and phrase.form == "name" and is_named_as_firm(phrase):
        return False
    return kind in ("Location", "Group", "Date", "Money")


def _is_narrowed(noun: Token) -> bool:
    """The assets of Halden are Halden. Its shipping assets are not."""
    for child in noun.children:
        if child.dep in ("compound", "nmod", "amod") and child.lower not in _NOT_NARROWING:
            if not (child.phrase and child.phrase.form == "name") or _is_place(child):
                return True
    owner = noun.child("poss")
    is_of_a_name = after_word(noun, "of") or (
        owner and owner.tag == "NNP" and not noun.child("compound", "nmod")
    )
    return noun.lemma == "business" and not is_of_a_name


def _leaders(group: Token) -> list[Token]:
    """Of "a group led by Marr", "a Marr-led group" and "a group of firms including Norvik"."""
    nouns = [group, *after_word(group, "of")]
    if any(word.lemma in _GO_BETWEENS for word in (*nouns, *group.children)):
        return []
    for noun in nouns:
        for verb in noun.children:
            if verb.lemma in _LEADING:
                by = after_word(verb, "by", "of")
                leaders = by or [c for c in verb.children if c.dep in ("pobj", "dobj", "npadvmod")]
                if leaders:
                    return [t for leader in leaders for t in alike(leader) if not _is_place(t)]
    return []


def _following_in(tree: Tree, noun: Token) -> list[Token]:
    """The parser may hang the "in" of "a stake in Halden" on the verb."""
    following = tree.tokens[noun.i + 1 : noun.i + 2]
    return [t for word in following if word.lower in ("in", "of") if (t := word.child("pobj"))]


def is_portion(steps: tuple[Token, ...], share: Phrase | None) -> bool:
    """Whether the words lead to too few of a firm's shares to control it."""
    is_own = any(step.has_word(_OWN) for step in steps)  # "Sold the rest of its shares"
    if any(_says(step, _CONTROL) or (_says(step, _REST) and not is_own) for step in steps):
        return False
    if any(_is_not_yet_owned(token) for step in steps[:1] for token in step.subtree()):
        return False
    if share and share.amount:
        return float(share.amount.value) < _CONTROLLING_SHARE
    return any(map(_is_some, steps)) and (is_own or not any(_says(step, _ALL) for step in steps))


def _is_not_yet_owned(verb: Token) -> bool:
    """ "The 45 pct that it does not own" is the rest."""
    return verb.lemma in ("own", "hold") and verb.child("neg") is not None


def _says(noun: Token, wanted: frozenset[str]) -> bool:
    return noun.lower in wanted or noun.has_word(wanted)


def _is_some(noun: Token) -> bool:
    """ "A stake" and "900 shares" are. "The stock of Halden" is all of it."""
    if noun.lemma in ("share", "stock") and is_definite(noun):
        return noun.child("nummod") is not None or noun.has_word(_OWN)
    return noun.lemma in _PORTIONS or noun.has_word(("certain",))
