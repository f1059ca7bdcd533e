"""What a lead-in makes of the sentences listed under it: who says them, and whether they hold."""

from typing import NamedTuple

from extract.annotations import Factuality
from extract.clauses.clause import Clause, enclosing
from extract.clauses.participants import participant
from extract.lexicon import words
from extract.lexicon.classes import REPORTING
from extract.speakers.tags import according_tags
from extract.structure.page import Item, body_of, tree_before, trees_within
from extract.tree import NOUN_TAGS, Phrase, Token, Tree

_POINTING = frozenset({"following", "these", "below", "follows"})
_SOME = frozenset({"several", "many", "some", "various", "other", "numerous", "few"})
_CONDITIONS = words("conditions", "list-conditions")
_SUPPOSING_NOUNS = words("claim-nouns", "list-suppositions")
_FALSE = words("list-denials")
_BELIEVING = words("believing-verbs", "list-proposals")
_ACCUSING = words("accusing")
_HEDGING = words("list-hedges")


class _Stance(NamedTuple):
    factuality: Factuality = "Asserted"
    modality: str | None = None
    speaker: Phrase | None = None


def lead_in_of(items: list[Item], body: list[Tree]) -> Tree | None:
    """The sentence before a list, unless it is finished and does not point at the list."""
    lead = tree_before(body, items[0].start)
    if not lead or lead.kind != "Prose" or not any(t.text[0].isalnum() for t in lead.tokens):
        return None
    mark = lead.tokens[-1].text
    if mark in (".", "!", "?", '"'):
        return lead if any(token.lower in _POINTING - {"these"} for token in lead.tokens) else None
    return lead if mark == ":" or len(items) > 1 else None


def mend_lead_in(lead: Tree) -> None:
    """With nothing after it, the verb of "The police allege:" may be taken for a noun."""
    end = last_word(lead)
    subject = lead.tokens[end.i - 1]
    is_verb = end.lemma in REPORTING | _BELIEVING and end.lemma not in _SUPPOSING_NOUNS
    if is_verb and end.head is end and end.tag in ("NN", "NNS") and subject.dep == "compound":
        for token in [child for child in end.children if child.i < subject.i]:
            token.attach(subject, token.dep)
        subject.attach(end, "nsubj")
        end.tag = "VBZ" if end.tag == "NNS" else "VBP"


def last_word(lead: Tree) -> Token:
    closing = (":", "-", "--", "—", "–", ",", ".", "...", "…")
    return next(token for token in reversed(lead.tokens) if token.text not in closing)


def announced_noun(lead: Tree) -> Token | None:
    """The noun that the items spell out: "the following firms", "these claims", "three firms"."""
    end = last_word(lead)
    for token in lead.tokens:
        if token.head is token:
            continue
        if token.lower == "following" and lead.before(token) == "the":
            return token.head if token.head.i > token.i and token.head.tag[0] == "N" else token
        if token.tag == "NNS":
            is_pointed = token.has_word(("these",)) and not end.tag.startswith(("V", "I", "T"))
            if is_pointed or (end.lower == "below" and end.i - token.i <= 3):
                return token
    return end if end.tag == "NNS" and end.head is not end and is_counted(end) else None


def is_counted(noun: Token) -> bool:
    return noun.child("nummod") is not None or noun.has_word(_SOME)


def apply_lead_ins(
    lists: list[list[Item]],
    trees: list[Tree],
    clauses: list[list[Clause]],
    verbal: list[dict[Token, Clause]],
) -> None:
    body = body_of(trees) if lists else []
    for items in lists:
        lead = lead_in_of(items, body)
        if not lead or lead.end > items[0].start:
            continue
        listed = [t for t in trees_within(body, items[0].start, items[-1].end) if t is not lead]
        if listed and lead.end <= listed[0].start <= items[0].end:
            stance = _stance(lead, verbal[lead.number])
            for tree in listed:
                if stance.modality not in _FALSE:  # Who rejects a claim has not said it.
                    tree.speaker = tree.speaker or stance.speaker
                elif tree.speaker and tree.speaker.tree is not tree:
                    tree.speaker = None
                for clause in clauses[tree.number]:
                    _take_stance(clause, stance)


