"""The rules that run over a parsed document, as a list of named stages."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import chain

from extract.clauses.clause import Clause
from extract.clauses.nominal import verbless_clauses
from extract.clauses.verbal import verbal_clauses
from extract.coref.ranker import Observer
from extract.coref.resolve import resolve_references
from extract.entities.aliases import join_aliases
from extract.entities.dating import resolve_dates
from extract.entities.earlier import EarlierNames
from extract.entities.given_names import keep_given_types, mark_given_names
from extract.entities.identity import identify
from extract.entities.phrases import mark_phrases, wordings_in
from extract.facts.statements import Statement
from extract.facts.worth import worthwhile_statements
from extract.factuality.judging import judge
from extract.factuality.refutation import doubt_refuted
from extract.relations.definitions import Catalogue, catalogue_of
from extract.relations.finding import relations_of
from extract.relations.relation import Relation
from extract.repair.attachments import repair_attachments
from extract.repair.scope import repair_scope
from extract.repair.tags import repair_tags
from extract.speakers.quotations import Quotation, attribute_quotations
from extract.speakers.tags import tags_in
from extract.structure.bystanders import detach_headword, detach_vocatives
from extract.structure.insets import restore_insets
from extract.structure.lead_ins import apply_lead_ins
from extract.structure.life_dates import life_clauses
from extract.structure.page import Inset, Label, Page
from extract.structure.voices import attribute_voices, open_voices, resolve_participants
from extract.tree import Phrase, Token, Tree


@dataclass(slots=True)
class Analysis:
    """A document as the stages work on it, still tied to its tokens."""

    trees: list[Tree]
    page: Page = field(default_factory=lambda: Page("", ""))
    # It sees each choice of an antecedent, for fitting the ranker.
    observer: Observer | None = None
    # It is given when the trees are one section of a long document.
    earlier: EarlierNames | None = None
    wordings: Counter[str] = field(default_factory=Counter)
    # The tokens of the life dates in brackets, and the phrases that name the speakers of turns.
    life_dates: dict[Tree, dict[Token, Inset]] = field(default_factory=dict)
    labels: dict[Label, Phrase] = field(default_factory=dict)
    # For each tree: its clauses, and those that have a verb by that verb.
    clauses: list[list[Clause]] = field(default_factory=list)
    verbal: list[dict[Token, Clause]] = field(default_factory=list)
    quotations: list[Quotation] = field(default_factory=list)
    statements: list[Statement] = field(default_factory=list)
    catalogue: Catalogue = field(default_factory=catalogue_of)
    relations: list[Relation] = field(default_factory=list)

    def parsed_trees(self) -> list[Tree]:
        return [tree for tree in self.trees if tree.tokens]


def analyse(analysis: Analysis) -> Analysis:
    for stage in STAGES.values():
        stage(analysis)
    return analysis


def _restore_insets(analysis: Analysis) -> None:
    analysis.life_dates = restore_insets(analysis.page.insets, analysis.trees)


def _survey(analysis: Analysis) -> None:
    for number, tree in enumerate(analysis.trees):
        tree.number, tree.published = number, analysis.page.published
    analysis.wordings.update(chain.from_iterable(map(wordings_in, analysis.trees)))


def _repair_tags(analysis: Analysis) -> None:
    for tree in analysis.parsed_trees():
        repair_tags(tree)


def _mark_phrases(analysis: Analysis) -> None:
    for tree in analysis.parsed_trees():
        if listed := analysis.catalogue.names:
            listed.mark(tree)
        mark_given_names(tree)
        mark_phrases(tree, analysis.wordings)


def _repair_attachments(analysis: Analysis) -> None:
    for tree in analysis.parsed_trees():
        detach_headword(tree)
        detach_vocatives(tree)
        repair_attachments(tree)
        repair_scope(tree)


def _find_clauses(analysis: Analysis) -> None:
    for tree in analysis.trees:
        analysis.verbal.append(verbal_clauses(tree))
        analysis.clauses.append(
            [*analysis.verbal[-1].values(), *verbless_clauses(tree, analysis.verbal[-1])]
        )


def _judge_factuality(analysis: Analysis) -> None:
    for tree, clauses, verbal in zip(
        analysis.trees, analysis.clauses, analysis.verbal, strict=True
    ):
        tags = tags_in(tree, verbal) if clauses else []
        for clause in clauses:
            judge(clause, verbal, tags)


def _read_life_dates(analysis: Analysis) -> None:
    for tree, insets in analysis.life_dates.items():
        analysis.clauses[tree.number] += life_clauses(tree, insets)


def _open_voices(analysis: Analysis) -> None:
    analysis.labels = open_voices(analysis.page.voices, analysis.trees)


def _resolve_dates(analysis: Analysis) -> None:
    for tree, verbal in zip(analysis.trees, analysis.verbal, strict=True):
        resolve_dates(tree, verbal)


def _attribute_quotations(analysis: Analysis) -> None:
    analysis.quotations = attribute_quotations(analysis.trees, analysis.clauses)


def _apply_lead_ins(analysis: Analysis) -> None:
    apply_lead_ins(analysis.page.lists, analysis.trees, analysis.clauses, analysis.verbal)


def _attribute_voices(analysis: Analysis) -> None:
    attribute_voices(analysis.page.voices, analysis.trees, analysis.clauses, analysis.labels)


def _doubt_refuted(analysis: Analysis) -> None:
    doubt_refuted(analysis.clauses)


def _identify_entities(analysis: Analysis) -> None:
    phrases, earlier = _phrases(analysis), analysis.earlier
    identify([*earlier.recall(phrases), *phrases] if earlier else phrases)


def _resolve_references(analysis: Analysis) -> None:
    resolve_references(analysis.trees, analysis.quotations, analysis.observer)


def _join_aliases(analysis: Analysis) -> None:
    phrases = _phrases(analysis)
    join_aliases(phrases)
    if analysis.earlier:
        analysis.earlier.remember(phrases)


def _resolve_participants(analysis: Analysis) -> None:
    if voices := analysis.page.voices:
        parts = (part for quotation in analysis.quotations for part in quotation.parts)
        quoted = {token for tree, first, end in parts for token in tree.tokens[first:end]}
        resolve_participants(voices, analysis.trees, analysis.labels, quoted)


def _phrases(analysis: Analysis) -> list[Phrase]:
    return [phrase for tree in analysis.trees for phrase in tree.phrases]


def _make_statements(analysis: Analysis) -> None:
    analysis.statements = [s for group in analysis.clauses for s in worthwhile_statements(group)]


def _describe_subjects(analysis: Analysis) -> None:
    """ "The deck is narrow" gives the deck an attribute, unless that is doubted or only claimed."""
    for statement in analysis.statements:
        clause = statement.clause
        if clause.verb.lemma == "be" and clause.factuality == "Asserted" and not clause.speaker:
            for adjective in statement.objects:
                if adjective.tag == "JJ" and not adjective.child("prep", "xcomp", "ccomp"):
                    for subject in statement.roles.subjects:
                        subject.attributes.append(adjective.lower)


def _keep_listed_types(analysis: Analysis) -> None:
    """A type that the user gave a name outranks whatever the rules have made of it since."""
    for tree in analysis.trees:
        keep_given_types(tree)
    if listed := analysis.catalogue.names:
        for phrase in _phrases(analysis):
            if phrase.form == "name" and phrase.referent and (kind := listed.type_of(phrase.text)):
                phrase.type = phrase.referent.type = kind


def _find_relations(analysis: Analysis) -> None:
    analysis.relations = relations_of(
        analysis.trees, analysis.statements, analysis.verbal, analysis.catalogue
    )


# In order. Each reads what those before it have found.
STAGES: dict[str, Callable[[Analysis], None]] = {
    "insets": _restore_insets,
    "survey": _survey,
    "tags": _repair_tags,
    "phrases": _mark_phrases,
    "attachments": _repair_attachments,
    "clauses": _find_clauses,
    "factuality": _judge_factuality,
    "life dates": _read_life_dates,
    "voices": _open_voices,
    "dates": _resolve_dates,
    "quotations": _attribute_quotations,
    "lead-ins": _apply_lead_ins,
    "turns": _attribute_voices,
    "refutations": _doubt_refuted,
    "entities": _identify_entities,
    "coreference": _resolve_references,
    "aliases": _join_aliases,
    "I and you": _resolve_participants,
    "listed types": _keep_listed_types,
    "statements": _make_statements,
    "attributes": _describe_subjects,
    "relations": _find_relations,
}
