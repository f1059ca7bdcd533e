"""Give the sentences of a turn or a message their date, their speaker, and their "I" and "you"."""

import re
from collections.abc import Iterator

from extract.clauses.clause import Clause
from extract.coref.first_person import (
    FIRST_PLURAL,
    FIRST_SINGULAR,
    GUESSED_SPEAKER_CHANCE,
    VOICE_CHANCE,
)
from extract.structure.answers import settle_questions
from extract.structure.labels import names_a_body
from extract.structure.page import Label, Voice, body_of, trees_within
from extract.tree import Phrase, Referent, Token, Tree

_YOU = frozenset({"you", "your", "yours", "yourself"})
# A speaker is guessed for up to so many times as far as it is sure.
_GUESSING_FACTOR = 4
# "You know", "if you look", "you can't tell": anybody, and not the one who is spoken to.
_ANYBODY = re.compile(r"(?i)(?:if|when|as) you\b|\S* you(?: know| see| can| could| get|'ve got)")


def _spoken(voices: list[Voice], trees: list[Tree]) -> Iterator[tuple[Voice, list[Tree]]]:
    body = body_of(trees) if voices else []
    for voice in voices:
        within = trees_within(body, voice.start, voice.end)
        if prose := [tree for tree in within if tree.kind == "Prose"]:
            yield voice, prose


def open_voices(voices: list[Voice], trees: list[Tree]) -> dict[Label, Phrase]:
    """Date each voice's sentences, and make a phrase of each label that is among the trees."""
    phrases: dict[Label, Phrase] = {}
    body = body_of(trees) if voices else []
    for voice, spoken in _spoken(voices, trees):
        for tree in spoken:
            tree.published = voice.published
        for label in (voice.speaker, voice.addressee, voice.body):
            if label and label not in phrases:
                if phrase := _phrase_of(label, body, is_body=label is voice.body):
                    phrases[label] = phrase
    return phrases


def _phrase_of(label: Label, body: list[Tree], *, is_body: bool) -> Phrase | None:
    holding = trees_within(body, label.start, label.end)
    if len(holding) != 1 or not holding[0].start <= label.start < label.end <= holding[0].end:
        return None
    tree = holding[0]
    if tree.kind == "Prose":  # "Testimony of Ilse Marr" has been parsed.
        names = (phrase for phrase in tree.phrases if phrase.form == "name")
        return next((name for name in names if label.start < name.last.end <= label.end), None)
    if tree.reading[label.start : label.end].isspace():  # It was hidden, as "[3]" is.
        return None
    first = len(tree.tokens)
    for word in re.finditer(r"\S+", tree.reading[label.start : label.end]):
        start, text = label.start + word.start(), word.group()
        tree.tokens.append(Token(len(tree.tokens), start, text, text, "NNP", "ROOT"))
    kind = "Organization" if is_body or names_a_body(tree.reading, label) else "Person"
    phrase = tree.fuse(first, len(tree.tokens), "name" if label.is_name else "noun", kind)
    phrase.honorific = label.honorific
    if label.is_name:
        tree.phrases.append(phrase)
    else:  # One transcript's "Interviewer" is not another's.
        phrase.referent = Referent(phrase.text.lower(), phrase.text, kind, "local")
    return phrase


def attribute_voices(
    voices: list[Voice], trees: list[Tree], clauses: list[list[Clause]], labels: dict[Label, Phrase]
) -> None:
    """Whoever has the floor answers for all that no one else in the same turn is credited with."""
    for voice, spoken in _spoken(voices, trees):
        for number, tree in enumerate(spoken):
            speaker, is_guess = _speaker_at(number, voice, labels)
            doubt = voice.doubt or ("quoted" if voice.speaker and not speaker else None)
            sayings: list[Tree | Clause] = [tree, *clauses[tree.number]]
            for said in sayings:
                credited = said.speaker
                if not credited or not voice.start < credited.last.end <= voice.end:
                    said.speaker, said.speaker_is_guess = speaker, is_guess
            for clause in clauses[tree.number]:
                if doubt and clause.factuality != "Possible" and not _is_granted(clause, doubt):
                    clause.factuality, clause.modality = "Possible", doubt
    settle_questions(trees, clauses)


def _speaker_at(
    sentence: int, voice: Voice, labels: dict[Label, Phrase]
) -> tuple[Phrase | None, bool]:
    """Who speaks so many sentences into a voice, and whether that is a guess."""
    speaker = labels.get(voice.speaker) if voice.speaker else None
    if not speaker or voice.sure_for is None or sentence < voice.sure_for:
        return speaker, False
    return (speaker, True) if sentence < _GUESSING_FACTOR * voice.sure_for else (None, False)


def _is_granted(clause: Clause, doubt: str) -> bool:
    """ "Did you meet Ilse Marr, the treasurer?" does not ask whether she is."""
    return doubt == "question" and clause.implied == "be"


def resolve_participants(
    voices: list[Voice], trees: list[Tree], labels: dict[Label, Phrase], quoted: set[Token]
) -> None:
    """Point "I" at the speaker and "you" at who is spoken to, but not within quote marks."""
    for voice, spoken in _spoken(voices, trees):
        for number, tree in enumerate(spoken):
            speaker, is_guess = _speaker_at(number, voice, labels)
            for phrase in tree.phrases:
                if phrase.form == "pronoun" and phrase.head not in quoted:
                    meant, chance = _participant(phrase, voice, speaker, labels)
                    if meant and meant.referent:
                        phrase.antecedent, phrase.referent = meant, meant.referent
                        phrase.reference_chance = GUESSED_SPEAKER_CHANCE if is_guess else chance


def _participant(
    pronoun: Phrase, voice: Voice, speaker: Phrase | None, labels: dict[Label, Phrase]
) -> tuple[Phrase | None, float]:
    word = pronoun.head.lower
    if word in FIRST_SINGULAR or (
        word in FIRST_PLURAL and speaker and speaker.type == "Organization"
    ):
        return speaker, 1.0
    if word in FIRST_PLURAL and voice.body:
        return labels.get(voice.body), VOICE_CHANCE
    if word in _YOU and voice.addressee and not _is_anybody(pronoun):
        return labels.get(voice.addressee), 1.0
    return None, 0.0


def _is_anybody(you: Phrase) -> bool:
    tree, word = you.tree, you.head
    around = f"{tree.before(word)} {tree.reading[word.start : word.end + 8]}"
    return tree.before(word) == "thank" or bool(_ANYBODY.match(around))
