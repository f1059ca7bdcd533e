"""A sentence's facts as chains: Bulgaria → joined → European Union."""

from msgspec.structs import replace

from kg.read.facts import Fact, Participant, Step, joined

Chain = list[Step]


def chain_of(fact: Fact) -> Chain:
    """Its participants alone, for where its sentence is at hand or is withheld.

    With no one who acts, the chain starts with a question mark, so nobody is made up.
    """
    speaker = fact.speaker and _marked(fact.speaker)
    note = replace(fact, speaker=speaker).qualification()
    steps = [_step(fact.subjects) if fact.subjects else Step("?", "entity")]
    steps.append(Step(fact.words, "action", fact.iri, note))
    if fact.objects or fact.circumstances:
        steps.append(_step(fact.objects, fact.circumstances))
    return steps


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
