"""A claim that the next sentence calls false: "The plant leaks. That is untrue"."""

import re
from itertools import pairwise

from extract.clauses.clause import Clause
from extract.lexicon import words
from extract.lexicon.classes import REPORTING
from extract.text.patterns import any_of
from extract.text.pointers import START, Tokens, points_back

_CLAIM = re.compile(
    rf"\b(?:the|this|that|these|those|such) (?:\w+ )?(?:{any_of('nouns-of-claim')})s?\b(?! that| of)"
    rf"|^{START}(?:none of )?it(?: is|['’]s| was)(?! \w+ (?:that|to)\b)"
    r"|\b(?:den(?:y|ies|ied)|dispute[sd]?) (?:it|them|doing so)\b|^\W{0,3}(?:not so|no such thing)\b",
    re.I,
)
# For text in lower case: ignoring the case would make it several times slower.
_REFUTING = re.compile(rf"(?:\b|(?=n['’]t))(?:{any_of('words-of-refuting')})\b")
# Figures may be false though the sentence that tells of them is true.
_CLAIM_NOUNS = words("nouns-of-claim") - {"figure", "number", "account", "estimate"}
_FALSE = words("false", "false-of-a-claim")
_PRONOUNS = frozenset({"this", "that", "it", "none"})


def refutes_previous(text: str, tokens: Tokens) -> bool:
    """ "That claim is false", "Marr denied it", "None of this is true"."""
    if not _REFUTING.search(text.lower()):
        return False
    return bool(_CLAIM.search(text)) or points_back(tokens())


def doubt_refuted(sentences: list[list[Clause]]) -> None:
    """It takes a verdict: "Marr denied it" may well follow a true "Marr was charged".

    A claim that has a speaker stays that speaker's.
    """
    for claims, following in pairwise(sentences):
        if any(map(_calls_false, following)):
            for claim in claims:
                if not claim.speaker and not claim.implied and not _reports_a_claim(claim):
                    claim.weaken("Possible", "disputed")


def _calls_false(clause: Clause) -> bool:
    subject, tree = clause.subject, clause.tree
    if clause.verb.lemma != "be" or not clause.objects or not subject:
        return False
    verdict = clause.objects[0].lemma
    if not (verdict == "true" if clause.factuality == "Denied" else verdict in _FALSE):
        return False
    is_claim = subject.lemma in _CLAIM_NOUNS and not subject.child("acl", "relcl", "ccomp", "prep")
    if clause.complement or not (is_claim or subject.lower in _PRONOUNS):
        return False
    return refutes_previous(tree.reading[tree.start : tree.end], lambda: tree.tokens)


def _reports_a_claim(clause: Clause) -> bool:
    """That "the paper ran a story" stands, however false the story is."""
    nouns = (clause.subject, *clause.objects)
    is_told = clause.complement is not None or clause.verb.lemma in REPORTING
    return is_told or any(noun and noun.lemma in _CLAIM_NOUNS for noun in nouns)
