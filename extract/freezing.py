"""Turn an analysis into what is stored of it, which no longer needs its tokens."""

from calendar import monthrange
from datetime import date
from typing import NamedTuple

from msgspec import Raw, msgpack

from extract.annotations import (
    SURE_REFERENCE,
    Annotations,
    Entity,
    Mention,
    Sentence,
    StoredFact,
    StoredRelation,
    Syntax,
)
from extract.clauses.clause import Clause
from extract.entities.people import sex_among, titles_of
from extract.facts.statements import Statement
from extract.pipeline import Analysis
from extract.relations.relation import Relation
from extract.tree import Phrase, Referent, Tree, untie

_encode = msgpack.Encoder().encode


class Findings(NamedTuple):
    annotations: Annotations
    # Each sentence's `Syntax` in MessagePack, which is far smaller than its objects.
    syntax: list[Raw]


def findings_of(analysis: Analysis) -> Findings:
    """This uses the analysis up."""
    annotations = _Freezer(analysis).annotations()
    syntax = [Raw(_encode(_syntax(tree))) for tree in analysis.trees]
    for tree in analysis.trees:
        untie(tree)
    return Findings(annotations, syntax)


def _syntax(tree: Tree) -> Syntax:
    return Syntax(
        [token.start - tree.start for token in tree.tokens],
        [len(token.text) for token in tree.tokens],
        " ".join([token.tag for token in tree.tokens]),
        [token.head.i for token in tree.tokens],
        " ".join([token.dep for token in tree.tokens]),
    )


class _Freezer:
    """Number the phrases and referents worth keeping, and turn links into those numbers."""

    def __init__(self, analysis: Analysis) -> None:
        self._analysis = analysis
        self._entities: dict[Referent, int] = {}
        self._values: dict[str, Referent] = {}
        self._numbers = {phrase: n for n, phrase in enumerate(self._kept())}

    def _kept(self) -> list[Phrase]:
        """Names, values and terms stand alone; a plain noun or pronoun needs a part in a fact."""
        trees = self._analysis.trees
        kept = [phrase for tree in trees for phrase in tree.phrases if _stands_alone(phrase)]
        kept += [tree.speaker for tree in trees if tree.speaker]
        for statement in self._analysis.statements:
            kept += statement.roles.participants()
            if statement.clause.speaker:
                kept.append(statement.clause.speaker)
        for relation in self._analysis.relations:
            kept += [phrase for _, phrase in relation.parts]
            if relation.clause and relation.clause.speaker:
                kept.append(relation.clause.speaker)
        found = dict.fromkeys(kept)  # Two may have the same words, and must not change places.
        for phrase in kept:
            for other in (phrase.of, phrase.antecedent):
                if other and other not in found:
                    found[other] = None
                    kept.append(other)
        return sorted(found, key=lambda phrase: (phrase.tree.number, phrase.first.i, phrase.head.i))

    def annotations(self) -> Annotations:
        mentions = [self._mention(phrase) for phrase in self._numbers]
        statements = self._analysis.statements
        facts = {statement: n for n, statement in enumerate(statements)}
        firsts: dict[Clause, int] = {}
        for statement, n in facts.items():
            firsts.setdefault(statement.clause, n)
        return Annotations(
            [
                Sentence(
                    t.start, t.end, t.kind, t.paragraph, self._number(t.speaker), _is_guessed(t)
                )
                for t in self._analysis.trees
            ],
            [_entity(referent) for referent in self._entities],
            mentions,
            [self._fact(s, firsts) for s in statements],
            [self._relation(relation, facts) for relation in self._analysis.relations],
        )

    def _relation(self, relation: Relation, facts: dict[Statement, int]) -> StoredRelation:
        clause = relation.clause
        return StoredRelation(
            relation.tree.number,
            relation.type,
            tuple((role, self._numbers[phrase]) for role, phrase in relation.parts),
            relation.stage,
            relation.factuality,
            self._number(clause.speaker) if clause else None,
            bool(clause and clause.speaker_is_guess),
            facts.get(relation.statement) if relation.statement else None,
            relation.is_partial,
            relation.is_mutual,
            relation.is_background,
        )

    def _number(self, phrase: Phrase | None) -> int | None:
        return self._numbers[phrase] if phrase else None

    def _value(self, phrase: Phrase) -> Referent | None:
        if phrase.form not in ("date", "amount"):
            return None
        if phrase.period:
            label = _period_label(phrase.period.earliest, phrase.period.latest)
            value = Referent(label.replace("/", " to "), label, "Date", "date")
        else:
            # Its marks and its value count: "1.5 pct" is not "15 pct".
            key = f"{phrase.text.lower()} {phrase.amount.value if phrase.amount else ''}".strip()
            value = Referent(key, phrase.text, phrase.type, "local")
        return self._values.setdefault(value.key, value)

    def _mention(self, phrase: Phrase) -> Mention:
        referent = phrase.referent or self._value(phrase)
        antecedent, whole = phrase.antecedent, phrase.of
        return Mention(
            phrase.tree.number,
            phrase.first.start,
            phrase.address_end or phrase.last.end,
            phrase.form,
            self._entities.setdefault(referent, len(self._entities)) if referent else None,
            self._numbers[antecedent] if antecedent else None,
            tuple(dict.fromkeys(phrase.attributes)) if phrase.attributes else (),
            phrase.quantifier,
            phrase.preposition,
            phrase.role,
            self._numbers[whole] if whole else None,
            phrase.amount,
            phrase.period,
            round(phrase.reference_chance, 2) if antecedent else 1.0,
        )

    def _fact(self, statement: Statement, firsts: dict[Clause, int]) -> StoredFact:
        clause, roles = statement.clause, statement.roles
        number = self._numbers.__getitem__
        return StoredFact(
            clause.tree.number,
            roles.action,
            roles.words,
            clause.state,
            statement.confidence,
            clause.factuality,
            clause.negated,
            clause.modality,
            tuple(map(number, roles.subjects)),
            tuple(map(number, roles.objects)),
            tuple(map(number, roles.times)),
            tuple(map(number, roles.places)),
            tuple(map(number, roles.arguments)),
            self._number(clause.speaker),
            firsts.get(clause.governor) if clause.governor else None,
            clause.passive,
            clause.rule,
            statement.standing,
            _encode(statement.spans),
            _is_guessed(clause),
        )


