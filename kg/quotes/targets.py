"""The words in a sentence that stand for a subject, or for its opposite.

Whoever opposes "plans to ban racing" is against the ban, and for racing. "Her handling of the ban"
stands for neither.
"""

import re
from collections.abc import Iterator
from functools import cached_property
from itertools import takewhile

from extract.clauses.actors import ACTOR_NOUNS, names_people
from extract.tree import Token
from kg.quotes.kinds import is_one_kind
from kg.quotes.parses import Parse, stem_of
from kg.quotes.subject import POINTING, STAND_INS, Subject, head_stem, head_term
from kg.quotes.wholes import ESTRANGING, NAMING, UNDOINGS, VAGUE, Targets, with_wholes
from kg.retrieve.candidates import matches
from kg.retrieve.question import QueryTerm, Question
from kg.retrieve.sentence import PoolDocument, PoolSentence
from kg.stemming import STOP_STEMS

_PROPOSALS = (STAND_INS - VAGUE) | UNDOINGS
_OFFERS = frozenset(map(stem_of, ("bid", "offer", "takeover")))
_MODIFIERS = frozenset("compound amod nmod flat npadvmod poss nummod prep pobj pcomp".split())
_PRONOUNS = frozenset({"it", "them", "they"})
# In sentences: how far back "the plans" may point.
_REACH = 3
# And within how many a story says what is proposed.
_STORY = 12


