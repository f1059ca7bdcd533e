"""Resolve "the company" and "the president" to a name."""

from collections import defaultdict, deque

from extract.coref.anaphor import Anaphor
from extract.coref.candidates import BODIES, sorts_of
from extract.coref.choice import choose
from extract.coref.memory import Candidate, Memory, telling_mentions
from extract.coref.ranker import Feature, Observer
from extract.lexicon import words
from extract.tree import Phrase, Referent, Token
from extract.weights import those_that_hold

_ROLES = words("roles")
# "The government" and "the board" are seldom named, and are not their country or firm.
_BODIES = BODIES - {"family", "staff", "team", "side", "government", "board", "cabinet", "jury"}
_ANY_FIRM = frozenset({"company", "firm", "corporation", "group"})
_NO_FIRMS = words("public-bodies")
_SELDOM_NAMED = words("seldom-named")
_LEGAL_FORMS = words("legal-forms")
_HARMLESS = frozenset({"det", "case", "punct", "appos", "cc", "conj"})
_MOST_CANDIDATES, _MOST_DESCRIBED, _MOST_OFFERED = 10, 4, 5
_REACH = 12


def describing_nouns(name: Phrase) -> list[Token]:
    """The nouns that say what a name is: "oil firm Yukos", "Yukos, an oil firm"."""
    head = name.head
    nouns = [child for child in head.children if child.dep in ("appos", "compound", "nmod")]
    if head.dep == "appos":
        nouns.append(head.head)
    elif head.dep == "nsubj" and head.head.lemma == "be" and not head.head.child("neg", "aux"):
        nouns.extend(child for child in head.head.children if child.dep == "attr")
    return [
        noun
        for noun in nouns
        if noun.tag == "NN" and (not noun.phrase or noun.phrase.form == "noun")
    ]


class DescriptionResolver:
    """Takes a document's names and descriptions in order."""

    def __init__(self, memory: Memory, observer: Observer | None) -> None:
        self._memory, self._observer = memory, observer
        # The latest mentions of each sort, and of what each noun is known to describe.
        self._recent: dict[str, deque[Candidate]] = defaultdict(
            lambda: deque(maxlen=_MOST_CANDIDATES)
        )
        self._described: dict[str, deque[Candidate]] = defaultdict(
            lambda: deque(maxlen=_MOST_DESCRIBED)
        )
        self._nouns: dict[Referent | None, set[str]] = defaultdict(set)

    def remember(self, candidate: Candidate) -> None:
        phrase = candidate.phrase
        referent = phrase.referent
        assert referent
        if "countries" in sorts_of(referent.label):
            self._recent["country"].appendleft(candidate)
        if phrase.head.dep == "amod":
            return
        self._recent["person" if referent.type == "Person" else "body"].appendleft(candidate)
        nouns = self._nouns[referent]
        if phrase.form == "name":
            nouns.update(noun.lemma for noun in describing_nouns(phrase))
            if phrase.role:
                nouns.add(phrase.role.rpartition(" ")[2])
        for noun in nouns:
            self._described[noun].appendleft(candidate)

    def resolve(self, phrase: Phrase) -> None:
        noun = phrase.head.lemma
        sort = "body" if noun in _BODIES else "person" if noun in _ROLES else noun
        if sort not in ("body", "person", "country") or not is_bare_definite(phrase):
            return
        first = phrase.tree.number - _REACH
        recent = [c for c in self._recent[sort] if c.phrase.tree.number >= first]
        found = telling_mentions(c for c in recent if self._may_be(phrase, c))[:_MOST_OFFERED]
        offered = {candidate.history for candidate in found}
        described = telling_mentions(c for c in self._described[noun] if c.history not in offered)
        found += [candidate for candidate in described if self._may_be(phrase, candidate)]
        if not found:
            return
        anaphor = Anaphor(phrase, "the", self._memory)
        options = anaphor.options(found)
        for candidate, features in zip(found, options, strict=True):
            features += self._match(phrase, sort, candidate)
        choose(anaphor, [candidate.phrase for candidate in found], options, self._observer)

    def _may_be(self, phrase: Phrase, candidate: Candidate) -> bool:
        head, referent = phrase.head, candidate.phrase.referent
        if head.dep == "poss" and head.head.has_word(("own",)) and not candidate.history.subjects:
            return False  # "The company's own offer" sets the text's subject against another.
        if _acts_on(candidate.phrase, phrase):
            return False
        return head.lemma not in _SELDOM_NAMED or self._is_known_as(referent, head.lemma)

    def _is_known_as(self, referent: Referent | None, noun: str) -> bool:
        return noun in self._nouns[referent] or bool(referent and noun in referent.key.split(" "))

    def _match(self, phrase: Phrase, sort: str, candidate: Candidate) -> list[Feature]:
        """How well the description's words suit the candidate."""
        noun, other = phrase.head.lemma, candidate.phrase
        referent = other.referent
        assert referent
        parts, nouns = referent.key.split(" "), self._nouns[referent]
        sort = "firm" if noun in _ANY_FIRM else sort
        modifiers = {c.lower for c in phrase.head.children if c.dep in ("amod", "compound", "nmod")}
        is_known = self._is_known_as(referent, noun)
        holding: dict[str, object] = {
            "described so": noun in nouns,
            "named so": noun in parts,
            "called so": other.head.lemma == noun and other.form == "noun",
            "described otherwise": nouns and not is_known,
            "public body": not _NO_FIRMS.isdisjoint(parts),
            "registered": any(
                name.ticker or name.last.lower.rstrip(".") in _LEGAL_FORMS
                for name in referent.phrases[:2]
            ),
            "modifier in name": not modifiers.isdisjoint(parts),
            "other modifier": modifiers and modifiers.isdisjoint(parts),
            "employs the subject": _employs_subject(other, phrase),
        }
        return [
            ("known", sort, is_known),
            ("is", sort, referent.type),
            ("the", noun),
            *(("match", sort, feature) for feature in those_that_hold(holding)),
        ]


def _acts_on(name: Phrase, phrase: Phrase) -> bool:
    """In "Norvik agreed to buy the company", the company is another one."""
    if name.tree is not phrase.tree or name.head.dep != "nsubj" or phrase.head.dep != "dobj":
        return False
    verb = phrase.head.head
    return name.head.head in (verb, verb.head if verb.dep == "xcomp" else None)


def _employs_subject(name: Phrase, phrase: Phrase) -> bool:
    """As in "Norvik's chairman said that the company"."""
    subjects = (verb.child("nsubj") for verb in phrase.head.ancestors())
    return any(word and word.phrase and word.phrase.of is name for word in subjects)


def is_bare_definite(phrase: Phrase) -> bool:
    head = phrase.head
    if head.tag not in ("NN", "NNP") or head.dep in ("appos", "attr", "compound") or phrase.of:
        return False
    if (
        head.dep == "poss"
        and head.text.istitle()
        and head.head.tag == "NNP"
        and head.lemma in _ROLES
    ):
        return False  # "the Director's Guild"
    if "the" not in (phrase.tree.before(phrase.first), phrase.first.lower) or any(
        child.dep == "appos" and child.phrase and child.phrase.form == "name"
        for child in head.children
    ):
        return False
    return all(c.dep in _HARMLESS or phrase.first.i <= c.i < head.i for c in head.children)
