"""Sentences that name an entity at the margin of somebody else's news."""

import re

from extract.lexicon import words
from kg.dossier.reports import OF_SPEECH, Report

_OBSERVERS, _OF_VIEWS = words("observers"), words("verbs-of-views")
_OF_VERDICTS = words("verbs-of-verdicts")
_MINOR_POSTS = words("minor-posts", "lesser-posts") - {"manager", "vice", "deputy"}
# What follows the club's name in "Visby striker Jonas Berg" and "Visby's Jonas Berg".
_MEMBER = re.compile(r"(?:['’]s?)? ((?:[a-z-]+ ){0,3})(?=[A-Z])")


def is_only_source(report: Report) -> bool:
    """A body gives out news of others, "Exports fell, the bank said", or is merely told of it."""
    if report.verb not in OF_SPEECH or not report.is_party or _times_named(report) > 1:
        return False
    if not report.is_subject:
        return report.verb in ("tell", "inform")
    clauses = (f for f in report.sentence.facts if f.rule == "ccomp")
    mentions = report.place.record.annotations.mentions
    is_trailing = any(mentions[n].start < report.mention.start for f in clauses for n in f.subjects)
    return is_trailing and (report.type != "Person" or report.figures > 1)


def is_only_affiliation(report: Report) -> bool:
    """It only says whose player or aide somebody is."""
    if report.type == "Person" or _times_named(report) > 1:
        return False
    sentence = report.sentence
    member = _MEMBER.match(sentence.text, report.mention.end - sentence.stored.start)
    if not member:
        return False
    entities = report.place.record.annotations.entities
    is_person = any(
        m.entity is not None
        and entities[m.entity].type == "Person"
        and m.start <= sentence.stored.start + member.end() < m.end
        for m in sentence.mentions
    )
    post = member[1].split()
    return is_person and (not post or not _MINOR_POSTS.isdisjoint(post))


def is_anothers_view(report: Report) -> bool:
    """As in "Marr believes that Norvik will recover", or whatever an analyst makes of it."""
    record = report.place.record
    mentions = record.annotations.mentions
    for fact in report.sentence.facts:
        if fact.rule != "main" or report.own in fact.subjects:
            continue
        if fact.action in _OF_VIEWS or fact.action in _OF_VERDICTS:
            return True
        if fact.action in OF_SPEECH and any(
            not _OBSERVERS.isdisjoint((mentions[n].role or record.mention_text(n)).lower().split())
            for n in fact.subjects
        ):
            return True
    return False


def is_in_side_clause(report: Report) -> bool:
    """Past the lead, "Prices rose when Norvik closed its yard" is a sentence about prices."""
    return not (report.is_lead or report.is_main or report.is_topic)


def has_unnamed_subject(report: Report) -> bool:
    """Past the lead, "The loan is guaranteed by Norvik" goes on about what only the lead names."""
    if report.is_lead or report.is_topic or not report.sentence.text.startswith("The "):
        return False
    return report.sentence.text[len("The ")].islower()


def _times_named(report: Report) -> int:
    return sum(m.entity == report.mention.entity for m in report.sentence.mentions)
