"""A sentence's facts as chains: Bulgaria → joined → European Union."""

import re

from msgspec.structs import replace

from kg.read.facts import Fact, Participant, Step, joined

Chain = list[Step]
_UNNAMED = "(unnamed)"
_PASSIVE_HELPER = re.compile(
    r"\b(?:(?:is |are |was |were )?being|(?:has |have |had )?been|is|are|was|were|be)\b"
)


def chain_of(fact: Fact) -> Chain:
    """Its participants alone, for where its sentence is at hand or is withheld.

    With no one who acts, a passive stays one: ban → was lifted. Nobody is made up.
    """
    speaker = fact.speaker and _marked(fact.speaker)
    note = replace(fact, speaker=speaker).qualification()
    first, verb, rest = fact.subjects, fact.words, fact.objects
    if not first and rest and (helper := _passive_helper(fact)):
        first, verb, rest = rest[:1], f"{helper} {verb}", rest[1:]
    steps = [_step(first) if first else Step(_UNNAMED, "entity")]
    steps.append(Step(verb, "action", fact.iri, note))
    if rest or fact.circumstances:
        steps.append(_step(rest, fact.circumstances))
    return steps


def _passive_helper(fact: Fact) -> str | None:
    """A bare "be" where the note has to say whether it happened."""
    verb = next((step.text for step in fact.steps if step.kind == "action"), "")
    helpers = _PASSIVE_HELPER.findall(verb)
    if not helpers or fact.words.partition(" ")[0] not in verb:
        return None
    return helpers[-1] if fact.factuality == "Asserted" else "be"


def _marked(participant: Participant) -> Participant:
    """A chain lacks the words that a name stands in for, so any doubt about it must show."""
    return participant if participant.is_sure else replace(participant, is_guess=True)


def _step(main: list[Participant], others: list[Participant] | None = None) -> Step:
    things = joined(map(_marked, main))
    parts = [
        things,
        *(_marked(one).with_preposition() for one in others or [] if one.phrase not in things),
    ]
    return Step(
        ", ".join(filter(None, parts)), "entity", main[0].entity if len(main) == 1 else None
    )


def chains_of(facts: list[Fact]) -> list[Chain]:
    """In the sentence's order. A chain runs on where the next fact starts from its end."""
    # "Marr said" is already in the note of what she said, and "agreed" in "[planned]".
    telling = [fact for fact in facts if fact.objects or fact.circumstances or " " in fact.action]
    chains: list[Chain] = []
    for fact in sorted(telling or facts, key=_place):
        chain = chain_of(fact)
        if chains and len(chains[-1]) % 2 and chains[-1][-1] == chain[0]:
            chains[-1].extend(chain[1:])
        elif list(map(str, chain)) not in [list(map(str, other)) for other in chains]:
            chains.append(chain)
    return chains


def _place(fact: Fact) -> tuple[int, str]:
    return min(
        (p.start for p in fact.objects or fact.circumstances or fact.subjects), default=0
    ), fact.iri