def _is_guessed(spoken: Clause | Tree) -> bool:
    """The speaker is a guess also where it is a pronoun whose antecedent is one."""
    speaker = spoken.speaker
    return speaker is not None and (
        spoken.speaker_is_guess or speaker.reference_chance < SURE_REFERENCE
    )


def _stands_alone(phrase: Phrase) -> bool:
    if phrase.form == "noun":
        return phrase.first is not phrase.last or phrase.antecedent is not None
    if phrase.form == "date":
        return phrase.period is not None
    return phrase.form != "pronoun" or phrase.antecedent is not None


def _period_label(earliest: str, latest: str) -> str:
    """ISO 8601: a day, a month, a year, or an interval."""
    if earliest == latest:
        return earliest
    if earliest[4:] == "-01-01" and latest == f"{earliest[:4]}-12-31":
        return earliest[:4]
    last = date.fromisoformat(latest)
    if earliest == f"{latest[:7]}-01" and last.day == monthrange(last.year, last.month)[1]:
        return earliest[:7]
    return f"{earliest}/{latest}"


def _entity(referent: Referent) -> Entity:
    names = [phrase for phrase in referent.phrases if phrase.form == "name"]
    if not names:
        return Entity(referent.key, referent.label, referent.type, referent.scope, [])
    forms = {phrase.name for phrase in names} | {phrase.ticker for phrase in names if phrase.ticker}
    return Entity(
        referent.key,
        referent.label,
        referent.type,
        referent.scope,
        sorted(forms.union(referent.stated)),
        sex_among(names) if referent.type == "Person" else None,
        tuple(sorted(set(referent.stated) - {referent.label})),
        tuple(sorted({title for name in names for title in titles_of(name)})),
        next((name.region for name in names if name.region), None),
    )
