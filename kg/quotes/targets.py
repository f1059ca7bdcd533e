"""The words in a sentence that stand for a subject, or for its opposite.

Whoever opposes "plans to ban racing" is against the ban, and for racing. "Her handling of the ban"
stands for neither.
"""

from collections.abc import Iterator
from functools import cached_property

from extract.tree import Token
from kg.quotes.parses import Parse, stem_of, stems_of
from kg.quotes.subject import POINTING, STAND_INS, Subject, head_stem, head_term
from kg.retrieve.candidates import matches
from kg.retrieve.question import QueryTerm, Question
from kg.retrieve.sentence import PoolDocument, PoolSentence
from kg.stemming import STOP_STEMS

# 1 for the subject itself, and -1 for its opposite.
Targets = dict[Token, int]

ENACTING, UNDOING = stems_of("enacting-verbs"), stems_of("undoing-verbs")
_MEASURES, _VAGUE = stems_of("measures", "steps"), stems_of("steps")
_ENACTMENTS, _UNDOINGS = stems_of("enactments"), stems_of("undoings")
_PROPOSALS = (STAND_INS - _VAGUE) | _UNDOINGS
_UNDOING_PHRASES = stems_of("undoing-phrases")
_PLACING = stems_of("placing-verbs")
_ESTRANGING = stems_of("estranging-words")
_MODIFIERS = frozenset("compound amod nmod flat npadvmod poss nummod prep pobj pcomp".split())
_NAMING = ("compound", "nmod", "flat")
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
                    found |= _with_wholes(token, sign)
        for token in parse.tree.tokens:
            if token.lower in _PRONOUNS and (sign := _sign_of_pronoun(token, parse, found)):
                found |= _with_wholes(token, sign)
        return found

    def _has_head(self, sentence: PoolSentence) -> bool:
        return self._head in sentence.stems or matches(sentence, self._head_term)

    def _named_in(self, sentence: PoolSentence) -> Targets:
        if sentence.number not in self._named:
            found = self._named[sentence.number] = {}
            if self._has_head(sentence):
                parse = self.parse(sentence)
                for token in parse.tree.tokens:
                    if self._names_subject(token, parse):
                        found |= _with_wholes(token, 1)
        return self._named[sentence.number]

    def _names_subject(self, token: Token, parse: Parse) -> bool:
        is_entity = _is_mention_of(token, parse, self._head_term)
        if token.dep == "flat" and token.head.tag.startswith("NNP"):
            return False
        if token.tag.startswith("PRP") or not (is_entity or token.lemma == self._head):
            return False
        phrase = _phrase_of(token)
        if token.tag[0] == "V":  # To "increase the size of tax cuts" is no tax increase.
            acted_on = token.child("dobj")
            if not acted_on or acted_on.lemma not in self._stems:
                return False
        if token.dep == "compound":
            phrase += [word for word in token.head.children if word.i < token.i]
        own = {word.lemma for word in phrase}
        return not self._is_estranged(token) and all(
            own.issuperset(set(term.phrases[0].split()) - STOP_STEMS)
            or any(_is_mention_of(word, parse, term) for word in phrase)
            for term in self._question.terms
        )

    def _is_estranged(self, token: Token) -> bool:
        before = {word.lemma for word in _phrase_of(token) if word.i < token.i}
        before |= {word.lemma for word in token.children if word.dep == "det"}
        return not _ESTRANGING.isdisjoint(before - self._stems)

    def _points_back(self, token: Token) -> bool:
        if not token.tag.startswith("NN") or not self._is_bare(token):
            return False
        is_definite = token.has_word(POINTING) or token.child("poss") is not None
        if token.lemma == self._head:  # Whoever calls for "a ban" means the one in the story.
            return is_definite or (self._head in _UNDOINGS and self._subject.is_the_story)
        return is_definite and token.lemma in STAND_INS

    def _is_bare(self, noun: Token) -> bool:
        """Nothing says which one it is, but for words of the subject's own: "the toll scheme"."""
        others = [child for child in noun.children if child.lemma not in self._stems]
        if noun.dep == "compound" or any(map(_specifies, others)):
            return False
        if noun.lemma in _UNDOINGS:
            return not noun.has_word(("on", "of", "against"))
        return not noun.has_word(("for", "to", "of", "on", "against")) and (
            noun.lemma in STAND_INS or not noun.has_word(("in", "with", "between"))
        )

    def _meaning(self, token: Token, sentence: PoolSentence) -> int:
        """That of the last such noun that said which plan, or which ban, it was."""
        is_head, is_story = token.lemma == self._head, self._subject.is_the_story
        kin = {token.lemma}
        if not is_head and token.lemma not in _VAGUE:
            kin |= (STAND_INS - _VAGUE) | (_UNDOINGS & {self._head})
        first = 0 if is_head or is_story else max(sentence.number - _REACH, 0)
        for earlier, other in self._words_before(token, sentence, first, kin):
            if sign := self._named_in(earlier).get(other):
                return 0 if _is_owned(token, other) else sign
            is_rival = other.lemma == token.lemma or not is_story
            is_in_mind = not is_story or sentence.number - earlier.number <= _REACH
            if is_rival and is_in_mind and other.tag.startswith("NN") and not self._is_bare(other):
                return 0
        if not is_story or token.lemma in _VAGUE or _is_owned(token):
            return 0
        return 1 if is_head else self._proposal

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
    picks_out = word.dep == "amod" and (word.text.istitle() or word.has_word(("most",)))
    return word.dep in (*_NAMING, "acl") or word.lemma in _ESTRANGING or picks_out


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


