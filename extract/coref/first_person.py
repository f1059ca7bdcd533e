"""In a quotation, "I" is the speaker, and "we" the body that the speaker is or speaks for."""

from extract.lexicon import words
from extract.speakers.quotations import Quotation
from extract.speakers.sources import DOCUMENTS
from extract.tree import Phrase

FIRST_SINGULAR = frozenset({"i", "me", "my", "mine", "myself"})
FIRST_PLURAL = frozenset({"we", "us", "our", "ours", "ourselves"})
_VOICES = words("voices")
# The shares that were right in model-labelled news, where the speaker was right.
_I_CHANCE, _OWN_WE_CHANCE, VOICE_CHANCE = 0.98, 0.95, 0.7
GUESSED_SPEAKER_CHANCE = 0.7


def resolve_first_person(quotation: Quotation) -> None:
    said_by = quotation.speaker
    speaker = said_by.antecedent if said_by and said_by.form == "pronoun" else said_by
    if not said_by or not speaker or not speaker.referent:
        return
    body, body_chance = _body_of(speaker)
    person = None if speaker is body or speaker.head.lemma in DOCUMENTS else speaker
    is_guess = quotation.speaker_is_guess
    chance = said_by.reference_chance * (GUESSED_SPEAKER_CHANCE if is_guess else 1)
    for tree, first, end in quotation.parts:
        for token in tree.tokens[first:end]:
            pronoun = token.phrase
            if not pronoun or pronoun.form != "pronoun" or pronoun.antecedent:
                continue
            meant = (
                person
                if token.lower in FIRST_SINGULAR
                else body
                if token.lower in FIRST_PLURAL
                else None
            )
            if meant is body and _means_everyone(pronoun):
                continue
            if meant and meant.tree.kind == tree.kind:
                pronoun.antecedent, pronoun.referent = meant, meant.referent
                pronoun.reference_chance = chance * (body_chance if meant is body else _I_CHANCE)


def _means_everyone(we: Phrase) -> bool:
    """ "We all", "we are all" and "all of us"."""
    word = we.head
    return any(t.lower == "all" for t in we.tree.tokens[max(word.i - 2, 0) : word.i + 3])


def _body_of(speaker: Phrase) -> tuple[Phrase | None, float]:
    """An analyst's or a minister's "we" is as often the market or the nation, so it has no body."""
    assert speaker.referent
    if speaker.referent.type == "Organization":
        return speaker, _OWN_WE_CHANCE
    for mention in (speaker, *speaker.referent.phrases[:5]):
        body = mention.of
        if body and body.referent and body.referent.type == "Organization":
            role = mention.role or mention.head.lemma
            meant = body.antecedent if body.form == "pronoun" else body
            is_voice = role.rpartition(" ")[2] in _VOICES
            return (meant, VOICE_CHANCE * body.reference_chance) if is_voice else (None, 0)
    return None, 0
