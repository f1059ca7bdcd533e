"""A short answer settles the question before it: "Did you pay him?" "I did not"."""

import re

from extract.clauses.clause import Clause
from extract.tree import Tree

_SIR = r"(?:,? (?:sir|ma'am|madam|your hono(?:u)?r))?"
_STUB = (
    r"(?:i|we|he|she|it|they) (?:(?P<never>never )?(?:did|do|does|have|has|had|was|were|am|is|are))"
)
_ANSWER = re.compile(
    rf"(?:(?P<yes>yes|yeah|(?:that's |that is )?(?:correct|right))|(?P<no>no|never|absolutely not))?"
    rf"{_SIR}[,.]? ?(?:{_STUB}(?P<not> not|n't)?)?{_SIR}[.!]?"
)
_AUXILIARIES = frozenset({"do", "have", "be"})
_CHECKING = frozenset({"correct", "right"})
# With one of these in the question, a bare "no" or "yes" may mean either thing.
_BLURRING = frozenset({"not", "n't", "never", "no", "or", "if", "whether"})
_LONGEST_ANSWER = 10


def settle_questions(trees: list[Tree], clauses: list[list[Clause]]) -> None:
    """What is asked about becomes the word of who answers. The turns have their speakers."""
    question = None
    for tree in trees:
        if tree.kind != "Prose" or not tree.tokens:
            continue
        if question and len(tree.tokens) <= _LONGEST_ANSWER:
            _settle(question, tree, clauses[question.number])
        question = tree if tree.tokens[-1].text == "?" else None


def is_short_answer(text: str) -> bool:
    return _verdict(text) is not None


def _verdict(text: str) -> bool | None:
    """True for yes and False for no."""
    answer = _ANSWER.fullmatch(text.lower().replace("’", "'"))
    if not answer or not text[:1].isalpha():
        return None
    is_no = bool(answer["no"] or answer["never"] or answer["not"])
    if answer["yes"] and is_no:
        return None
    return not is_no


def _settle(question: Tree, answer: Tree, clauses: list[Clause]) -> None:
    verdict = _verdict(answer.words(answer.tokens[0], answer.tokens[-1]))
    asked = _asked(question, clauses) if verdict is not None else None
    if not asked or (question.speaker and not answer.speaker):
        return
    asked.factuality, asked.modality = "Asserted" if verdict else "Denied", None
    asked.speaker, asked.speaker_is_guess = answer.speaker, answer.speaker_is_guess


def _asked(question: Tree, clauses: list[Clause]) -> Clause | None:
    """The one thing that a question of yes or no is about."""
    tokens = question.tokens
    is_closed = tokens[0].lemma in _AUXILIARIES or question.before(tokens[-1]) in _CHECKING
    if not is_closed or any(token.lower in _BLURRING or token.tag == "MD" for token in tokens):
        return None
    main = [c for c in clauses if c.verb.first_conjunct().dep == "ROOT" and not c.implied]
    return main[0] if len(main) == 1 and main[0].modality == "question" else None
