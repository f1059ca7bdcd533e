"""Split a clause's coordinations into statements, and give each participant its role."""

from dataclasses import dataclass, field

from extract.facts.clauses import Clause, Oblique, is_agent, obliques_under
from extract.facts.participants import participant
from extract.lexicon import words
from extract.tree import Phrase, Token

# Past this many combinations, a list stays in one statement: work must not grow as a product.
MOST_SPLITS = 12
_COLLECTIVE_VERBS = words("collective-verbs")
_COLLECTIVE_NOUNS = words("collective-nouns")
_COLLECTIVE_ADVERBS = words("collective-adverbs")
_PLACE_PREPOSITIONS = words("place-prepositions")
_COMPLETING_ADVERBS = frozenset("home abroad away back ahead forward up down out over".split())
_NOT_COMPLEMENTS = frozenset(
    "after before despite because since during until including without amid following like than "
    "under via per".split()
)


@dataclass(slots=True, eq=False)
class Statement:
    """A clause with one choice among its coordinated subjects and objects."""

    clause: Clause
    subjects: list[Token]
    objects: list[Token]
    confidence: float = 0.0


@dataclass(slots=True)
class Roles:
    action: str
    words: str
    subjects: list[Phrase] = field(default_factory=list)
    objects: list[Phrase] = field(default_factory=list)
    times: list[Phrase] = field(default_factory=list)
    places: list[Phrase] = field(default_factory=list)
    arguments: list[Phrase] = field(default_factory=list)


def main_object(clause: Clause) -> Token | None:
    objects = clause.objects
    if len(objects) < 2:
        return objects[0] if objects else None
    return next((token for token in objects if token.dep == "dobj"), objects[0])


def alike(token: Token) -> list[Token]:
    """The conjuncts that can fill the same slot: no verbs among nouns, nothing negated."""
    if not token.children:
        return [token]
    return [
        other
        for other in token.conjuncts()
        if other is token
        or (
            (other.tag[0] != "V" or other.phrase or token.tag[0] == "V")
            and not other.child("neg", "nsubj")
        )
    ]


def statements(clause: Clause) -> list[Statement]:
    subjects = alike(clause.subject) if clause.subject else []
    target = main_object(clause)
    objects = alike(target) if target else []
    # "163,000 shares, or 5 pct of the stock" is one thing said twice.
    objects = [
        o
        for o in objects
        if o is target or not (o.phrase and o.phrase.form == "amount" and o.head.has_word(("or",)))
    ]
    if clause.implied and clause.rule != "event":
        subjects = subjects[:1]
        objects = (
            objects
            if clause.rule == "apposition"
            and target
            and target.dep == "appos"
            and all(o.phrase and o.phrase.form == "noun" for o in objects)
            else objects[:1]
        )
    elif clause.subject and clause.subject is clause.verb.first_conjunct().head:
        subjects = [subject for subject in subjects if subject.i < clause.verb.i]
    subject_sets = (
        [[s] for s in subjects] if len(subjects) > 1 and not _is_collective(clause) else [subjects]
    )
    together = target is not None and clause.verb.lemma in (
        "combine",
        "merge",
        "compare",
        "mix",
        "link",
        "unite",
    )
    object_sets = [[o] for o in objects] if len(objects) > 1 and not together else [objects]
    if len(subject_sets) * len(object_sets) > MOST_SPLITS:
        return [Statement(clause, subjects, objects)]
    return [Statement(clause, s, o) for s in subject_sets for o in object_sets]


def _is_collective(clause: Clause) -> bool:
    """ "Norvik and Halden merged", "are rivals", "sued each other": true of neither alone."""
    verb, target = clause.verb, main_object(clause)
    if (
        verb.has_word(_COLLECTIVE_ADVERBS)
        or "each other" in clause.tree.reading[verb.end : verb.end + 30]
    ):
        return True
    if clause.subject and clause.subject.has_word(("or", "nor")) and not clause.negated:
        return True
    if verb.lemma in ("be", "become", "remain") and target:
        return target.lemma in _COLLECTIVE_NOUNS
    with_whom = any(o.preposition and o.preposition.lower == "with" for o in clause.obliques)
    return (
        verb.lemma in _COLLECTIVE_VERBS
        and not with_whom
        and (not target or verb.lemma in ("share", "form"))
    )