def _take_stance(clause: Clause, stance: _Stance) -> None:
    top = clause
    while top.governor:
        top = top.governor
    # What an item takes for granted, as in a relative clause, is not what the lead-in doubts.
    is_granted = top.implied or top.verb.first_conjunct().dep != "ROOT"
    if is_granted and stance.modality in _FALSE:
        return
    if not clause.speaker or clause.speaker_is_guess:
        clause.speaker, clause.speaker_is_guess = stance.speaker, False
    if stance.factuality == "Asserted" or is_granted:
        return
    if stance.factuality == "Denied" and clause is top and clause.factuality == "Asserted":
        clause.factuality, clause.modality = "Denied", stance.modality
    elif clause.factuality != "Possible":
        clause.factuality, clause.modality = "Possible", stance.modality


def _stance(lead: Tree, verbal: dict[Token, Clause]) -> _Stance:
    end = last_word(lead)
    noun = announced_noun(lead) or _final_noun(lead, end)
    clause = _governing_clause(noun, verbal)
    # "According to Marr:" has no clause to hold her.
    cited = next((tag.source for tag in according_tags(lead, verbal)), None)
    speaker = (clause.speaker if clause else None) or cited
    if _is_condition(lead, end):
        for consequence in verbal.values():
            consequence.weaken("Possible", "if")
        return _Stance("Possible", "if", speaker)
    word = clause.verb.lemma if clause else ""
    agent = participant(lead, clause.agent) if clause and clause.agent else None
    is_firm = not clause or clause.factuality == "Asserted"
    if denial := next((t.lemma for t in lead.tokens if t.lemma in _FALSE), None):
        denier = agent if denial == word else None
        return _Stance("Denied" if is_firm else "Possible", denial, denier or speaker)
    if noun and noun.lemma in _SUPPOSING_NOUNS:
        owner = noun.child("poss")
        claimant = agent if word in REPORTING or word in ("make", "raise") else None
        return _Stance(
            "Possible", noun.lemma, participant(lead, owner) if owner else claimant or speaker
        )
    if word in _BELIEVING or word in REPORTING:
        is_reported = word not in _BELIEVING and agent and is_firm
        return _Stance("Asserted" if is_reported else "Possible", word, agent or speaker)
    if word in _ACCUSING:
        return _Stance("Possible", word, agent or speaker)
    if clause and not is_firm:
        if end.lower == "that" or end is clause.verb or (noun and noun.lower == "following"):
            return _Stance("Possible", clause.modality or word, speaker)
    if noun and (hedge := next((c for c in noun.children if c.lower in _HEDGING), None)):
        return _Stance("Possible", hedge.lower, speaker)
    return _Stance(speaker=speaker)


def _final_noun(lead: Tree, end: Token) -> Token | None:
    """As in "Myths:", "Claims made:", "rumours that:" and "The allegations are:"."""
    if end.lower == "that" and end.i:
        end = lead.tokens[end.i - 1]
    root = next(token for token in lead.tokens if token.head is token)
    if end.lower == "follows" or end.lemma in ("be", "include"):
        return root.child("nsubj")
    if root.tag in NOUN_TAGS:
        return root
    if root.tag in ("VBG", "VBN") and not root.child("aux", "auxpass"):
        return root.child("nsubj")
    return end if end.tag in NOUN_TAGS else None


def _governing_clause(noun: Token | None, verbal: dict[Token, Clause]) -> Clause | None:
    if noun and (above := enclosing(noun, verbal)):
        return above
    told = [clause for verb, clause in verbal.items() if verb.lower not in _POINTING]
    return max(told, key=lambda clause: clause.verb.i, default=None)


def _is_condition(lead: Tree, end: Token) -> bool:
    """ "... if:", "provided that:", "if any of the following happens:"."""
    word = lead.before(end) if end.lower == "that" else end.lower
    if word in _CONDITIONS:
        return True
    lowers = [token.lower for token in lead.tokens]
    pointing = next((n for n, lower in enumerate(lowers) if lower in _POINTING), 0)
    return not _CONDITIONS.isdisjoint(
        lowers[max(pointing - 6, 0) : pointing + 2] if pointing else ()
    )
