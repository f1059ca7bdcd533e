"""A pronoun or a description in its sentence, and what speaks for each of its candidates."""

from extract.coref.candidates import (
    CLASSES,
    GENDERS,
    SUBJECTS,
    gender_of,
    is_reporter,
    slot_head,
)
from extract.coref.memory import Candidate, Memory
from extract.coref.prominence import own_features
from extract.coref.ranker import Feature
from extract.coref.word_classes import class_of, preferences_of, slot_of
from extract.lexicon.classes import FIRST_NAMES, PERSON_NOUNS, REPORTING
from extract.tree import Phrase, Token
from extract.weights import bucket

_CASES = {"poss": "own", "nsubj": "subject", "nsubjpass": "subject", "pobj": "oblique"}
_CLAUSES = frozenset({"ccomp", "xcomp", "advcl", "relcl", "acl", "pcomp", "conj"})
_ENDINGS = "aeioy"


class Anaphor:
    """`kind` is a pronoun's class, or "the" for a description."""

    def __init__(self, phrase: Phrase, kind: str, memory: Memory) -> None:
        self.phrase, self.kind, self._memory = phrase, kind, memory
        self._word = word = phrase.head
        self.above = list(word.ancestors())
        self.is_reflexive = word.lower.endswith(("self", "selves"))
        self._case = "self" if self.is_reflexive else _CASES.get(word.dep, "object")
        self._called = GENDERS.get(word.lower, kind)
        self._is_quoted = word in memory.speakers
        self._says = is_reporter(word) and not self._is_quoted
        self._preferences = preferences_of(slot_of(word))
        self._actor = None if word.dep in SUBJECTS else _actor_of(self.above)
        owned = [word.head, *word.head.children] if word.dep == "poss" else []
        self._owned = [
            token.phrase.referent
            for token in owned
            if token.phrase and (token is word.head or token.dep == "appos")
        ]
        # That of "After he resigned, Marr moved".
        subjects = (token.child(*SUBJECTS) for token in self.above)
        self.later_subject = next((s for s in subjects if s and s.i > word.i), None)
        # Whether each thing that is named later in the sentence stands below the anaphor's verb.
        self.named_later = {
            other.referent: word.dep in SUBJECTS and word.head in other.head.ancestors()
            for other in phrase.tree.phrases
            if other.head.i > word.i and other.form == "name"
        }

    def features(self) -> list[Feature]:
        """Those that hold whatever the candidate."""
        word, kind, preferences = self._word, self.kind, self._preferences
        verb = word.head
        features: list[Feature] = [
            ("case", kind, self._case),
            ("in", verb.first_conjunct().dep),
            ("word number", min(bucket(word.i), 4)),
            ("quoted", self._is_quoted, self._case),
            ("wants an agent", max(preferences[:2], default=None)),
        ]
        if self.later_subject:
            features.append("before the subject")
        if word.dep == "poss" and verb.lemma in PERSON_NOUNS:
            features.append("owns a person")
        if self._says:
            features.append("it says")
        elif word.dep == "nsubj" and verb.lemma == "be":
            quality = verb.child("acomp", "attr", "prep", "advcl", "ccomp")
            features += ["it is", ("it is", quality and quality.tag[:2]), ("follows", verb.lower)]
        elif word.dep == "dobj" and verb.lemma in ("make", "do", "have", "get", "take", "call"):
            features.append("object of a light verb")
        if word.dep in SUBJECTS and verb.child("ccomp", "xcomp") and not self._says:
            features.append("clause follows")
        if word.lower in CLASSES and (last := self._memory.last_pronouns.get(CLASSES[word.lower])):
            back = min(self.phrase.tree.number - last.tree.number, 2)
            features.append(("last resolved", bool(last.referent), back))
        return features

    def options(self, candidates: list[Candidate]) -> list[list[Feature]]:
        """The features of each of the candidates, which come nearest first."""
        most_named = max((c.history.namings for c in candidates), default=0)
        ranks: dict[object, int] = {}
        found = []
        for candidate in candidates:
            history = candidate.history
            if candidate.features is None:
                candidate.word_class = class_of(candidate.phrase)
                candidate.features = own_features(candidate.phrase, candidate.word_class)
            features = [*candidate.features, *self._familiarity(candidate)]
            if history in ranks:
                features.append("offered already")
            rank = bucket(ranks.setdefault(history, len(ranks)))
            features.append(("rank", rank))
            if history.namings == most_named > 1:
                features.append("named most")
            if candidate.phrase.tree is self.phrase.tree:
                features += self._within(candidate.phrase.head)
            else:
                features += self._across(candidate.phrase)
            found.append(features + self._fit(candidate))
        return found

    def _familiarity(self, candidate: Candidate) -> list[Feature]:
        history, memory = candidate.history, self._memory
        features: list[Feature] = [
            ("mentions", bucket(history.mentions)),
            ("subjects", min(history.subjects, 3)),
            ("pronouns", min(history.mentions - history.namings, 3)),
            ("quoted", self._is_quoted, candidate.is_quoted, self._says),
        ]
        if history is memory.first_subject:
            features.append("first subject")
        if history is memory.first_person:
            features.append("first person named")
        if history is memory.reporter:
            features.append(("reporter", self._says, self._is_quoted))
        elif history.reports:
            features.append(("has reported", self._says))
        if history.called:
            features.append(("as before", history.called == self._called))
        if history.mentions - history.namings > 1 and history.called:
            features.append(("often called so", history.called == self._called))
        if self._word.head.lemma in history.governors and self._word.head.lemma != "be":
            features.append(("same governor", self._case))
        return features

    def _fit(self, candidate: Candidate) -> list[Feature]:
        word, phrase = self._word, candidate.phrase
        referent = phrase.referent
        features: list[Feature] = []
        assert referent
        if self._preferences and (number := candidate.word_class) is not None:
            features.append(("preference", self._preferences[number], min(number, 3)))
        if referent in self.named_later:
            features.append(("named later", self.named_later[referent], self._case))
        if self._actor and self._actor.phrase and self._actor.phrase.referent is referent:
            features.append(("acts on it", self._case))
        if referent in self._owned:
            features.append("owns itself")
        if (speaker := self._memory.speakers.get(word)) and speaker.referent is referent:
            features.append("quotes it")
        if self.kind == "person":
            wanted = self._called
            first_name = referent.key.partition(" ")[0]
            if gender_of(phrase):
                features.append("gender known")
            elif referent.scope != "term" and first_name in FIRST_NAMES:
                features.append(("first name fits", FIRST_NAMES[first_name] == wanted))
            elif referent.scope != "term":
                ending = first_name[-1] if first_name[-1] in _ENDINGS else "consonant"
                features.append(("name ending", wanted, ending, " " in referent.key))
        return features

    def _across(self, phrase: Phrase) -> list[Feature]:
        word, tree, case = self._word, self.phrase.tree, self._case
        slot = slot_head(phrase.head)
        is_subject, back = slot.dep in SUBJECTS, tree.number - phrase.tree.number
        features: list[Feature] = [
            ("back", bucket(back), case),
            # The first pronoun of a sentence looks back; a later one has nearer things to mean.
            ("opens", word.i < 4, is_subject, min(back, 2)),
        ]
        if is_subject and slot.head.first_conjunct().dep == "ROOT":
            features.append(("main subject back", min(back, 3), case))
        if slot.dep == word.dep:
            features.append(("parallel", case))
        if self.later_subject:
            features.append(("back, before a", self.later_subject.tag, case))
        elif self._actor:
            features.append(("back, after a", self._actor.tag, case))
        if tree.paragraph != phrase.tree.paragraph:
            features.append("other paragraph")
        return features

    def _within(self, head: Token) -> list[Feature]:
        word, above, case = self._word, self.above, self._case
        if head in above and head.i < word.i:
            clause = above[above.index(head) - 1].dep if head is not word.head else None
            return [("contains it", case, clause in ("relcl", "acl"), head.lemma in PERSON_NOUNS)]
        slot = slot_head(head)
        is_subject = slot.dep in SUBJECTS
        if head.i > word.i:
            fronted = next((token.dep for token in above if token.head is slot.head), None)
            return [("ahead", case), ("ahead of", is_subject, fronted)]
        between = self.phrase.tree.tokens[head.i + 1 : word.i]
        commas = sum([token.text in ",;" for token in between])
        features: list[Feature] = [
            ("here", case, is_subject),
            ("gap", bucket(len(between) // 2), case),
            ("commas", min(commas, 2), is_subject),
        ]
        if slot.head in above:
            path = above[: above.index(slot.head)]
            rivals = any(token.child(*SUBJECTS) not in (None, word) for token in path)
            clause = next((token.dep for token in reversed(path) if token.dep in _CLAUSES), None)
            role = "subject" if is_subject else slot.dep if slot.dep == "dobj" else "other"
            features += [("commands", role, case, rivals), ("commands", role, clause)]
            # "Urged a donor to say that he"
            is_made_to_say = role == "dobj" and clause == "xcomp" and path[-1].lemma in REPORTING
            if is_made_to_say or (is_subject and clause == "ccomp" and is_reporter(slot)):
                features.append(("says of itself", case, rivals))
        elif slot.dep == "pobj" and slot.head.head in above:
            features.append(("beside it", case))
        elif slot.dep in ("poss", "compound") and slot_head(slot.head).head in above:
            features.append(("its owner commands", case))
        if word.dep == "poss" and word.head.dep == "conj" and word.head.head is head:
            features.append("and his")
        return features


def _actor_of(above: list[Token]) -> Token | None:
    """The subject of the nearest verb, also where that verb takes it from another."""
    for token in above:
        subject = token.child(*SUBJECTS)
        if token.dep in ("relcl", "acl") and (not subject or subject.tag[0] == "W"):
            return token.head
        if subject:
            return subject
    return None
