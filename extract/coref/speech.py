"""In news, "he said" goes on with whoever spoke in the sentence before."""

from extract.clauses.actors import is_person
from extract.coref.candidates import GENDERS, gender_of, is_reporter
from extract.coref.memory import Memory
from extract.lexicon import words
from extract.lexicon.classes import REPORTING
from extract.tree import Phrase, Token, Tree

_SPEAKING = REPORTING | words("stating-acts") | {"believe", "think"}
_TAKING_TURNS = frozenset({"reply", "answer", "respond", "agree", "counter"})
# The chance where the ranker took the same person, and where it took another or nobody.
_AGREED_CHANCE, _OVERRULED_CHANCE = 0.98, 0.8
_BEYOND_OVERRULING = 0.9


def keep_the_speaker(pronoun: Phrase, before: Tree, memory: Memory) -> None:
    """The ranker has had its say on the pronoun."""
    word = pronoun.head
    if word.lower not in ("he", "she") or not is_reporter(word):
        return
    if not _is_narrated(word, memory) or word.head.lemma in _TAKING_TURNS:
        return
    last = _only_speaker(before, memory)
    if not last or not last.referent or gender_of(last) not in (None, GENDERS[word.lower]):
        return
    if _follows_a_person(pronoun, memory) or _may_be_a_new_turn(pronoun.tree, before, memory):
        return
    is_agreed = pronoun.referent is last.referent
    chance = min(last.reference_chance, _AGREED_CHANCE if is_agreed else _OVERRULED_CHANCE)
    if is_agreed:
        pronoun.reference_chance = max(pronoun.reference_chance, chance)
    elif not pronoun.referent or pronoun.reference_chance < _BEYOND_OVERRULING:
        pronoun.referent, pronoun.reference_chance = last.referent, chance
        pronoun.antecedent = last.antecedent or last


def _is_narrated(subject: Token, memory: Memory) -> bool:
    """It is the subject of one of the writer's own main verbs."""
    is_main = subject.head.first_conjunct().dep in ("ROOT", "parataxis")
    return is_main and subject not in memory.speakers


def _only_speaker(tree: Tree, memory: Memory) -> Phrase | None:
    """The one person who is heard in a sentence, unless it puts a question or addresses another."""
    subjects = [p for p in tree.phrases if p.head.dep == "nsubj" and _is_narrated(p.head, memory)]
    speakers = [p for p in subjects if p.head.head.lemma in _SPEAKING]
    if not subjects and tree.speaker and not tree.speaker_is_guess:
        speakers = [tree.speaker]
    if not speakers or len({p.referent for p in (*subjects, *speakers)}) > 1:
        return None
    verb = speakers[0].head.head
    hearer, is_question = verb.child("dobj"), any(t.text == "?" for t in tree.tokens[-2:])
    if (hearer and is_person(hearer)) or is_question or verb.has_word(("according",)):
        return None
    speaker = _by_name(speakers[0])
    is_named = speaker.referent is not None and speaker.referent.type == "Person"
    return speaker if is_named or (is_person(speaker.head) and speaker.head.tag == "NN") else None


def _by_name(speaker: Phrase) -> Phrase:
    """Marr, for "the head of the yard, Ilse Marr"."""
    beside = (word.phrase for word in speaker.head.children if word.dep == "appos")
    return next((name for name in beside if name and name.type == "Person"), speaker)


def _follows_a_person(pronoun: Phrase, memory: Memory) -> bool:
    """As in "When Rell came in, he said so". Nobody is meant who is only in the reported words."""
    speech = pronoun.head.head.child("ccomp")
    if pronoun.head.head.dep == "parataxis" or (speech and speech.i < pronoun.head.i):
        return False
    return any(
        phrase.head.i < pronoun.head.i
        and phrase.type == "Person"
        and phrase.head not in memory.speakers
        for phrase in pronoun.tree.phrases
    )


def _may_be_a_new_turn(tree: Tree, before: Tree, memory: Memory) -> bool:
    """In a story, one quotation answers another from paragraph to paragraph."""
    opens_with_words = any(token in memory.speakers for token in tree.tokens[:2])
    return opens_with_words and before.speaker is not None and before.paragraph != tree.paragraph
