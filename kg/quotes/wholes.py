"""The larger phrases that stand for a word, or for its opposite: "plans to ban racing"."""

from collections.abc import Iterator

from extract.tree import Token
from kg.quotes.parses import stems_of
from kg.quotes.subject import STAND_INS

# 1 for the subject itself, and -1 for its opposite.
Targets = dict[Token, int]
ENACTING, UNDOING = stems_of("enacting-verbs"), stems_of("undoing-verbs")
_MEASURES, VAGUE = stems_of("measures", "steps"), stems_of("steps")
_ENACTMENTS, UNDOINGS = stems_of("enactments"), stems_of("undoings")
_UNDOING_PHRASES = stems_of("undoing-phrases")
_LAPSING = stems_of("lapsing-verbs")
_PLACING = stems_of("placing-verbs")
ESTRANGING = stems_of("estranging-words")
NAMING = ("compound", "nmod", "flat")


def with_wholes(token: Token, sign: int) -> Targets:
    """ "Racing", then "to ban racing", then "plans to ban racing"."""
    found = {token: sign}
    for whole, turn in _wholes_of(token):
        if whole.child("neg") and whole.tag == "VB" and whole.dep == "acl":
            turn = -turn
        if whole.tag[0] == "V" or not any(c.lemma in ESTRANGING for c in whole.children):
            found |= with_wholes(whole, sign * turn)
    return found


def _wholes_of(token: Token) -> Iterator[tuple[Token, int]]:
    above = token.head
    if (verb := _verb_done_to(token)) and verb.lemma in ENACTING | UNDOING:
        is_let_go = any(c.dep == "xcomp" and c.lemma in _LAPSING for c in verb.children)
        yield verb, 1 if verb.lemma in ENACTING and not is_let_go else -1
    elif token.dep in ("xcomp", "ccomp") and above.lemma in ENACTING:
        yield above, 1
    elif token.dep == "acl" or (token.dep == "relcl" and token.has_word(("to", "would"))):
        if token.tag[0] == "V" and above.lemma in STAND_INS | _ENACTMENTS:
            yield above, 1
    elif token.dep == "compound":
        if above.lemma in UNDOINGS:
            yield above, -1
        elif _names_a_measure(token, above):
            yield above, 1
    elif token.dep in ("pobj", "pcomp"):
        word, preposition = above.head, above.lower
        if f"{word.lemma} {preposition}" in _PLACING:
            yield word, 1
        elif f"{word.lemma} {preposition}" in _UNDOING_PHRASES:
            if word.lemma != "do" or word.has_word(("away",)):
                yield word.head if word.lemma == "rid" else word, -1
        elif word.tag[0] == "N" and word.lemma in UNDOINGS and preposition in ("on", "of"):
            yield word, -1
        elif word.tag[0] == "N" and word.lemma in _MEASURES | _ENACTMENTS:
            if preposition in ("for", "of"):
                yield word, 1


def _verb_done_to(token: Token) -> Token | None:
    """Also "scrapped", in "wants the toll scrapped" and "the toll has to be scrapped"."""
    verb = token.head
    if token.dep in ("dobj", "nsubjpass"):
        return verb
    if token.dep != "nsubj":
        return None
    if verb.tag == "VBN" and not verb.child("aux"):
        return verb
    then = verb.child("xcomp")
    return then if then and then.child("auxpass") else None


def _names_a_measure(modifier: Token, noun: Token) -> bool:
    """ "Toll plans" may be plans to cut tolls, but "bridge toll plans" name what is planned."""
    beside = (*modifier.children, *noun.children)
    is_specific = any(word.i == modifier.i - 1 and word.dep in NAMING for word in beside)
    if noun.lemma in VAGUE:
        return noun.lemma == "idea"
    if noun.lemma in _MEASURES:
        return is_specific or noun.lemma == "scheme"
    return noun.lemma in STAND_INS and is_specific and modifier.tag == "NNS"
