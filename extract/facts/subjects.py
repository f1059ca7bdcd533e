"""Find the subject of a verb that has none of its own, and what a relative pronoun stands for."""

from extract.coref.pronouns import is_empty_it
from extract.facts.clauses import Clause, Oblique, enclosing
from extract.lexicon import words
from extract.tree import NOUN_TAGS, Token, Tree

_PEOPLE = words("roles", "person-nouns", "male-nouns", "female-nouns")
_ACTORS = _PEOPLE | words("organisation-nouns")
_INSTRUMENTS = words("instruments") - {"ability", "power", "opportunity", "right"}
_PLANNING = words("planning")
_ANSWERING = frozenset("receive weigh reject accept oppose review study block dismiss get".split())
RELATIVE_TAGS = frozenset({"WDT", "WP"})
_SUBJECT_CONTROL = frozenset({"promise", "vow", "have", "use", "take", "spend", "make", "sign"})
_OBJECT_CONTROL = frozenset(
    "accuse charge blame suspect prevent stop bar ban prohibit convict criticise criticize praise "
    "thank fine jail sue discourage keep".split()
)


def find_subject(clause: Clause, clauses: dict[Token, Clause]) -> None:
    verb = clause.verb
    above = enclosing(verb, clauses)
    participle = verb.tag == "VBN" and not clause.auxiliaries
    if verb.dep == "conj" and verb.head in clauses:
        _coordinated(clause, clauses[verb.head])
    elif verb.dep in ("acl", "relcl") and not clause.is_infinitive:
        clause.subject, clause.rule = _participle_subject(clause, above), "participle"
        clause.passive |= participle or (verb.tag == "VBD" and bool(verb.child("agent")))
    elif verb.dep in ("acl", "relcl"):
        clause.subject = (
            verb.head
            if clause.passive and verb.head.lemma not in _PLANNING
            else _planner(verb.head, above)
        )
        clause.rule = "noun infinitive"
    elif above and verb.dep in ("xcomp", "ccomp", "advcl", "pcomp", "conj", "dep", "acomp", "oprd"):
        clause.subject = _controller(clause, above)
        clause.rule = (
            "purpose" if verb.dep == "advcl" and clause.is_infinitive else f"open {verb.dep}"
        )
        clause.passive |= participle and not clause.objects
    elif participle and not clause.objects:
        clause.passive = True
    if verb.head is verb and not clause.subject and verb.tag in ("VBD", "VBZ", "VBP"):
        # A parse that hangs the subject's own clause on the verb.
        before = [c for c in verb.children if (c.i < verb.i and c in clauses) or c.dep == "ccomp"]
        clause.subject = next(
            (s for c in before if c.i < verb.i and (s := c.child("nsubj", "nsubjpass"))), None
        )
        clause.rule = "guessed"


def _coordinated(clause: Clause, first: Clause) -> None:
    clause.subject = first.subject
    verb = clause.verb
    same_form = verb.tag == first.verb.tag or (
        {verb.tag, first.verb.tag} == {"VBN", "VBD"} and not clause.objects and first.passive
    )
    is_active = first.passive and verb.child("dobj", "xcomp", "ccomp")
    if not clause.auxiliaries and same_form and not is_active:
        clause.auxiliaries, clause.passive = first.auxiliaries, first.passive
    elif (
        verb.tag == "VBN"
        and not clause.auxiliaries
        and first.verb.lemma == "be"
        and not clause.objects
    ):
        clause.passive = True


def _planner(noun: Token, above: Clause | None) -> Token | None:
    """Who is to act in "Norvik's plan to buy" and "Norvik signed an agreement to buy"."""
    for child in noun.children:
        if child.dep == "poss" or (
            child.dep == "compound" and child.phrase and child.phrase.type == "Organization"
        ):
            return child
        if child.dep == "prep" and child.lower in ("by", "for", "from", "between"):
            inner = child.child("pobj")
            if inner and inner.phrase and (inner.phrase.form == "name" or inner.lemma in _ACTORS):
                return inner
    if noun.phrase and (noun.phrase.form == "name" or noun.has_word(("first", "last", "only"))):
        return _predicated(noun, above)
    if noun.tag not in NOUN_TAGS:
        return noun
    holder = noun.first_conjunct()
    if (
        noun.lemma in _INSTRUMENTS
        and above
        and above.verb.lemma not in ("have", "hold", "get", "receive")
    ):
        # "Granted Halden an option to buy": whoever holds it would act, not whoever gave it.
        is_given = above.verb.lemma in ("grant", "give", "offer")
        return next(
            (t for t in above.objects if is_given and t is not holder and t.tag in NOUN_TAGS), None
        )
    if above and above.verb.lemma in _ANSWERING and noun.lemma in ("offer", "bid", "proposal"):
        return None
    if not above and holder.dep == "pobj" and holder.head.head.dep == "ROOT":
        return holder.head.head  # "Norvik in pact to buy Halden"
    return above.subject if above and holder.dep not in ("nsubj", "nsubjpass", "attr") else None


