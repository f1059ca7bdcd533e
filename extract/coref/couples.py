"""In "Marr married Berg. They had a son, Erik", the parents are Marr and Berg."""

from extract.tree import Phrase, Token, Tree

CHILDREN = frozenset({"child", "son", "daughter"})
_BOTH = frozenset({"they", "their", "couple"})
_SPOUSES = frozenset({"wife", "husband"})


def note_parents(child: Phrase, before: Tree | None) -> None:
    noun = child.head.first_conjunct()
    while noun.dep == "appos":  # "Two children: a son and a daughter"
        noun = noun.head
    whose = noun.child("poss") or (noun.head.child("nsubj") if noun.head.lemma == "have" else None)
    if not whose or whose.lower not in _BOTH:
        return
    earlier = [*(before.tokens if before else ()), *child.tree.tokens[: whose.i]]
    child.parents = next(filter(None, map(_married_at, reversed(earlier))), ())


def _married_at(word: Token) -> tuple[Phrase, ...]:
    if word.lemma == "marry" or word.lower == "married":
        verb = word.head if word.dep == "acomp" else word
        to = next((c.child("pobj") for c in word.children if c.lower == "to"), None)
        subject = verb.child("nsubj", "nsubjpass") or verb.first_conjunct().child("nsubj")
        pair = [subject, word.child("dobj") or to]
    elif word.lower in _SPOUSES:
        pair = [word.child("poss"), word]
    else:
        return ()
    people = [_person(token) for token in pair if token]
    return tuple(filter(None, people)) if len(people) == 2 and all(people) else ()


def _person(token: Token) -> Phrase | None:
    phrases = (word.phrase for word in (token, token.child("appos")) if word)
    return next((p for p in phrases if p and p.referent and p.referent.type == "Person"), None)
