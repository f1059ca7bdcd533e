"""Who answers for a clause, as far as its own sentence says."""

from extract.clauses.clause import Clause
from extract.factuality.governors import Effect
from extract.lexicon import words
from extract.lexicon.classes import REPORTING
from extract.speakers.sources import (
    PRESENT,
    SPEECH_NOUNS,
    can_be_cited,
    has_a_voice,
    source_of,
    source_of_noun,
)
from extract.speakers.tags import BELIEVING, Tag, holder_of_view
from extract.tree import Phrase, position

_TELLING = REPORTING | words("committing-verbs")
_POINTING = words("pointing-verbs")
_SAYING = _TELLING | words("accusing") - {"suspect"} | {"deny", "dispute"}
_REPEATING = REPORTING - _POINTING
_UNREAL = frozenset("question if whether command may might can could should".split())
_INNER_VOICES = words("inner-voices")


def attribute(
    clause: Clause, tags: list[Tag], around: Clause | None, word: str, effect: Effect
) -> None:
    """`around` encloses the clause, and `word` governs it with `effect`."""
    # "Marr, the lawyer" is the reporter's wording, also inside what someone is said to have said.
    if clause.implied and clause.rule != "event":
        return
    clause.speaker = around.speaker if around else None
    for tag in reversed(tags):
        if tag.holds(clause.verb):
            clause.speaker = None if clause.speaker is tag.source else clause.speaker
        elif not tag.host and not (around and around.speaker):
            _follow(clause, tag)
    _under_governor(clause, word, effect)
    for tag in tags:
        if tag.host is clause.verb:
            _follow(clause, tag)
    clause.speaker = holder_of_view(clause) or clause.speaker
    if around and not clause.speaker and effect == "none" and _is_hearsay(around, clause):
        clause.weaken("Possible", around.modality)


def is_told_by(speaker: Phrase, clauses: list[Clause]) -> bool:
    """Whether the sentence reports words of this speaker's, and not just a thought."""
    return speaker.head.head.head.lower == "according" or any(
        _is_voiced(clause.verb.lemma, speaker) and source_of(clause) is speaker
        for clause in clauses
    )


def doubt(clause: Clause, modality: str) -> None:
    """Words that nobody answers for settle nothing, neither that it is so nor that it is not."""
    if clause.factuality == "Denied" and clause.negated:
        clause.factuality = "Asserted"
    if clause.factuality in ("Asserted", "Planned"):
        clause.weaken("Possible", modality)


def _is_hearsay(around: Clause, clause: Clause) -> bool:
    """All of "it is alleged that she paid a man who burned it" is alleged, but for an aside."""
    if around.modality not in _REPEATING or around.factuality != "Possible":
        return False
    if around.governor and around.governor.negated:
        return False
    first = min(clause.verb.subtree(), key=position)
    return "," not in (first.text, clause.tree.before(first))


def _follow(clause: Clause, tag: Tag) -> None:
    word = tag.cue.lemma
    is_thought = word in BELIEVING
    if tag.source and not (is_thought and (clause.speaker or not _holds_views(tag.source, word))):
        clause.speaker = tag.source
    if is_thought or not tag.source:
        clause.weaken("Possible", word)


def _under_governor(clause: Clause, word: str, effect: Effect) -> None:
    noun, parent = clause.verb.head, clause.governor
    if noun.lemma in SPEECH_NOUNS and noun.phrase and word == noun.lemma:
        if not clause.is_infinitive and not clause.implied:
            clause.speaker = source_of_noun(clause.tree, noun) or clause.speaker
            if not clause.speaker and clause.factuality == "Asserted":
                clause.weaken("Possible", word)
        return
    if not parent:
        return
    is_told = word in _TELLING and _is_stated(clause)
    if is_told or effect in ("report", "believe") or word in ("deny", "dispute"):
        _take_source(clause, parent, word)


def _is_stated(clause: Clause) -> bool:
    verb = clause.verb
    has_subject = verb.child("nsubj", "nsubjpass", "expl") is not None
    return verb.dep == "ccomp" and has_subject and not clause.is_infinitive


def _take_source(clause: Clause, parent: Clause, word: str) -> None:
    source = source_of(parent)
    if not source or not _has_happened(parent) or not _can_answer(source, word, clause):
        clause.weaken("Possible", word)  # "It was reported that" names nobody who answers for it.
    elif not clause.speaker or _is_voiced(word, source):
        clause.speaker = source
    elif source.head.lower not in ("i", "we"):
        # That Rell thinks so is the word of whoever tells us: Rell has said nothing.
        clause.weaken("Possible", word)


def _has_happened(saying: Clause) -> bool:
    """Who "would not say", "may say" or is "to blame" has said nothing, nor who "makes sure"."""
    lemma = saying.verb.lemma
    is_empty = saying.subject is not None and saying.subject.lower in ("that", "it")
    if lemma == "make" or (
        saying.is_infinitive and (lemma == "blame" or (is_empty and lemma == "say"))
    ):
        return False
    if saying.rule == "noun infinitive" or (saying.modality in _UNREAL and not saying.governor):
        return False
    return not saying.negated or lemma in BELIEVING


def _can_answer(source: Phrase, word: str, content: Clause) -> bool:
    """A delay that "suggests" something is no source, nor are "you" who might think it."""
    if source.head.lemma in _INNER_VOICES:
        return False
    if word in _POINTING:  # A firm is "it", and what it confirms it has said.
        return can_be_cited(source) or source.head.tag == "NNS" or word == "confirm"
    if word in BELIEVING:
        is_open_question = content.verb.has_word(("how", "whether", "why"))
        return _holds_views(source, word) and not is_open_question
    return True


def _holds_views(source: Phrase, verb: str) -> bool:
    """What "the court heard" is not the court's word, and a start-up considers nothing."""
    can_think = source.head.tag != "NN" or source.form == "pronoun" or can_be_cited(source)
    return can_think and source.head.lower != "you" and verb != "hear"


def _is_voiced(verb: str, source: Phrase) -> bool:
    """Whether this is a further voice inside someone's words."""
    if verb not in _SAYING or source.head.lower in PRESENT:
        return False
    return verb not in _POINTING or has_a_voice(source)
