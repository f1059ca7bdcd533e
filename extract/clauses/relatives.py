"""Find what a relative pronoun, or the gap in a relative clause, stands for."""

from extract.clauses.actors import can_act, is_person
from extract.clauses.clause import Clause, Oblique
from extract.lexicon import words
from extract.lexicon.classes import PERSON_NOUNS
from extract.tree import NOUN_TAGS, Token, Tree, position

RELATIVE_TAGS = frozenset({"WDT", "WP"})
OBJECT_CONTROL = words("object-control-verbs")
_SITUATIONS = words("situations")


def resolve_relative(clause: Clause, above: Clause | None) -> None:
    """Put the noun that a relative clause describes where its pronoun, or its gap, is."""
    verb = clause.verb.first_conjunct()
    subject = clause.subject
    noun = verb.head if verb.dep == "relcl" else None
    if subject and (
        subject.tag in RELATIVE_TAGS or (noun and verb is clause.verb and subject.lower == "that")
    ):
        is_demonstrative = subject.lower == "that" and clause.tree.before(subject) == ","
        if subject.lower in ("who", "which", "that") and not is_demonstrative:
            noun = _focus(above) or noun or _noun_before(clause.tree, subject)
            noun = noun and _described(noun, subject, clause.tree)
            noun = noun and _agreeing(noun, clause)
            clause.subject = noun and predicated(noun, above)
            clause.rule = "relative"
        return
    if not noun or subject is noun or clause.is_infinitive:
        return
    for n, item in enumerate(clause.objects):
        if item.i < verb.i and item.lower in ("who", "whom", "which", "that"):
            clause.objects[n] = noun
            return
    for oblique in clause.obliques:
        if oblique.head.lower in ("whom", "which", "that") and oblique.head.i < verb.i:
            oblique.head = noun
            if oblique.word == "of" and clause.tree.before(oblique.preposition or verb) == ",":
                clause.obliques.remove(oblique)  # ", of which gold rose" is about the subject.
            return
    opener = min(verb.subtree(), key=lambda token: token.i)
    if opener.lower in ("where", "when"):
        if noun.lemma not in _SITUATIONS and not _may_be_who(noun):
            clause.obliques.append(Oblique(opener, noun))
    elif clause.verb.lemma in OBJECT_CONTROL and is_person(noun) and _lacks_its_actor(clause):
        clause.objects.append(noun)  # "The lawyer they asked to sue"
    elif opener.tag[0] != "W" and not clause.objects and not clause.complement:
        stranded = next(
            (c for c in clause.verb.children if c.dep == "prep" and not c.children), None
        )
        if stranded:
            clause.obliques.append(Oblique(stranded, noun))
        elif not clause.passive and noun.lemma not in (
            "time",
            "moment",
            "minute",
            "way",
            "day",
            "week",
            "year",
            "reason",
        ):
            clause.objects.append(noun)


def _lacks_its_actor(clause: Clause) -> bool:
    inner = clause.complement
    return bool(inner and inner.dep == "xcomp" and not clause.objects and not clause.passive)


def _agreeing(noun: Token, clause: Clause) -> Token | None:
    """In "the trials at the park, which take place in May", only the trials fit the verb."""
    finite = min([clause.verb, *clause.auxiliaries], key=position)
    is_event = clause.verb.lemma in ("happen", "occur") or (
        clause.verb.lemma == "take" and clause.verb.has_word(("place",))
    )
    rivals = [noun]
    while rivals[-1].dep == "pobj" and rivals[-1].head.head.tag in NOUN_TAGS:
        rivals.append(rivals[-1].head.head)
    rivals += filter(None, [_noun_before(clause.tree, clause.subject or clause.verb)])
    fitting = (n for n in rivals if agrees(n, finite) and not (is_event and can_act(n)))
    return next(fitting, noun)


def agrees(noun: Token, finite: Token) -> bool:
    """In British English a team or a firm may be plural, and a name may look it."""
    is_plural = noun.tag == "NNS" or noun.child("conj") is not None
    if finite.tag == "VBZ" or finite.lower == "was":
        return noun.tag != "NNS"
    if finite.tag == "VBP" or finite.lower == "were":
        is_place = noun.phrase is not None and noun.phrase.type == "Location"
        return is_plural or noun.tag not in NOUN_TAGS or (can_act(noun) and not is_place)
    return True


def _focus(above: Clause | None) -> Token | None:
    """In "it was the fall of the mill that ruined him", the fall ruined him."""
    if not above or above.verb.lemma != "be" or not above.subject or above.subject.lower != "it":
        return None
    focus = above.verb.child("attr")
    is_definite = focus and (focus.has_word(("the",)) or focus.child("poss") or focus.tag == "NNP")
    is_unbroken = focus and all(word.text != "," for word in focus.subtree())
    return focus if is_definite and is_unbroken and not above.negated else None


def _described(noun: Token, pronoun: Token, tree: Tree) -> Token | None:
    """ "Who" is a person, wherever the parser hung it: the chairman in "the chairman of Norvik"."""
    if pronoun.lower == "which" and noun.phrase and noun.phrase.type == "Person":
        nearest = _noun_before(tree, pronoun)
        is_whole_name = noun.phrase.first is not noun.phrase.last and noun.dep == "pobj"
        return None if nearest is noun and is_whole_name else nearest or noun
    firm = noun.head.head.phrase if noun.head.lower == "of" else None
    if noun.phrase and noun.phrase.type == "Location" and firm and firm.type == "Organization":
        return firm.head  # "Norvik of Oslo, which went bankrupt"
    if pronoun.lower != "who" or not noun.phrase or _may_be_who(noun):
        return noun
    of = noun.child("prep") if noun.phrase.form == "noun" else None
    if of and (members := of.child("pobj")) and of.lower == "of" and members.i < pronoun.i:
        if members.tag == "NNS" and _may_be_who(members):
            return members  # "A community of painters who"
    above = noun
    while above.dep == "pobj" or above.dep == "prep":
        above = above.head
        if is_person(above):
            return above
    if noun.phrase.type in ("Organization", "Location"):
        return noun
    nearest = _noun_before(tree, pronoun)
    is_named = nearest and nearest.phrase and nearest.phrase.form == "name"
    return (
        nearest
        if nearest
        and is_named
        and noun.phrase.form == "noun"
        and noun.tag == "NN"
        and noun.lemma not in PERSON_NOUNS
        else noun
    )


def _may_be_who(noun: Token) -> bool:
    return is_person(noun) or (noun.tag == "NNS" and can_act(noun))


def _noun_before(tree: Tree, pronoun: Token) -> Token | None:
    for token in reversed(tree.tokens[max(pronoun.i - 2, 0) : pronoun.i]):
        token = token.head if token.dep == "flat" else token
        if token.tag in NOUN_TAGS:
            return token
    return None


def predicated(noun: Token, above: Clause | None) -> Token:
    """In "Norvik is a firm founded in 1921", it is Norvik that was founded."""
    is_named = noun.head.phrase is not None and noun.head.phrase.form == "name"
    if noun.dep == "appos" and is_named and noun.has_word(("a", "an")):
        return noun.head  # "Norvik, a firm based in Oslo"
    is_copula = above and above.verb.lemma == "be" and noun.first_conjunct() in above.objects
    if above and is_copula and above.subject and not above.verb.child("neg", "expl"):
        named = above.subject.phrase
        if named and (named.form == "name" or named.head.lower in ("he", "she")):
            return above.subject
    return noun
