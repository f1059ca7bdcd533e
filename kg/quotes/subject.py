"""Whether words are on a subject, also where they say "the plans" or "it" for it."""

from collections.abc import Container, Iterator
from functools import cached_property

from extract.clauses.actors import ACTOR_NOUNS
from extract.lexicon import words
from kg.quotes.parses import stem_of, stems_of
from kg.quotes.quote import Match
from kg.quotes.utterances import Utterance
from kg.retrieve.candidates import matches
from kg.retrieve.question import QueryTerm, Question
from kg.retrieve.sentence import PoolDocument, PoolSentence
from kg.stemming import STOP_STEMS

STAND_INS = stems_of("measures", "steps", "laws")
POINTING = frozenset({"the", "this", "these", "that", "those", "such"})
_HANDLES = STAND_INS | stems_of("affairs")
_VAGUE = stems_of("matters")
# After a noun, these say which one is meant, so it points back to nothing.
_SPECIFYING = frozenset({"for", "to", "of", "on", "in", "against", "over"})
_PRONOUNS = frozenset({"it", "this", "they", "them", "its"})
_PREPOSITIONS = words("subject-prepositions")
# Of the weight of a long query's terms.
_ENOUGH = 0.6
# In sentences: how long a subject stays in mind where the document is about something else.
_MEMORY = 2
_OPENING = 2
# The first so many sentences that name the subject say what a story has on it.
_TELLING = 3
_COMMONPLACES = stems_of("commonplaces")
_KEYWORDS = 3
_ASKING = stems_of("asking-for-opinions")
# In words: "plans to introduce bridge tolls".
_NEAR = 4
# And "advice on the legality of the bridge tolls".
_GOVERNING = 8


def without_asking(question: Question) -> Question:
    """ "What do people think of the toll?" is on the toll."""
    terms = [term for term in question.terms if term.phrases[0] not in _ASKING]
    if not terms or terms == question.terms:
        return question
    text = question.text[question.text.find(terms[0].text) :]
    return Question(text, terms, question.related, len(terms) <= _KEYWORDS)


def head_term(question: Question) -> QueryTerm:
    """ "Ban", in "the racing ban" and in "a ban on racing"."""
    typed = question.text.lower().split()
    cut = next((n for n, word in enumerate(typed) if n and word in _PREPOSITIONS), len(typed))
    before = set(stem_of(" ".join(typed[:cut])).split())
    leading = [term for term in question.terms if term.phrases[0].split()[0] in before]
    return (leading or question.terms)[-1]


def head_stem(question: Question) -> str:
    """Of the head term, which may be a name with a preposition: "Bank of Visby"."""
    own = head_term(question).phrases[0].split()
    cut = next((n for n, stem in enumerate(own) if n and stem in _PREPOSITIONS), len(own))
    return own[cut - 1]


