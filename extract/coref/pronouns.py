"""Choose a pronoun's antecedent with a fitted ranker, or leave it unresolved."""

from collections import Counter, defaultdict, deque
from collections.abc import Callable
from math import exp

from extract.coref.candidates import (
    CLASSES,
    GENDERS,
    Class,
    classes_for,
    gender_of,
    own_features,
    pair_features,
)
from extract.lexicon import words
from extract.tree import Phrase, Referent, Token
from extract.weights import weights

# Below this share of the probability, an antecedent would be a guess.
THRESHOLDS = {"person": 0.3, "it": 0.33, "they": 0.28}
_REACH = {"person": 12, "it": 3, "they": 4}
_MOST_CANDIDATES = 14
_MOST_CHAINS = 4
_REPORTING = words("reporting-verbs")
_BODIES = words("organisation-nouns")
_EMPTY_SUBJECT_VERBS = frozenset({"seem", "appear", "turn", "happen", "emerge", "rain", "snow"})

# Sees each decision: the pronoun, and each candidate with its features. None is "no antecedent".
Observer = Callable[[Phrase, list[tuple[Phrase | None, list[str]]]], None]


def is_empty_it(word: Token) -> bool:
    """The "it" of "it is clear that", "it seems" and "made it hard to" stands for nothing."""
    if word.lower != "it" or word.dep not in ("nsubj", "nsubjpass"):
        return False
    verb = word.head
    if verb.tag[0] == "J":
        return bool(verb.child("xcomp", "ccomp", "advcl"))
    later = [c for c in verb.children if c.dep in ("ccomp", "xcomp") and c.i > verb.i]
    if verb.lemma in _EMPTY_SUBJECT_VERBS or word.dep == "nsubjpass":
        return any(clause.dep == "ccomp" for clause in later)
    return (
        bool(later)
        and verb.lemma in ("be", "become", "take", "remain")
        and bool(verb.child("acomp", "attr", "dobj"))
    )


def _reporting_body(word: Token) -> Phrase | None:
    """In "Norvik said it will buy", "it" is Norvik."""
    clause = word.head.first_conjunct()
    sayer = clause.head.child("nsubj")
    if (
        word.dep in ("nsubj", "nsubjpass")
        and clause.dep == "ccomp"
        and clause.head.lemma in _REPORTING
    ):
        phrase = sayer.phrase if sayer and sayer.i < word.i <= clause.head.i + 3 else None
        if (
            phrase
            and phrase.referent
            and (
                (
                    phrase.form == "name"
                    and not phrase.referent.gender
                    and phrase.referent.type != "Person"
                )
                or phrase.antecedent
                or phrase.head.lemma in _BODIES
            )
        ):
            return phrase
    return None