def roles_of(statement: Statement) -> Roles:
    clause = statement.clause
    tree, verb = clause.tree, clause.verb
    roles = Roles(clause.action, clause.action if clause.implied else _verb_words(clause))
    grammatical = [participant(tree, token) for token in statement.subjects]
    things = []
    for token in statement.objects:
        if token.tag[0] in "JVR" and not token.phrase and token.first_conjunct().dep != "dobj":
            if len(statement.objects) == 1:  # "Be narrow" is the action; an adjective is no thing.
                roles.action += f" {token.lower}"
                roles.words += f" {token.lower}"
        else:
            things.append(
                token.phrase
                if clause.implied and clause.rule != "event" and token.phrase
                else participant(tree, token)
            )
    inner = clause.complement
    if (
        inner
        and not things
        and not inner.child("aux", "mark")
        and inner.tag in ("JJ", "JJR", "VBG", "VBN")
    ):
        if caused := inner.child("nsubj"):  # "Make phones easier", "prevent his side losing"
            things.append(participant(tree, caused))
            roles.action += f" {inner.lower}" * (inner.tag[0] == "J")
            roles.words += f" {inner.lower}" * (inner.tag[0] == "J")
    following = tree.tokens[verb.i + 1 : verb.i + 2]
    if (
        not clause.objects
        and following
        and following[0].lower in _COMPLETING_ADVERBS
        and following[0].dep != "prt"
        and not following[0].child("pobj")
        and not clause.implied
    ):
        roles.action += f" {following[0].lower}"
        roles.words += f" {following[0].lower}"
    elif clause.rule == "existential":
        roles.action = roles.words = "exist"
    if clause.passive:
        roles.objects, roles.arguments = grammatical, things
    else:
        roles.subjects, roles.objects = grammatical, things
    target = main_object(clause)
    roles.arguments += [
        participant(tree, t) for t in clause.objects if t is not target and t.phrase
    ]
    for oblique in clause.obliques:
        if oblique.head.dep == "pcomp" or (
            oblique.preposition and oblique.preposition.head.lower == "according"
        ):
            continue
        if not oblique.preposition and not oblique.head.phrase:  # Such as a score.
            continue
        phrases = [participant(tree, token) for token in alike(oblique.head)]
        if clause.passive and is_agent(oblique) and not roles.subjects:
            roles.subjects = phrases
        elif clause.rule == "address":
            roles.objects = phrases
        elif (
            not roles.objects and not clause.complement and _completes(oblique, clause, phrases[0])
        ):
            roles.objects = phrases
            roles.action += f" {phrases[0].preposition}"
            roles.words += f" {phrases[0].preposition}"
        else:
            for phrase in phrases:
                _add_circumstance(roles, phrase)
    if not clause.implied or clause.rule == "event":
        anchors = statement.objects + [
            o.head for o in clause.obliques if o.head.i > verb.i and o.head.head.lower != "with"
        ]
        for token in anchors + ([verb] if clause.implied else []):
            _add_nested(roles, token)
    return roles


def _verb_words(clause: Clause) -> str:
    particle = clause.verb.child("prt")
    word = "is" if clause.verb.lower == "'s" else clause.verb.lower
    return f"{word} {particle.lower}" if particle else word


def _completes(oblique: Oblique, clause: Clause, phrase: Phrase) -> bool:
    """ "Sailed to Visby", "is responsible for the port": the phrase is the verb's object."""
    word = oblique.preposition
    if not word or not phrase.preposition or word.lower in _NOT_COMPLEMENTS or clause.implied:
        return False
    if phrase.form == "date" or (phrase.form == "amount" and not phrase.of):
        return False
    if phrase.type == "Location" and word.lower in _PLACE_PREPOSITIONS:
        return False
    return 0 < word.i - clause.verb.i <= 3 or word.head in clause.objects


def _add_circumstance(roles: Roles, phrase: Phrase) -> None:
    if phrase.form == "date":
        slot = roles.times
    elif (
        phrase.type == "Location"
        and (phrase.preposition in _PLACE_PREPOSITIONS or not phrase.preposition)
    ) or (
        phrase.preposition in ("in", "near")
        and phrase.form == "name"
        and phrase.type != "Organization"
    ):
        slot = roles.places
    else:
        slot = roles.arguments
    if phrase not in slot and phrase not in roles.objects and phrase not in roles.subjects:
        slot.append(phrase)


def _add_nested(roles: Roles, noun: Token, depth: int = 0) -> None:
    """The parser often hangs the price, the day or the other party on the object, not the verb."""
    for child in noun.children:
        inner = child.phrase
        if inner and inner.type == "Money" and child.dep != "conj":
            _add_circumstance(roles, inner)
        elif child.dep == "prep" and depth < 3 and child.lower not in ("with", "including"):
            for oblique in obliques_under(child):
                inner = oblique.head.phrase
                if not inner:
                    continue
                owned = (child.lower == "of" and inner.form != "amount") or (
                    noun.phrase and noun.phrase.of is inner
                )
                if not owned and (inner.form in ("amount", "date", "name") or depth == 0):
                    _add_circumstance(roles, inner)
                if inner.form != "date":
                    _add_nested(roles, oblique.head, depth + 1)
        elif child.lower in ("worth", "valued") and depth < 3:
            _add_nested(roles, child, depth + 1)
