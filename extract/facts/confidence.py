"""The chance that a fact is right, from all that it rests on.

That is the parser's chances for its arcs, tags and names, the chances of its antecedents, and the
rule that made it. `training/confidence.py` fits their weights.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from math import exp, log, sqrt

from extract.annotations import SURE_REFERENCE
from extract.clauses.actors import can_act, is_person
from extract.clauses.clause import Clause
from extract.clauses.relatives import agrees
from extract.coref.candidates import CLASSES
from extract.facts.statements import Statement
from extract.tree import Token, Tree, position
from extract.weights import bucket, weights

Evidence = dict[str, float]
# Below this, a chance says no more than that the parser was lost.
_LEAST_CHANCE = 0.1
_TOSS_UP = 0.6


def confidence_of(statement: Statement) -> float:
    # A parser that gives no chances has weights of its own.
    model = weights("confidence" if statement.clause.tree.chances.arcs else "confidence-plain")
    evidence = evidence_of(statement)
    odds = sum([model.get(name, 0.0) * value for name, value in evidence.items() if value])
    chance = 1 / (1 + exp(-odds))
    # No fact is likelier than a toss-up that it rests on.
    for phrase in statement.roles.subjects + statement.roles.objects:
        if phrase.antecedent and phrase.reference_chance < _TOSS_UP:
            chance = min(chance, phrase.reference_chance)
    return round(chance, 2)


def evidence_of(statement: Statement) -> Evidence:
    evidence = dict.fromkeys(_shape(statement), 1.0)
    evidence |= _references(statement)
    if statement.clause.tree.chances.arcs:
        evidence |= _parse(statement)
    return evidence


def _shape(statement: Statement) -> list[str]:
    clause = statement.clause
    verb, subject = clause.verb, clause.subject
    filler = "object" if clause.objects else "oblique" if clause.obliques else "none"
    features = [
        "bias",
        f"rule={clause.rule}",
        f"filler={filler}",
        f"factuality={clause.factuality}",
    ]
    if statement.standing != "Telling":
        features.append(statement.standing)
    if clause.complement:
        features.append(f"complement={clause.complement.dep}")
        if clause.complement.i < verb.i and verb.dep != "ROOT":
            features.append("complement of an aside")
    if not subject:
        features.append("no subject")
    else:
        kind = subject.phrase.form if subject.phrase else "other"
        features += [f"subject={kind}", f"distance={bucket(abs(verb.i - subject.i) // 4)}"]
        if subject.dep == "pobj":  # The parser had several nouns to hang the clause on.
            features.append("subject in a prepositional phrase")
        if subject.i > verb.i and not clause.implied:
            features.append("inverted")
        if not clause.implied and not agrees(
            subject, min([verb, *clause.auxiliaries], key=position)
        ):
            features.append("subject does not agree")
        if subject.head is not verb:
            features += _borrowed_subject(clause, subject)
    if not clause.implied:
        features.append(f"verb={verb.tag}")
        if verb.child("dep"):
            features.append("unlabelled child")
        if verb.dep != "ROOT":
            features.append(f"depth={bucket(verb.depth())}")
    is_later_object = statement.objects and statement.objects[0].dep == "conj"
    if statement.subjects[:1] != [subject] or is_later_object:
        features.append("later conjunct")
    if clause.tree.kind == "Title":
        features.append("title")
    if speaker := clause.speaker:
        scope = speaker.referent.scope if speaker.referent else "unknown"
        features.append(f"speaker={'name' if scope == 'local' else scope}")
        if speaker.tree is not clause.tree and speaker.tree.kind != "Furniture":
            features.append("speaker elsewhere")
    if statement.spans.in_slot("modifier"):
        features.append("modifier")
    if len(clause.objects) > 1:
        features.append("two objects")
    if len(clause.obliques) > 2:
        features.append("many obliques")
    features += _surroundings(clause.tree)
    if clause.governor:
        features.append(f"governor={clause.governor.factuality}")
    if clause.speaker_is_guess:
        features.append("speaker is a guess")
    if clause.factuality != "Asserted":
        features.append(f"{clause.rule}, {clause.factuality}")
    return features


def _borrowed_subject(clause: Clause, subject: Token) -> list[str]:
    """The less a subject can act, and the more nouns stand between, the likelier another is meant."""
    tree, verb, rule = clause.tree, clause.verb, clause.rule
    rivals = sum([t.phrase is not None for t in tree.tokens[subject.i + 1 : verb.i]])
    features = [
        f"rivals={bucket(rivals)}",
        f"{rule}, subject {'acts' if can_act(subject) else 'a thing'}",
    ]
    if subject.dep == "pobj":
        features.append(f"{rule}, subject after a preposition")
    if verb.tag == "VBG" and not clause.auxiliaries:
        features.append(f"{rule}, in -ing")
    if (
        rule == "apposition"
        and clause.objects
        and is_person(subject) != is_person(clause.objects[0])
    ):
        features.append("only one of the two is a person")
    if tree.before(verb) == ",":
        features.append(f"{rule}, after a comma")
    return features


@lru_cache(maxsize=1)  # A sentence's facts come one after another.
def _surroundings(tree: Tree) -> list[str]:
    """Signs of text that is no edited prose, or of several sentences that were run together."""
    tokens = tree.tokens
    features = [f"length={bucket(len(tokens) // 10)}"]
    if tree.kind == "Prose" and tokens[-1].text[-1] not in ".!?\"'":
        features.append("no full stop")
    sentence, reading = tree.source[tree.start : tree.end], tree.reading[tree.start : tree.end]
    if reading != sentence and sentence.count(" ") + 8 < reading.count(" "):
        features.append("much is hidden")
    if "rightarrow" in sentence or "→" in sentence:
        features.append("arrows")
    may_have_colon = ":" in reading or ";" in reading
    if may_have_colon and any(token.text in (":", ";") for token in tokens[:-1]):
        features.append("colon")
    if "#" in sentence or "](" in sentence or "**" in sentence:
        features.append("markup")
    if tokens[0].text[0].islower():
        features.append("starts in lower case")
    return features


def _references(statement: Statement) -> Evidence:
    roles, speaker = statement.roles, statement.clause.speaker
    evidence: Evidence = {}
    for role, phrases in (
        ("subject", roles.objects if statement.clause.passive else roles.subjects),
        ("object", [] if statement.clause.passive else roles.objects),
        ("speaker", [speaker] if speaker else []),
    ):
        surprise = 0.0
        for phrase in phrases:
            surprise += _surprise(phrase.reference_chance)
            if phrase.antecedent and phrase.referent:
                word = CLASSES.get(phrase.head.lower, "I") if phrase.form == "pronoun" else "the"
                evidence[f"{role} is {word}"] = 1.0
                if phrase.reference_chance < SURE_REFERENCE:
                    evidence[f"{role}'s antecedent is a guess"] = 1.0
                if phrase.referent.scope == "term":
                    evidence["antecedent is a noun"] = 1.0
                if phrase.antecedent.tree is not phrase.tree and word in ("it", "they"):
                    evidence["antecedent of it or they elsewhere"] = 1.0
        evidence[f"{role}'s antecedent"] = sqrt(surprise)
    return evidence


def _parse(statement: Statement) -> Evidence:
    clause = statement.clause
    arcs, tags, names, by_large_model = clause.tree.chances
    verb, heads = clause.verb, [*statement.subjects, *statement.objects]
    above = list(verb.ancestors())
    obliques = [t for o in clause.obliques for t in (o.preposition, o.head) if t]
    return {
        "large model": by_large_model,
        "verb's arc": _doubt_in(arcs, [verb]),
        "subject's arcs": _doubt_in(arcs, _path(clause, statement.subjects, above)),
        "object's arcs": _doubt_in(arcs, [*statement.objects, *filter(None, [clause.complement])]),
        "obliques' arcs": _doubt_in(arcs, obliques),
        "arcs under the verb": _doubt_in(arcs, [c for c in verb.children if c.dep != "punct"]),
        "arcs above": _doubt_in(arcs, above),
        "arcs of the sentence": 1 - sum(arcs) / len(arcs),
        "tags": _doubt_in(tags, [verb, *heads]),
        "names": sqrt(_surprise(_least_sure_name(statement, names))) if names else 0.0,
    }


def _path(clause: Clause, subjects: list[Token], above_verb: list[Token]) -> list[Token]:
    """The arcs that tie the subjects to the verb, but for the verb's own."""
    if clause.rule == "elided predicate" or "gap" in [token.head.dep for token in subjects]:
        return []  # Rules found these, where the parser had to go wrong.
    above = {clause.verb, *above_verb}
    path = []
    for token in subjects:
        while token not in above and token.head is not token:
            path.append(token)
            token = token.head
    return path


def _least_sure_name(statement: Statement, chances: Sequence[float]) -> float:
    least = 1.0
    for phrase in statement.roles.subjects + statement.roles.objects:
        if phrase.form == "name":
            least = min([least, *chances[phrase.first.i : phrase.last.i + 1]])
    return least


def _doubt_in(chances: Sequence[float], tokens: Iterable[Token]) -> float:
    """0 if all are sure. It grows ever more slowly, as one wrong arc is as bad as several."""
    surprise = 0.0
    for token in tokens if chances else ():
        if (chance := chances[token.i]) < 1:
            surprise += _surprise(chance)
    return sqrt(surprise)


@lru_cache(maxsize=4096)
def _surprise(chance: float) -> float:
    return -log(max(chance, _LEAST_CHANCE)) if chance < 1 else 0.0