class TargetFinder:
    """For one subject in one document."""

    def __init__(self, question: Question, document: PoolDocument) -> None:
        self._question, self._document = question, document
        self._head_term, self._head = head_term(question), head_stem(question)
        self._stems = question.stems
        self._typed = {
            word.removesuffix("s") for word in re.findall(r"[\w-]+", question.text.lower())
        }
        self._subject = Subject(question, document)
        self._parses: dict[int, Parse] = {}
        self._named: dict[int, Targets] = {}

    def parse(self, sentence: PoolSentence) -> Parse:
        if sentence.number not in self._parses:
            self._parses[sentence.number] = Parse(sentence)
        return self._parses[sentence.number]

    def targets(self, sentence: PoolSentence) -> Targets:
        parse = self.parse(sentence)
        found = dict(self._named_in(sentence))
        for token in parse.tree.tokens:
            if token not in found and self._points_back(token):
                if sign := self._meaning(token, sentence):
                    found |= with_wholes(token, sign)
        for token in parse.tree.tokens:
            if token.lower in _PRONOUNS and (sign := _sign_of_pronoun(token, parse, found)):
                found |= with_wholes(token, sign)
        return found

    def kinds(self, sentence: PoolSentence) -> set[Token]:
        """Those of its targets that stand for only one kind of the subject."""
        nouns = (t for t in self._named_in(sentence) if t.lemma == self._head)
        narrowed = (noun for noun in nouns if is_one_kind(noun, self._question))
        return {whole for noun in narrowed for whole in with_wholes(noun, 1)}

    def _has_head(self, sentence: PoolSentence) -> bool:
        return self._head in sentence.stems or matches(sentence, self._head_term)

    def _named_in(self, sentence: PoolSentence) -> Targets:
        if sentence.number not in self._named:
            found = self._named[sentence.number] = {}
            if self._has_head(sentence):
                parse = self.parse(sentence)
                for token in parse.tree.tokens:
                    if self._names_subject(token, parse):
                        found |= with_wholes(token, 1)
        return self._named[sentence.number]

    def _names_subject(self, token: Token, parse: Parse) -> bool:
        is_entity = _is_mention_of(token, parse, self._head_term)
        if token.dep == "flat" and token.head.tag.startswith("NNP"):
            return False
        if token.tag.startswith("PRP") or not (is_entity or token.lemma == self._head):
            return False
        if self._only_shares_a_stem(token):
            return False
        phrase = _phrase_of(token)
        if token.tag[0] == "V":  # To "increase the size of tax cuts" is no tax increase.
            acted_on = token.child("dobj")
            if not acted_on or acted_on.lemma not in self._stems:
                return False
        if token.dep == "compound":
            phrase += [word for word in token.head.children if word.i < token.i]
        own = {word.lemma for word in phrase if not self._is_of_another_thing(word)}
        return not self._is_estranged(token) and all(
            own.issuperset(set(term.phrases[0].split()) - STOP_STEMS)
            or any(_is_mention_of(word, parse, term) for word in phrase)
            for term in self._question.terms
        )

    def _only_shares_a_stem(self, token: Token) -> bool:
        """A regulator is no regulation, though they have one stem."""
        singular = token.lower.removesuffix("s")
        if singular in self._typed or token.tag.startswith("NNP"):
            return False
        wants_a_doer = any(
            w.endswith(("er", "or")) and stem_of(w) == self._head for w in self._typed
        )
        return (
            singular in ACTOR_NOUNS or names_people(token) or (wants_a_doer and token.tag[0] == "N")
        )

    def _is_of_another_thing(self, word: Token) -> bool:
        """ "Park bench plans" are no "parking plans"."""
        if word.dep != "compound" or word.lower.removesuffix("s") in self._typed:
            return False
        nouns = (word.head, *(other for other in word.head.children if other.dep == "compound"))
        return any(noun.i == word.i + 1 and noun.lemma not in self._stems for noun in nouns)

    def _is_estranged(self, token: Token) -> bool:
        before = {word.lemma for word in _phrase_of(token) if word.i < token.i}
        before |= {word.lemma for word in token.children if word.dep == "det"}
        if token.tag == "NNS" and before <= self._stems:  # "Lower fares and tolls"
            joined = (
                takewhile(lambda word: word.tag == "NNS", token.ancestors())
                if token.dep == "conj"
                else ()
            )
            before = {c.lemma for word in joined for c in word.children if c.tag == "JJR"}
        return not ESTRANGING.isdisjoint(before - self._stems)

    def _points_back(self, token: Token) -> bool:
        if (
            not token.tag.startswith("NN")
            or not self._is_bare(token)
            or self._only_shares_a_stem(token)
        ):
            return False
        is_definite = token.has_word(POINTING) or token.child("poss") is not None
        if token.lemma == self._head:  # Whoever calls for "a ban" means the one in the story.
            return is_definite or (self._head in UNDOINGS and self._subject.is_the_story)
        return is_definite and token.lemma in STAND_INS

    def _is_bare(self, noun: Token) -> bool:
        """Nothing says which one it is, but for words of the subject's own: "the toll scheme"."""
        others = [child for child in noun.children if child.lemma not in self._stems]
        if noun.dep == "compound" or any(map(_specifies, others)):
            return False
        if noun.lemma in UNDOINGS:
            return not noun.has_word(("on", "of", "against"))
        return not noun.has_word(("for", "to", "of", "on", "against")) and (
            noun.lemma in STAND_INS or not noun.has_word(("in", "with", "between"))
        )

    def _meaning(self, token: Token, sentence: PoolSentence) -> int:
        """That of the last such noun that said which plan, or which ban, it was."""
        is_head, is_story = token.lemma == self._head, self._subject.is_the_story
        kin = {token.lemma}
        if not is_head and token.lemma not in VAGUE:
            kin |= (STAND_INS - VAGUE) | (UNDOINGS & {self._head})
        if self._is_the_bidders(token):
            return 1
        first = 0 if is_head or is_story else max(sentence.number - _REACH, 0)
        for earlier, other in self._words_before(token, sentence, first, kin):
            if sign := self._named_in(earlier).get(other):
                is_another = other.lemma != token.lemma and self._has_its_own(earlier, token)
                return 0 if is_another or _is_owned(token, other) else sign
            is_rival = other.lemma == token.lemma or not is_story
            is_in_mind = not is_story or sentence.number - earlier.number <= _REACH
            if is_rival and is_in_mind and other.tag.startswith("NN") and not self._is_bare(other):
                return 0
        if not is_story or token.lemma in VAGUE or _is_owned(token):
            return 0
        if not is_head and any(child.lemma == self._head for child in token.children):
            return max(self._proposal, 0)  # "The toll law" is not the plan to repeal it.
        return 1 if is_head else self._proposal

    def _has_its_own(self, earlier: PoolSentence, noun: Token) -> bool:
        """After "the tax measures broke the trade law", "the measures" are not the law."""
        same = (t for t in self.parse(earlier).tree.tokens if t.lemma == noun.lemma)
        named = self._named_in(earlier)
        return any(
            t.tag.startswith("NN") and t not in named and not self._is_plain(t) for t in same
        )

    def _is_plain(self, noun: Token) -> bool:
        return self._is_bare(noun) and not any("-" in child.text for child in noun.children)

    def _is_the_bidders(self, token: Token) -> bool:
        """ "Berg's proposal" is the "Berg bid"."""
        owner = token.child("poss")
        is_offered = self._head in _OFFERS and token.lemma in _OFFERS | {
            "plan",
            stem_of("proposal"),
        }
        return is_offered and owner is not None and owner.lemma in self._stems - _OFFERS

    @cached_property
    def _proposal(self) -> int:
        """Whether the story is of bringing the subject in, or of doing away with it."""
        for sentence in map(self._document.sentence, self._document.prose[:_STORY]):
            named = self._named_in(sentence)
            measures = [sign for token, sign in named.items() if token.lemma in _PROPOSALS]
            if measures:
                return measures[-1]
        return 0

    def _words_before(
        self, token: Token, sentence: PoolSentence, first: int, wanted: set[str]
    ) -> Iterator[tuple[PoolSentence, Token]]:
        """The nearest first, back to the sentence numbered `first`."""
        for earlier in map(self._document.sentence, range(sentence.number, first - 1, -1)):
            if not wanted.isdisjoint(earlier.stems):
                tokens = self.parse(earlier).tree.tokens
                for other in reversed(tokens[: token.i] if earlier is sentence else tokens):
                    if other.lemma in wanted and other.dep != "compound":
                        yield earlier, other


