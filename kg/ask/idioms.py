"""The everyday phrases of a question, and the words that reports have for them."""

from itertools import pairwise
from typing import NamedTuple

from kg.ask.verbs import forms_of
from kg.stemming import stems

_IN_REPORTS = {
    "go up": "rise increase gain climb",
    "go down": "fall drop decline decrease",
    "put up": "raise increase",
    "run out": "expire end",
    "step down": "resign retire",
    "stand down": "resign retire",
    "start out": "begin",
    "take over as": "replace succeed",
    "take over from": "replace succeed",
    "set up": "found establish create",
    "shut down": "close",
    "call off": "cancel abandon terminate",
    "put off": "postpone delay",
    "turn down": "reject refuse",
    "pull out": "withdraw",
    "give up": "abandon",
    "lay off": "layoff redundancy",
    "blow up": "explode explosion",
    "come out": "release publish launch",
    "find out": "discover learn",
    "pass away": "die",
    "go bust": "bankrupt collapse",
    "make money": "profit earn",
    "lose money": "loss",
}


class Idiom(NamedTuple):
    """`phrases` are the stems of all its wordings. Its second word means nothing alone."""

    verb: str
    second: str
    phrases: frozenset[str]


def idioms_in(question: str) -> list[Idiom]:
    found, said = [], stems(question)
    for at, (verb, second) in enumerate(pairwise(said)):
        for idiom, others in _IN_REPORTS.items():
            first, last, *more = stems(idiom)
            if second == last and verb in forms_of(first) and said[at + 2 :][: len(more)] == more:
                whole = (f"{form} {last}" for form in forms_of(first))
                phrases = frozenset(whole).union(*map(forms_of, stems(others)))
                found.append(Idiom(verb, second, phrases))
    return found
