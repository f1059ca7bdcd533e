"""The clauses that report what an entity did or underwent."""

import re
from dataclasses import dataclass
from functools import cached_property

from extract.annotations import Mention, StoredFact
from extract.lexicon import words
from kg.dossier.material import OF_MOMENT
from kg.index.sentences import MAIN_RULES, Hit
from kg.read.reader import FactPlace
from kg.retrieve.sentence import PoolSentence
from kg.stemming import content_stems

OF_SPEECH = words("reporting-verbs") - OF_MOMENT
AGAINST = ("Denied", "Cancelled")
# The number of the sentence that opens a report, after its title.
LEAD = 1
# Past these many words, only the clause is shown, and not its whole sentence.
_LONGEST_SENTENCE = 45
_FEWEST_STEMS = 4
# Past this prominence, a document is about the entity.
_ABOUT = 0.5
_LIST, _TITLE_WORDS = 3, 4
_YEAR = re.compile(r"\b(?:1[89]|20)\d\d\b")
_SUM = re.compile(r"[$£€] ?(\d[\d.,]{0,9}) ?([bm])(?:n|ln|illion)?\b")


@dataclass
class Report:
    """A fact in which the entity is the mention `own`.

    `prominence` is how far its document is about the entity.
    """

    sentence: PoolSentence
    place: FactPlace
    own: int
    label: str
    is_lead: bool
    prominence: float

    @cached_property
    def fact(self) -> StoredFact:
        return self.place.stored

    @cached_property
    def hit(self) -> Hit:
        return Hit(self.sentence.document.key, self.sentence.number)

    @property
    def is_subject(self) -> bool:
        return self.own in self.fact.subjects

    @property
    def is_party(self) -> bool:
        return self.is_subject or self.own in self.fact.objects

    @property
    def _others(self) -> tuple[int, ...]:
        fact = self.fact
        return (fact.objects if self.is_subject else fact.subjects) or fact.arguments[:1]

    @cached_property
    def claim(self) -> tuple[str, str]:
        """Its action and the other party, which other wordings of it may share."""
        other = self.place.record.first_slug(self._others)
        return self.fact.action, other or min(self.stems, default="")

    @cached_property
    def verb(self) -> str:
        return self.fact.action.partition(" ")[0]

    @cached_property
    def is_of_moment(self) -> bool:
        return self.verb in OF_MOMENT or self.fact.action in OF_MOMENT

    @cached_property
    def news(self) -> set[str]:
        """Its action. What a lead says was said is its news too: "Norvik said they had merged"."""
        said = (
            f.action for f in self.sentence.facts if f.rule == "ccomp" and f.speaker is not None
        )
        actions = {self.fact.action, *(said if self.is_lead and self.verb in OF_SPEECH else ())}
        return actions | {action.partition(" ")[0] for action in actions}

    @property
    def is_headline(self) -> bool:
        """A title that has the entity do something of moment."""
        is_deed = self.is_subject and self.is_main and self.is_of_moment
        return self.sentence.stored.kind == "Title" and is_deed and not self.sentence.text.isupper()

    @property
    def is_in_passing(self) -> bool:
        """It opens no document that is about the entity."""
        is_own = (self.is_party and self.is_main) or self.prominence > _ABOUT
        return not (self.is_lead and is_own)

    @property
    def looks_back(self) -> bool:
        """It recalls a deed of the entity's with its year, as writers do only for what mattered."""
        if not (self.is_party and self.is_main and self.is_of_moment and self.years):
            return False
        times = map(self.place.record.mention_text, self.fact.times)
        return self.fact.factuality == "Asserted" and any(map(_YEAR.search, times))

    @property
    def is_against(self) -> bool:
        return self.fact.factuality in AGAINST

    @property
    def mention(self) -> Mention:
        return self.place.record.annotations.mentions[self.own]

    @property
    def type(self) -> str:
        own = self.mention.entity
        return "" if own is None else self.place.record.annotations.entities[own].type

    @property
    def is_news(self) -> bool:
        """It opens its document, or gives the day's figures."""
        is_fresh = self.sentence.number <= LEAD or (self.figures > 1 and not self.fact.times)
        return is_fresh and self.fact.factuality == "Asserted"

    @property
    def figures(self) -> int:
        return sum(mention.form == "amount" for mention in self.sentence.mentions)

    @cached_property
    def is_main(self) -> bool:
        """It is the main clause, or what that says was said."""
        fact, facts = self.fact, self.place.record.annotations.facts
        if fact.rule != "ccomp":
            return fact.rule == "main"
        return fact.speaker is not None and (
            fact.governor is None or facts[fact.governor].rule in MAIN_RULES
        )

    @cached_property
    def is_topic(self) -> bool:
        """The entity is in the subject of the whole sentence, or of what that says was said."""
        origin = self.sentence.stored.start
        own = [m.start - origin for m in self.sentence.mentions if m.entity == self.mention.entity]
        main = (fact for fact in self.sentence.facts if fact.rule in MAIN_RULES)
        subjects = (part.span for fact in main for part in fact.spans().in_slot("subject"))
        return any(span and span[0] <= start < span[-1] for span in subjects for start in own)

    @property
    def is_one_of_many(self) -> bool:
        """It stands in a list of three or more."""
        # Few sentences have so long a list, and a tree is slow to build.
        if self.sentence.syntax.labels.count("conj") < _LIST - 1:
            return False
        at = self.mention.start - self.sentence.stored.start
        word = next((t for t in self.sentence.parse if t.start >= at), None)
        while word is not None and word.dep in ("compound", "conj") and word.head is not word:
            word = word.head
        length = 0
        while word is not None:
            length, word = length + 1, word.child("conj")
        return length >= _LIST

    @cached_property
    def is_whole_sentence(self) -> bool:
        """Whether the sentence as written serves for it."""
        is_named = any(
            m.form == "name" and m.entity == self.mention.entity for m in self.sentence.mentions
        )
        is_borne_out = self.is_main or self.is_lead or self.fact.factuality == "Asserted"
        return is_borne_out and is_named and self.sentence.length <= _LONGEST_SENTENCE

    @cached_property
    def core(self) -> set[str]:
        """The stems of its verb and of the other party."""
        texts = map(self.place.record.mention_text, self._others)
        verb = "" if self.fact.action in OF_SPEECH else self.fact.words
        return set(content_stems(" ".join([verb, *texts])))

    @cached_property
    def name_stems(self) -> set[str]:
        """Those of its sentence's stems that are of names."""
        text, origin = self.sentence.text, self.sentence.stored.start
        names = (m for m in self.sentence.mentions if m.form == "name")
        written = " ".join(text[m.start - origin : m.end - origin] for m in names)
        return set(content_stems(written))

    @cached_property
    def sums(self) -> set[tuple[str, str]]:
        """Its large sums of money. "$20bn" is "$20 billion"."""
        return set(_SUM.findall(self.sentence.text))

    @cached_property
    def years(self) -> set[str]:
        return set(_YEAR.findall(self.sentence.text))

    @property
    def figure_stems(self) -> set[str]:
        """Its numbers, where they are what it tells: one alone is often rounded or left out."""
        numbers = {stem for stem in self.stems if stem[0].isdigit() and stem.strip("0")}
        return {number for number in numbers if len(number) > 1} if self.figures > 1 else set()

    @cached_property
    def line_stems(self) -> set[str]:
        """Those of its whole sentence, without the dates and the entity's title."""
        text, origin = self.sentence.text, self.sentence.stored.start
        dates = (m for m in self.sentence.mentions if m.form == "date")
        idle = [self.mention.role or "", *(text[m.start - origin : m.end - origin] for m in dates)]
        own = self.mention.start - origin
        # In "Ferry operator Norvik launched", the words before the name only describe it.
        idle += [text[:own]] if self.is_subject and text.count(" ", 0, own) <= _TITLE_WORDS else []
        return self.sentence.content.keys() - set(content_stems(" ".join(idle)))

    @cached_property
    def stems(self) -> set[str]:
        """Those of its words, without its dates and what describes the entity."""
        text, spans = self.sentence.text, self.fact.spans()
        own = self.mention.start - self.sentence.stored.start
        runs = [
            text[part.span[0] : part.span[-1]]
            for part in spans.parts
            if part.span and not (part.slot == "subject" and part.span[0] <= own < part.span[-1])
        ]
        record = self.place.record
        dates = " ".join(record.mention_text(n) for n in self.fact.times)
        own_stems = set(content_stems(" ".join(runs))) | self.core
        # Two words of a long sentence are told by many that have nothing else in common with it.
        if len(own_stems) < _FEWEST_STEMS and self.fact.rule != "main" and self.is_whole_sentence:
            own_stems.update(self.sentence.content)
        return own_stems - set(content_stems(dates))