class PronounResolver:
    """Takes a document's phrases in order."""

    def __init__(self, observer: Observer | None = None) -> None:
        self._observer = observer
        self._recent: dict[Class, deque[Phrase]] = defaultdict(
            lambda: deque(maxlen=_MOST_CANDIDATES)
        )
        self._mentions: Counter[Referent] = Counter()
        # The last pronoun of each recent chain: a story's subject outlasts any window.
        self._chains: dict[Class, dict[Referent, Phrase]] = defaultdict(dict)
        self._named: Counter[Referent | None] = Counter()
        self._first_subject: Referent | None = None
        self._called: dict[Referent, str] = {}
        self._own: dict[Phrase, list[str]] = {}

    def remember(self, phrase: Phrase) -> None:
        if phrase.referent:
            self._mentions[phrase.referent] += 1
            self._named[phrase.referent] += phrase.form != "pronoun"
            if not self._first_subject and phrase.head.dep in ("nsubj", "nsubjpass"):
                self._first_subject = phrase.referent
            for kind in classes_for(phrase):
                self._recent[kind].appendleft(phrase)
                chains = self._chains[kind]
                if phrase.form == "pronoun" or phrase.referent in chains:
                    chains.pop(phrase.referent, None)
                    chains[phrase.referent] = phrase
                    if len(chains) > _MOST_CHAINS:
                        del chains[next(iter(chains))]

    def resolve(self, pronoun: Phrase, speaker: Phrase | None) -> None:
        """`speaker` is who says the pronoun, if it is quoted: nobody calls himself "he"."""
        word = pronoun.head
        kind = CLASSES.get(word.lower)
        if not kind or is_empty_it(word):
            return
        if kind == "it" and (reporter := _reporting_body(word)):
            return self._bind(pronoun, reporter)
        options = self._options(pronoun, kind)
        if speaker and kind == "person":
            options = [(p, f) for p, f in options if not p or p.referent is not speaker.referent]
        if self._observer:
            self._observer(pronoun, options)
        weight = weights(f"pronouns-{kind}").get
        odds = [exp(sum([weight(feature, 0.0) for feature in features])) for _, features in options]
        shares: dict[Referent | None, float] = defaultdict(float)
        for (phrase, _), share in zip(options, odds, strict=True):
            shares[phrase.referent if phrase else None] += share
        referent = max(shares, key=shares.__getitem__)
        if not referent or shares[referent] < THRESHOLDS[kind] * sum(odds):
            return
        best = max(
            (n for n, (p, _) in enumerate(options) if p and p.referent is referent),
            key=odds.__getitem__,
        )
        chosen = options[best][0]
        assert chosen
        self._bind(pronoun, chosen)
        pronoun.reference_chance = shares[referent] / sum(odds)
        if kind == "person":
            self._called[referent] = GENDERS[word.lower]

    @staticmethod
    def _bind(pronoun: Phrase, chosen: Phrase) -> None:
        pronoun.referent = chosen.referent
        pronoun.antecedent = chosen.antecedent if chosen.form == "pronoun" else chosen

    def _options(self, pronoun: Phrase, kind: Class) -> list[tuple[Phrase | None, list[str]]]:
        word, tree = pronoun.head, pronoun.tree
        above = list(word.ancestors())
        phrases = [p for p in self._recent[kind] if tree.number - p.tree.number <= _REACH[kind]]
        chains = self._chains[kind]
        phrases += [
            p
            for p in chains.values()
            if p not in phrases and tree.number - p.tree.number <= 3 * _REACH[kind]
        ]
        # "After he resigned, Marr moved": only a main clause's subject is referred to ahead.
        subject = above[-1].child("nsubj", "nsubjpass") if above else None
        if subject and subject.i > word.i and subject.phrase and subject.phrase.form != "pronoun":
            if subject.phrase.referent and kind in classes_for(subject.phrase):
                phrases.append(subject.phrase)
        if word.dep == "nsubj" and (speech := word.head.child("ccomp")) and speech.i < word.i:
            phrases = [
                p for p in phrases if p.tree is not tree or p.head.i > word.i
            ]  # "..., it said"
        if word.dep == "dobj" and not word.lower.endswith(("self", "selves")):
            actor = word.head.child("nsubj") or word.head.first_conjunct().child("nsubj")
            if (
                actor and actor.phrase and actor.phrase.form != "pronoun"
            ):  # Else it would be "itself".
                phrases = [p for p in phrases if p.referent is not actor.phrase.referent]
        if gender := GENDERS.get(word.lower):
            phrases = [
                p
                for p in phrases
                if gender_of(p) in (None, gender) and GENDERS.get(p.head.lower, gender) == gender
            ]
        options: list[tuple[Phrase | None, list[str]]] = [
            (None, ["nothing", f"nothing {word.dep} {word.head.lemma == 'be'}"])
        ]
        most_named = max((self._named[p.referent] for p in phrases), default=0)
        offered: set[Referent | None] = set()
        for rank, phrase in enumerate(phrases):
            if phrase not in self._own:
                self._own[phrase] = own_features(phrase)
            assert phrase.referent
            mentions, called = self._mentions[phrase.referent], self._called.get(phrase.referent)
            paired = pair_features(pronoun, above, phrase, rank, mentions, called)
            if self._named[phrase.referent] == most_named > 1:
                paired.append("named most")
            if phrase.referent is self._first_subject:
                paired.append("first subject")
            if phrase.referent in chains:
                paired.append("in a chain")
            if phrase.referent in offered:
                paired.append("offered already")
            offered.add(phrase.referent)
            options.append((phrase, self._own[phrase] + paired))
        return options
