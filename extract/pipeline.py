"""Run the rules over one parsed document, and freeze what they found."""

from collections import Counter
from dataclasses import dataclass
from datetime import date

from extract.annotations import Annotations, Entity, Fact, Mention, Sentence, Syntax
from extract.coref.pronouns import Observer
from extract.coref.resolve import resolve_references
from extract.entities.dates import period_of
from extract.entities.earlier import EarlierNames
from extract.entities.identity import identify
from extract.entities.phrases import count_wordings, mark_phrases
from extract.facts.clauses import Clause, enclosing, verbal_clauses
from extract.facts.factuality import judge
from extract.facts.nominal import nominal_clauses
from extract.facts.quotations import attribute_quotations
from extract.facts.statements import Roles, Statement
from extract.facts.worth import worthwhile_statements
from extract.keys import name_words
from extract.repair import repair_attachments, repair_tags
from extract.tree import Phrase, Referent, Token, Tree


@dataclass(slots=True)
class Analysis:
    """A document's sentences and statements, still tied to their tokens."""

    trees: list[Tree]
    statements: list[tuple[Statement, Roles]]

    def syntax(self) -> list[Syntax]:
        return [
            Syntax(
                [token.start - tree.start for token in tree.tokens],
                [len(token.text) for token in tree.tokens],
                " ".join([token.tag for token in tree.tokens]),
                [token.head.i for token in tree.tokens],
                " ".join([token.dep for token in tree.tokens]),
            )
            for tree in self.trees
        ]

    def annotations(self) -> Annotations:
        return _Freezer(self).annotations()


def analyse(
    trees: list[Tree],
    published: date | None,
    observer: Observer | None = None,
    earlier: EarlierNames | None = None,
) -> Analysis:
    """`earlier` is given when the trees are one section of a long document."""
    seen: Counter[str] = Counter()
    for number, tree in enumerate(trees):
        tree.number = number
        count_wordings(tree, seen)
    clauses = [_clauses(tree, seen, published) for tree in trees]
    quotations = attribute_quotations(trees, clauses)
    phrases = [phrase for tree in trees for phrase in tree.phrases]
    identify([*earlier.recall(phrases), *phrases] if earlier else phrases)
    resolve_references(trees, quotations, observer)
    if earlier:
        earlier.remember(phrases)
    found = [pair for group in clauses for pair in worthwhile_statements(group)]
    for statement, roles in found:
        _describe_subject(statement, roles)
    return Analysis(trees, found)


def _clauses(tree: Tree, seen: Counter[str], published: date | None) -> list[Clause]:
    if not tree.tokens:
        return []
    repair_tags(tree)
    mark_phrases(tree, seen)
    repair_attachments(tree)
    verbal = verbal_clauses(tree)
    clauses = [*verbal.values(), *nominal_clauses(tree)]
    for clause in clauses:
        judge(clause, verbal)
    for phrase in tree.phrases:
        if phrase.form == "date":
            _resolve_date(phrase, verbal, published)
    return clauses


def _resolve_date(phrase: Phrase, verbal: dict[Token, Clause], published: date | None) -> None:
    clause = enclosing(phrase.head, verbal)
    state = clause.state if clause else None
    if phrase.preposition == "since":
        state = "Completed"
    elif phrase.preposition in ("until", "till", "by", "for") and state == "Completed":
        state = None
    elif (
        clause and state == "Completed" and all(o.head is not phrase.head for o in clause.obliques)
    ):
        state = None  # "Announced a meeting on 20 April" does not put the meeting in the past.
    phrase.period = period_of(phrase.text, published, state)


def _describe_subject(statement: Statement, roles: Roles) -> None:
    """ "The deck is narrow" gives the deck an attribute, unless that is doubted or only claimed."""
    clause = statement.clause
    if clause.verb.lemma == "be" and clause.factuality == "Asserted" and not clause.speaker:
        for adjective in statement.objects:
            if adjective.tag == "JJ" and not adjective.child("prep", "xcomp", "ccomp"):
                for subject in roles.subjects:
                    subject.attributes.append(adjective.lower)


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
        for statement, roles in self._analysis.statements:
            kept += roles.subjects + roles.objects + roles.times + roles.places + roles.arguments
            if statement.clause.speaker:
                kept.append(statement.clause.speaker)
        found = set(kept)
        for phrase in kept:
            for other in (phrase.of, phrase.antecedent):
                if other and other not in found:
                    found.add(other)
                    kept.append(other)
        return sorted(found, key=lambda phrase: (phrase.tree.number, phrase.first.i, phrase.head.i))

    def annotations(self) -> Annotations:
        mentions = [self._mention(phrase) for phrase in self._numbers]
        firsts: dict[Clause, int] = {}
        for n, (statement, _) in enumerate(self._analysis.statements):
            firsts.setdefault(statement.clause, n)
        return Annotations(
            [
                Sentence(t.start, t.end, t.kind, t.paragraph, self._number(t.speaker))
                for t in self._analysis.trees
            ],
            [_entity(referent) for referent in self._entities],
            mentions,
            [
                self._fact(statement, roles, firsts)
                for statement, roles in self._analysis.statements
            ],
        )

    def _number(self, phrase: Phrase | None) -> int | None:
        return self._numbers[phrase] if phrase else None

    def _referent(self, phrase: Phrase) -> Referent | None:
        if phrase.referent or phrase.form not in ("date", "amount"):
            return phrase.referent
        if phrase.period:
            label = _period_label(phrase.period.earliest, phrase.period.latest)
            value = Referent(label.replace("/", " to "), label, "Date", "date")
        else:
            value = Referent(" ".join(name_words(phrase.text)), phrase.text, phrase.type, "local")
        return self._values.setdefault(value.key, value)

    def _mention(self, phrase: Phrase) -> Mention:
        referent = self._referent(phrase)
        return Mention(
            phrase.tree.number,
            phrase.first.start,
            phrase.last.end,
            phrase.form,
            self._entities.setdefault(referent, len(self._entities)) if referent else None,
            self._number(phrase.antecedent),
            list(dict.fromkeys(phrase.attributes)) if phrase.attributes else phrase.attributes,
            phrase.quantifier,
            phrase.preposition,
            phrase.role,
            self._number(phrase.of),
            phrase.amount,
            phrase.period,
        )

    def _fact(self, statement: Statement, roles: Roles, firsts: dict[Clause, int]) -> Fact:
        clause, numbers = statement.clause, self._numbers
        return Fact(
            clause.tree.number,
            roles.action,
            roles.words,
            clause.state,
            statement.confidence,
            clause.factuality,
            clause.negated,
            clause.modality,
            [numbers[phrase] for phrase in roles.subjects],
            [numbers[phrase] for phrase in roles.objects],
            [numbers[phrase] for phrase in roles.times],
            [numbers[phrase] for phrase in roles.places],
            [numbers[phrase] for phrase in roles.arguments],
            self._number(clause.speaker),
            firsts.get(clause.governor) if clause.governor else None,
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
    if earliest[:7] == latest[:7] and earliest[8:] == "01" and latest[8:] >= "28":
        return earliest[:7]
    return f"{earliest}/{latest}"


def _entity(referent: Referent) -> Entity:
    names = [phrase for phrase in referent.phrases if phrase.form == "name"]
    forms = {phrase.name for phrase in names} | {phrase.ticker for phrase in names if phrase.ticker}
    return Entity(referent.key, referent.label, referent.type, referent.scope, sorted(forms))