def _participle_subject(clause: Clause, above: Clause | None) -> Token | None:
    noun, verb = clause.verb.head, clause.verb
    if verb.tag == "VBG" and noun.lemma in ("trouble", "difficulty", "time", "problem", "fun"):
        return above.subject if above else None
    before = clause.tree.tokens[verb.i - 1]
    if verb.tag == "VBG" and before.tag == "PRP":  # "Concern over him signing"
        return before
    return _predicated(noun, above)


def _predicated(noun: Token, above: Clause | None) -> Token:
    """In "Norvik is a firm founded in 1921", it is Norvik that was founded."""
    is_copula = above and above.verb.lemma == "be" and noun.first_conjunct() in above.objects
    if above and is_copula and above.subject and not above.verb.child("neg", "expl"):
        named = above.subject.phrase
        if named and (named.form == "name" or named.head.lower in ("he", "she")):
            return above.subject
    return noun


def _controller(clause: Clause, above: Clause) -> Token | None:
    verb = clause.verb
    if above.verb.lemma in _ANSWERING and above.rule == "relcl" and clause.is_infinitive:
        return next(
            (o.head for o in above.obliques if o.preposition and o.preposition.lower == "from"),
            None,
        )
    if clause.is_infinitive and above.verb.lemma in (
        "call",
        "wait",
        "arrange",
        "ask",
        "rely",
        "appeal",
    ):
        asked = [
            o.head
            for o in above.obliques
            if o.head.i < verb.i
            and o.preposition
            and o.preposition.lower in ("for", "on", "upon", "to")
        ]
        if asked:  # "Call for Norvik to buy"
            return asked[-1]
    if above.passive and above.verb.lemma == "use" and not above.agent:
        return None  # "The money was used to buy it" does not say by whom.
    if above.subject and is_empty_it(above.subject):
        return None  # "It is hard to sell" does not say for whom.
    target = next((o for o in above.objects if o.dep in ("dobj", "dative")), None)
    if target and target.i < verb.i:
        if verb.dep in ("xcomp", "ccomp") and above.verb.lemma not in _SUBJECT_CONTROL:
            return target
        if verb.dep == "pcomp" and above.verb.lemma in _OBJECT_CONTROL:
            return target
    noun = verb.head.head
    if (
        verb.dep == "advcl"
        and clause.is_infinitive
        and above.verb.lemma in ("entitle", "allow", "enable")
        and target
    ):
        return target
    if verb.dep == "pcomp" and verb.head.tag != "IN" and verb.head.tag != "TO":
        return None
    if verb.dep == "pcomp" and noun.tag in NOUN_TAGS:
        is_own = noun.dep == "dobj" or (noun.dep == "pobj" and noun.head.head is above.verb)
        return noun.child("poss") or (above.subject if is_own else None)
    if verb.dep == "advcl" and clause.is_infinitive and above.passive and above.agent:
        return above.agent
    return above.subject


def resolve_relative(clause: Clause, above: Clause | None) -> None:
    """Put the noun that a relative clause describes where its pronoun, or its gap, is."""
    verb = clause.verb.first_conjunct()
    subject = clause.subject
    noun = verb.head if verb.dep == "relcl" else None
    if subject and (subject.tag in RELATIVE_TAGS or (noun and subject.lower == "that")):
        is_demonstrative = subject.lower == "that" and clause.tree.before(subject) == ","
        if subject.lower in ("who", "which", "that") and not is_demonstrative:
            noun = noun or _noun_before(clause.tree, subject)
            clause.subject = (
                _predicated(_described(noun, subject, clause.tree), above) if noun else None
            )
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
            return
    opener = min(verb.subtree(), key=lambda token: token.i)
    if opener.lower in ("where", "when"):
        clause.obliques.append(Oblique(opener, noun))
    elif opener.tag[0] != "W" and not clause.objects and not clause.complement:
        stranded = next(
            (c for c in clause.verb.children if c.dep == "prep" and not c.children), None
        )
        if stranded:
            clause.obliques.append(Oblique(stranded, noun))
        elif not clause.passive and noun.lemma not in ("time", "way", "day", "year", "reason"):
            clause.objects.append(noun)


def _described(noun: Token, pronoun: Token, tree: Tree) -> Token:
    """ "Who" is a person, wherever the parser hung it: the chairman in "the chairman of Norvik"."""
    if pronoun.lower == "which" and noun.phrase and noun.phrase.type == "Person":
        return _noun_before(tree, pronoun) or noun
    if pronoun.lower != "who" or not noun.phrase or _is_person(noun):
        return noun
    above = noun
    while above.dep == "pobj":
        above = above.head.head
        if _is_person(above):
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
        and noun.lemma not in _PEOPLE
        else noun
    )


def _is_person(noun: Token) -> bool:
    is_named = noun.phrase is not None and noun.phrase.type == "Person"
    return is_named or noun.lemma in _PEOPLE or noun.lower in ("those", "people")


def _noun_before(tree: Tree, pronoun: Token) -> Token | None:
    for token in reversed(tree.tokens[max(pronoun.i - 2, 0) : pronoun.i]):
        token = token.head if token.dep == "flat" else token
        if token.tag in NOUN_TAGS:
            return token
    return None