class Subject:
    """A query's subject in one document. `having` numbers the only sentences that may name it."""

    def __init__(
        self, question: Question, document: PoolDocument, having: Container[int] | None = None
    ) -> None:
        self._having = having
        self._question, self._document = question, document
        self._stems = question.stems
        self._head = head_stem(question)

    def is_named_in(self, sentences: list[PoolSentence]) -> bool:
        terms = self._question.terms
        found = [term for term in terms if any(matches(s, term) for s in sentences)]
        if self._question.keywords:
            return len(found) == len(terms)
        return sum(term.weight for term in found) >= _ENOUGH * sum(term.weight for term in terms)

    @cached_property
    def _naming(self) -> list[PoolSentence]:
        kinds = enumerate(self._document.record.annotations.sentences)
        numbers = (n for n, s in kinds if s.kind in ("Prose", "Title"))
        possible = (n for n in numbers if self._having is None or n in self._having)
        sentences = map(self._document.sentence, possible)
        return [sentence for sentence in sentences if self.is_named_in([sentence])]

    @cached_property
    def is_the_story(self) -> bool:
        """The title and the first sentences name it."""
        last = self._document.prose[:_OPENING][-1] if self._document.prose else -1
        return self.is_named_in([self._document.sentence(n) for n in range(last + 1)])

    @property
    def _is_the_issue(self) -> bool:
        """It is what an "it" will mean, whoever speaks. A person or a club seldom is."""
        return self.is_the_story and not head_term(self._question).slugs

    def match(self, utterance: Utterance) -> Match | None:
        sentences = utterance.sentences
        if self.is_named_in(sentences):
            return "named"
        if any(map(self._is_referred_to_in, sentences)):
            return "referred"
        before = utterance.context
        goes_on = before is not None and any(m.entity == utterance.entity for m in before.mentions)
        is_led_in = goes_on and utterance.kind == "quotation"
        if before and (self._dwells_on_it(before) or self._is_referred_to_in(before)):
            if _opens_with_pronoun(utterance) and (goes_on or self._is_the_issue):
                return "referred"
            if is_led_in:
                return "context"
        told = [before, *sentences] if before and is_led_in else sentences
        return "context" if self.is_the_story and any(map(self._is_on_an_aspect, told)) else None

    def _dwells_on_it(self, sentence: PoolSentence) -> bool:
        """It names the subject, and not just as one of a list."""
        if sentence not in self._naming:
            return False
        tokens = [("", ""), ("", ""), *sentence.tokens, ("", ""), ("", "")]
        return not any(
            stem_of(word.lower()) == self._head and _is_listed(tokens, n)
            for n, (word, _) in enumerate(tokens)
        )

    @cached_property
    def _aspects(self) -> set[str]:
        """Such as "advice", in a story that opens with "advice on the war"."""
        found = set()
        for sentence in self._naming[:_TELLING]:
            own = [stem_of(word.lower()) for word, _ in sentence.tokens]
            place = own.index(self._head) if self._head in own else 0
            before = sentence.tokens[max(place - _GOVERNING, 0) : place]
            found |= {
                stem_of(word) for word, tag in before if tag == "NN" and word not in ACTOR_NOUNS
            }
        return found - _COMMONPLACES

    def _is_on_an_aspect(self, sentence: PoolSentence) -> bool:
        return not self._aspects.isdisjoint(sentence.stems) and not self._aspects.isdisjoint(
            _pointing_nouns(sentence)
        )

    def _is_referred_to_in(self, sentence: PoolSentence) -> bool:
        earlier = [other for other in self._naming if other.number < sentence.number]
        if not earlier:
            return False
        is_fresh = sentence.number - earlier[-1].number <= _MEMORY
        tied = {stem for other in earlier for stem in self._beside_subject(other)}
        is_in_mind = is_fresh or self.is_the_story
        wanted = tied | (STAND_INS | {self._head} if is_in_mind else set())
        wanted |= _VAGUE if is_fresh else set()
        if wanted.isdisjoint(sentence.stems):
            return False
        return any(
            noun in wanted and not self._has_other_sense(noun, earlier[-1], sentence)
            for noun in _pointing_nouns(sentence)
        )

    def _beside_subject(self, sentence: PoolSentence) -> Iterator[str]:
        """The nouns by which it may later go: "war", from "the war in Visby"."""
        own = sentence.stems
        for n, stem in enumerate(own):
            if stem in self._stems:
                yield from (near for near in own[max(n - _NEAR, 0) : n + 2] if near in _HANDLES)

    def _has_other_sense(self, noun: str, named: PoolSentence, sentence: PoolSentence) -> bool:
        """Since the subject was last named, "plans for a bridge" have come up."""
        between = map(self._document.sentence, range(named.number + 1, sentence.number))
        return any(
            noun in other.stems
            and noun in _specified_nouns(other)
            and self._stems.isdisjoint(other.stems)
            for other in between
        )


def _pointing_nouns(sentence: PoolSentence) -> Iterator[str]:
    """The stems of "the plans", "this new law" and "the government's proposals"."""
    tokens = [("", ""), ("", ""), *sentence.tokens, ("", "")]
    for n, (word, tag) in enumerate(tokens):
        if tag in ("NN", "NNS", "NNP") and not _is_specified(tokens, n):
            before = n - 2 if tokens[n - 1][1] in ("JJ", "VBN") else n - 1
            if tokens[before][0].lower() in POINTING or tokens[before][1] in ("POS", "PRP$"):
                yield stem_of(word.lower())


def _specified_nouns(sentence: PoolSentence) -> Iterator[str]:
    tokens = [*sentence.tokens, ("", "")]
    for n, (word, tag) in enumerate(tokens):
        if tag.startswith("NN") and (_is_specified(tokens, n) or tokens[n - 1][1].startswith("NN")):
            yield stem_of(word.lower())


def _is_listed(tokens: list[tuple[str, str]], n: int) -> bool:
    (_, first), (before, _), _, (after, _), (_, last) = tokens[n - 2 : n + 3]
    joints = (",", "and")
    return (before in joints and first in ("NN", "NNS")) or (
        after in joints and last in ("NN", "NNS")
    )


def _is_specified(tokens: list[tuple[str, str]], n: int) -> bool:
    word, tag = tokens[n + 1]
    return word in _SPECIFYING or tag.startswith("NN")


def _opens_with_pronoun(utterance: Utterance) -> bool:
    """Its first noun phrase, but for the speaker, is an "it" or "they" that means nobody named."""
    sentence = utterance.sentences[0]
    annotations = utterance.record.annotations
    for mention in sentence.mentions:
        text = utterance.record.document.text[mention.start : mention.end].lower()
        if mention is annotations.mentions[utterance.speaker] or mention.form == "date":
            continue
        if text in _PRONOUNS:
            return mention.entity is None or annotations.entities[mention.entity].scope == "term"
        if mention.entity != utterance.entity and text not in STOP_STEMS:
            return False
    return False