def _is_owned(token: Token, earlier: Token | None = None) -> bool:
    """ "Berg's plan" need not be the one that was named, unless that was Berg's too."""
    owner = token.child("poss")
    known = {word.lemma for word in earlier.subtree()} if earlier else set()
    return owner is not None and owner.lemma not in known | {stem_of("government")}


def _specifies(word: Token) -> bool:
    if word.tag == "VBN" and word.dep == "acl" and any(a.lower == "had" for a in word.ancestors()):
        return False  # "Had her bid to end the toll rejected"
    picks_out = word.dep == "amod" and (word.text.istitle() or word.has_word(("most",)))
    return word.dep in (*NAMING, "acl") or word.lemma in ESTRANGING or picks_out


def _phrase_of(head: Token) -> list[Token]:
    """With the words that say which one it is."""
    found = [head]
    for token in found:
        for child in token.children:
            if child.dep in _MODIFIERS or child.dep == ("dobj" if token is head else "conj"):
                found.append(child)
    return found


def _is_mention_of(token: Token, parse: Parse, term: QueryTerm) -> bool:
    number = parse.mentions.get(token)
    entity = None if number is None else parse.record.annotations.mentions[number].entity
    return entity is not None and parse.record.slugs[entity] in term.slugs


def _sign_of_pronoun(token: Token, parse: Parse, found: Targets) -> int:
    """Only an antecedent in the same sentence is sure enough."""
    number = parse.mentions.get(token)
    mention = None if number is None else parse.record.annotations.mentions[number]
    if not mention or mention.antecedent is None or mention.is_guess:
        return 0
    return next((s for t, s in found.items() if parse.mentions.get(t) == mention.antecedent), 0)