def _with_wholes(token: Token, sign: int) -> Targets:
    """ "Racing", then "to ban racing", then "plans to ban racing"."""
    found = {token: sign}
    for whole, turn in _wholes_of(token):
        if whole.child("neg") and whole.tag == "VB" and whole.dep == "acl":
            turn = -turn
        if whole.tag[0] == "V" or not any(c.lemma in _ESTRANGING for c in whole.children):
            found |= _with_wholes(whole, sign * turn)
    return found


def _wholes_of(token: Token) -> Iterator[tuple[Token, int]]:
    above = token.head
    if (verb := _verb_done_to(token)) and verb.lemma in ENACTING | UNDOING:
        yield verb, 1 if verb.lemma in ENACTING else -1
    elif token.dep in ("xcomp", "ccomp") and above.lemma in ENACTING:
        yield above, 1
    elif token.dep == "acl" or (token.dep == "relcl" and token.has_word(("to", "would"))):
        if token.tag[0] == "V" and above.lemma in STAND_INS | _ENACTMENTS:
            yield above, 1
    elif token.dep == "compound":
        if above.lemma in _UNDOINGS:
            yield above, -1
        elif _names_a_measure(token, above):
            yield above, 1
    elif token.dep in ("pobj", "pcomp"):
        word, preposition = above.head, above.lower
        if f"{word.lemma} {preposition}" in _PLACING:
            yield word, 1
        elif f"{word.lemma} {preposition}" in _UNDOING_PHRASES:
            if word.lemma != "do" or word.has_word(("away",)):
                yield word.head if word.lemma == "rid" else word, -1
        elif word.tag[0] == "N" and word.lemma in _UNDOINGS and preposition in ("on", "of"):
            yield word, -1
        elif word.tag[0] == "N" and word.lemma in _MEASURES | _ENACTMENTS:
            if preposition in ("for", "of"):
                yield word, 1


def _verb_done_to(token: Token) -> Token | None:
    """Also "scrapped", in "wants the toll scrapped" and "the toll has to be scrapped"."""
    verb = token.head
    if token.dep in ("dobj", "nsubjpass"):
        return verb
    if token.dep != "nsubj":
        return None
    if verb.tag == "VBN" and not verb.child("aux"):
        return verb
    then = verb.child("xcomp")
    return then if then and then.child("auxpass") else None


def _names_a_measure(modifier: Token, noun: Token) -> bool:
    """ "Toll plans" may be plans to cut tolls, but "bridge toll plans" name what is planned."""
    beside = (*modifier.children, *noun.children)
    is_specific = any(word.i == modifier.i - 1 and word.dep in _NAMING for word in beside)
    if noun.lemma in _VAGUE:
        return noun.lemma == "idea"
    if noun.lemma in _MEASURES:
        return is_specific or noun.lemma == "scheme"
    return noun.lemma in STAND_INS and is_specific and modifier.tag == "NNS"
