"""Which antecedents and speakers a summary may name with no mark of doubt."""

from extract.annotations import Mention

_SURE_CHANCE = 0.95
# Past so many sentences from its speaker's name, the turn may have changed unmarked.
_SURE_DISTANCE = 8


def is_sure_reference(mention: Mention) -> bool:
    return mention.reference_chance >= _SURE_CHANCE


def is_sure_speaker(speaker: Mention, sentence: int, *, is_guess: bool) -> bool:
    """Of the words in the sentence with that number."""
    is_near = abs(sentence - speaker.sentence) <= _SURE_DISTANCE
    return is_near and is_sure_reference(speaker) and not is_guess
