"""Give each participant of a statement its role."""

from extract.annotations import Amount
from extract.clauses.clause import Clause, Oblique, is_agent, obliques_under
from extract.clauses.participants import participant
from extract.ellipsis.respectively import Pairing
from extract.entities.dating import tells_when
from extract.facts.statements import Roles, Statement, alike, main_object
from extract.lexicon import words
from extract.tree import Phrase, Token

_PLACE_PREPOSITIONS = words("place-prepositions")
_LIFE_EVENTS = {"bear": "born", "die": "died"}
_COMPLETING_ADVERBS = frozenset("home abroad away back ahead forward up down out over".split())
_NOT_COMPLEMENTS = frozenset(
    "after before despite because since during until including without amid following like than "
    "under via per".split()
)


def roles_of(statement: Statement) -> Roles:
    clause = statement.clause
    tree, verb = clause.tree, clause.verb
    roles = Roles(clause.action, _verb_words(clause))
    grammatical = [participant(tree, token) for token in statement.subjects]
    things = []
    for token in statement.objects:
        if token.tag[0] in "JVR" and not token.phrase and token.first_conjunct().dep != "dobj":
            if len(statement.objects) == 1:  # "Be narrow" is the action; an adjective is no thing.
                roles.extend(token.lower)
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
            if inner.tag[0] == "J":
                roles.extend(inner.lower)
    following = tree.tokens[verb.i + 1 : verb.i + 2]
    if (
        not clause.objects
        and following
        and following[0].lower in _COMPLETING_ADVERBS
        and following[0].dep != "prt"
        and not following[0].child("pobj")
        and not clause.implied
    ):
        roles.extend(following[0].lower)
    elif clause.rule == "existential":
        roles.action = roles.words = "exist"
    if clause.passive:
        roles.objects, roles.arguments = grammatical, things
    else:
        roles.subjects, roles.objects = grammatical, things
    target = main_object(clause)
    for token in clause.objects:
        if token is not target and token.phrase:
            roles.arguments.append(participant(tree, token))
    for oblique in clause.obliques:
        if oblique.head.dep in ("pcomp", "amod") or (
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
            roles.extend(str(phrases[0].preposition))
        else:
            for phrase in phrases:
                _add_circumstance(roles, phrase)
    if not clause.implied or clause.rule == "event":
        anchors = statement.objects + [
            o.head
            for o in clause.obliques
            if o.head.i > verb.i
            and (
                o.head.head.lower != "with" or o.head.phrase in roles.objects + roles.arguments[:1]
            )
        ]
        for token in anchors + ([verb] if clause.implied else []):
            _add_nested(roles, token)
    times, roles.times = roles.times, []
    for time in times:
        (roles.times if tells_when(time, clause) else roles.arguments).append(time)
    if statement.pairing:
        for role in (roles.subjects, roles.objects, roles.times, roles.places, roles.arguments):
            role[:] = dict.fromkeys(_chosen(phrase, statement.pairing) for phrase in role)
    return roles


def _chosen(phrase: Phrase, pairing: Pairing) -> Phrase:
    """In "shares of Brevik and Ostby", the shares are Brevik's, so Ostby stands for its own."""
    if phrase.head in pairing.chosen:
        chosen = participant(phrase.tree, pairing.chosen[phrase.head])
        if (tail := pairing.shared.get(chosen.head)) and tail.head.phrase:
            chosen.of = chosen.of or tail.head.phrase.of
        return chosen
    if (number := phrase.head.child("nummod")) and number in pairing.chosen:  # "20 and 35 workers"
        count = participant(phrase.tree, pairing.chosen[number])
        count.amount = count.amount and Amount(count.amount.value, phrase.head.lemma)
        count.of, count.preposition = phrase, phrase.preposition
        phrase.amount = phrase.quantifier = None
        return count
    if phrase.of and phrase.of.head in pairing.unsaid and phrase.of.head in pairing.chosen:
        return participant(phrase.tree, pairing.chosen[phrase.of.head])
    return phrase


def _verb_words(clause: Clause) -> str:
    if clause.implied:
        return _LIFE_EVENTS[clause.implied] if clause.rule == "life dates" else clause.implied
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
