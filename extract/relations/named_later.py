"""The firms that a story's opening only describes, and one of its next sentences names."""

from extract.facts.statements import alike
from extract.factuality.noun_governors import is_definite
from extract.lexicon import words
from extract.relations.noun_steps import after_word, is_registered
from extract.tree import Token, Tree

_FIRMS = words("kinds-of-firms", "units-of-firms", "names-of-units") | {"bank"}
_SHARES = words("portions", "partitives", "control-words") | {"asset"}
_MOST_STEPS = 3


def names_given(described: Token, following: list[Tree]) -> list[Token]:
    """For "two firms", those of "The firms are Halden Inc and Tarn Inc" or "The firm, Halden,"."""
    noun = _firms_meant(described)
    for tree in following if noun else ():
        subjects = (token for token in tree.tokens if token.dep in ("nsubj", "nsubjpass"))
        for subject in subjects:
            if noun and (names := _names_of(subject, noun)):
                return [name for name in names if _is_new(name, tree, is_first=name is names[0])]
    return []


def _firms_meant(token: Token) -> Token | None:
    for _ in range(_MOST_STEPS):
        phrase = token.phrase
        if token.lemma in _FIRMS and phrase and phrase.form == "noun":
            return None if token.has_word(("the",)) or token.child("appos") else token
        inner = after_word(token, "of", "in")
        if not inner or not (token.lemma in _SHARES or (phrase and phrase.form == "amount")):
            break
        token = inner[0]
    return None


def _names_of(subject: Token, noun: Token) -> list[Token]:
    if subject.phrase and subject.phrase.form == "name":  # The parser took the name for the head.
        return [subject] if any(_repeats(child, noun) for child in subject.children) else []
    meant = next(iter(after_word(subject, "of")), subject) if subject.lemma == "name" else subject
    if not _repeats(meant, noun) and (meant.lower, noun.tag) != ("they", "NNS"):
        return []
    name = meant.child("appos") or (subject.head.lemma == "be" and subject.head.child("attr"))
    return alike(name) if name else []


def _repeats(word: Token, noun: Token) -> bool:
    is_firm = word.lemma in (noun.lemma, "company", "firm")
    return is_firm and word.tag == noun.tag and is_definite(word)


def _is_new(name: Token, tree: Tree, *, is_first: bool) -> bool:
    """Further on in a list, a name with no legal form is as often a town."""
    phrase = name.phrase
    if not phrase or phrase.form != "name" or not phrase.referent:
        return False
    earlier = (p.tree for p in phrase.referent.phrases if p.tree.kind != "Title")
    return (is_first or is_registered(phrase)) and all(t.number >= tree.number for t in earlier)
