"""Find the candidates of "he", "she", "it" and "they" that grammar allows, and choose one."""

from extract.coref.anaphor import Anaphor
from extract.coref.candidates import (
    CLASSES,
    GENDERS,
    SUBJECTS,
    Class,
    classes_for,
    gender_of,
    is_one_of_several,
)
from extract.coref.choice import choose
from extract.coref.empty import is_empty_it
from extract.coref.memory import Candidate, Memory
from extract.coref.ranker import Observer
from extract.lexicon.classes import PERSON_NOUNS
from extract.tree import Phrase, Token


def resolve_pronoun(pronoun: Phrase, memory: Memory, observer: Observer | None) -> None:
    kind = CLASSES.get(pronoun.head.lower)
    if not kind or is_empty_it(pronoun.head):
        return
    anaphor = Anaphor(pronoun, kind, memory)
    found = memory.candidates(kind, pronoun.tree.number) + _ahead(anaphor, kind, memory)
    found = _allowed(anaphor, found, memory)
    options = anaphor.options(found)
    candidates: list[Phrase | None] = [candidate.phrase for candidate in found]
    if kind == "they":
        people = memory.groups(pronoun.tree.number)
        groups = [c for c in found if is_one_of_several(c.phrase) and not _is_collective(c)]
        beside = {c.phrase.tree for c in groups + people} - {pronoun.tree}
        for number, candidate in enumerate(found):
            is_rival = candidate.phrase.tree in beside and _is_singular(candidate)
            if is_rival or candidate in groups:
                candidates[number] = None
                options[number].append("beside several" if is_rival else "several")
        candidates += [None] * len(people)
        options += [[*features, "several", "people"] for features in anaphor.options(people)]
    choose(anaphor, candidates, options, observer)


def _is_collective(candidate: Candidate) -> bool:
    """A team or a band that the text has already called "they"."""
    return candidate.phrase.form == "name" and candidate.history.called == "they"


def _is_singular(candidate: Candidate) -> bool:
    return candidate.phrase.head.tag in ("NN", "NNP") and not _is_collective(candidate)


def _ahead(anaphor: Anaphor, kind: Class, memory: Memory) -> list[Candidate]:
    """ "After he resigned, Marr moved": only a subject, or its owner, is referred to ahead."""
    subject = anaphor.later_subject
    words = [subject, subject.child("poss", "appos")] if subject else []
    phrases = [word.phrase for word in words if word and word.phrase]
    return [
        memory.candidate(phrase)
        for phrase in phrases
        if phrase.referent and phrase.form != "pronoun" and kind in classes_for(phrase)
    ]


def _tells_how(noun: Token, verb: Token) -> bool:
    return noun.dep == "pobj" and noun.head.lower == "with" and noun.head.head is verb


def _fronted_description(pronoun: Phrase) -> Token | None:
    """In "The son of Rell, he went to sea", he is the son."""
    tree = pronoun.tree
    if tree.before(pronoun.head) != "," or tree.tokens[0].tag != "DT":
        return None
    noun = tree.tokens[0].head
    is_fronted = noun.head in (pronoun.head, pronoun.head.head) and noun.i < pronoun.head.i
    return noun if is_fronted and noun.lemma in PERSON_NOUNS else None


def _allowed(anaphor: Anaphor, found: list[Candidate], memory: Memory) -> list[Candidate]:
    word, tree = anaphor.phrase.head, anaphor.phrase.tree
    if word.dep == "nsubj" and (speech := word.head.child("ccomp")) and speech.i < word.i:
        # In "The port is shut, it said", the source was named before.
        found = [c for c in found if c.phrase.tree is not tree or c.phrase.head.i > word.i]
    if anaphor.is_reflexive:
        found = [c for c in found if c.phrase.tree is tree]
    elif word.dep == "dobj":
        verb = word.head
        while verb.dep == "conj" and not verb.child(*SUBJECTS):
            verb = verb.head
        actor = verb.child("nsubj")
        if actor and actor.phrase and actor.phrase.form != "pronoun":  # Else it would be "itself".
            found = [c for c in found if c.phrase.referent is not actor.phrase.referent]
        # In "with a quick movement shoved it", the movement is not shoved.
        found = [c for c in found if not _tells_how(c.phrase.head, word.head)]
    if word.dep in SUBJECTS and (fronted := _fronted_description(anaphor.phrase)):
        found = [c for c in found if fronted not in c.phrase.head.ancestors()]
    speaker = memory.speakers.get(word)
    if speaker and speaker.head.head.lemma == "tell":  # Those who are told are "you".
        found = [c for c in found if c.phrase.head is not speaker.head.head.child("dobj")]
    if gender := GENDERS.get(word.lower):
        if word.head.lemma == "be" and not word.head.child("conj"):  # "He was the son of Rell"
            found = [c for c in found if not anaphor.named_later.get(c.phrase.referent)]
        # Nobody calls himself "he".
        found = [
            c
            for c in found
            if (gender_of(c.phrase) or c.history.gender) in (None, gender)
            and not (speaker and c.phrase.referent is speaker.referent)
        ]
    return found
