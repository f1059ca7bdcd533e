"""A fact as a statement that can be read without its sentence."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from extract.annotations import Annotations, Part, Slot, Span, Spans, StoredFact
from extract.derived.wording import runs_of, runs_with_commas, words_in

_THIRD_PERSON = frozenset("he him she her it they them".split())
_POSSESSIVE_ENDING = re.compile(r"['’]s?$")
_PREPOSITION = re.compile(" (?:of|in|for|on|from|with|at|to) ")
_DAY_OF_MONTH = re.compile(r"\b\d\d?\b")
_QUOTES = re.compile('["“”]')
_PASSIVE_HELPER = re.compile(r"\b(?:is|are|am|was|were|be|been|being|g[eo]t\w*|to)\b|['’]", re.I)
_AS_OWNER = {"he": "his", "she": "her", "it": "its", "they": "their", "we": "our", "i": "my"}
_AS_ACTOR = {owner: actor for actor, owner in _AS_OWNER.items()} | {"my": "I", "your": "you"}
_WHERE = re.compile(r"\W{1,3}where\b")
_POSSESSIVE = frozenset("his its their".split())


class StatementText(NamedTuple):
    subject: str
    predicate: str
    rest: str


def possessive(name: str) -> str:
    return f"{name}'" if name.endswith("s") else f"{name}'s"


def statement_of(
    annotations: Annotations,
    fact: StoredFact,
    sentence: str,
    label_of: Callable[[int], str],
    spans: Spans | None = None,
) -> StatementText:
    """`label_of` gives an entity's label. A caller that has decoded the fact's spans passes them."""
    spans = spans or fact.spans()
    writer = _Writer(annotations, fact.sentence, sentence, label_of)
    told = sorted(
        (
            part
            for part in spans.parts
            if part.slot != "subject" and not part.is_nested and part.span
        ),
        key=lambda part: _order(part, spans.predicate),
    )
    subjects = spans.in_slot("subject")
    in_subject = fact.objects if fact.is_passive else fact.subjects
    writer.note_missing([n for n in fact.participants if n not in in_subject], [*subjects, *told])
    writer.note_missing(in_subject, subjects or told)
    subject = " ".join(writer.write(part) for part in subjects)
    pieces = [writer.write(part) for part in told]
    if fact.rule == "event" and told and not told[0].preposition:
        pieces[0] = f"of {_POSSESSIVE_ENDING.sub('', pieces[0])}"  # "Her arrest"
    rest = " ".join(pieces)
    if fact.rule == "life dates":  # The bracket has no prepositions.
        texts = (words_in(sentence, part.span) for part in told)
        rest = " ".join(f"{'on' if _DAY_OF_MONTH.search(text) else 'in'} {text}" for text in texts)
    elif fact.rule in ("noun infinitive", "open pcomp", "open xcomp"):  # "His attempt to meet it"
        owner, space, aside = _POSSESSIVE_ENDING.sub("", subject).partition(" ")
        is_alone = not aside or aside.startswith("(")
        subject = (_AS_ACTOR.get(owner.lower(), owner) if is_alone else owner) + space + aside
    elif fact.rule == "event":  # "Icahn's bid for USAir"
        subject, _, aside = subject.partition(" (")
        rest = f"{rest} ({aside}".strip() if aside else rest
        subject = _owner(subject)
    predicate = spans.implied or words_in(sentence, spans.predicate)
    # "Marr, asked about it, ..." did not ask.
    if fact.is_passive and not _PASSIVE_HELPER.search(predicate):
        predicate = f"{'were' if _is_plural(subject) else 'was'} {predicate.lower()}"
    if fact.rule == "existential":
        subject, rest = "there", f"{subject} {rest}".strip()
    return StatementText(_balanced(subject), predicate, _balanced(rest))


def _owner(subject: str) -> str:
    if not subject or subject.lower() in _POSSESSIVE | {"her", "our", "my", "your"}:
        return subject
    return _AS_OWNER.get(subject.lower()) or possessive(_POSSESSIVE_ENDING.sub("", subject))


def _is_plural(subject: str) -> bool:
    noun = _PREPOSITION.split(subject)[0].rpartition(" ")[2]
    return noun.islower() and (
        noun == "people" or (noun.endswith("s") and not noun.endswith(("ss", "us", "is")))
    )


def _balanced(text: str) -> str:
    """Without a quote mark or a bracket whose other half is in another part."""
    if len(_QUOTES.findall(text)) % 2:
        text = _QUOTES.sub("", text)
    if text.count("(") != text.count(")"):
        text = " ".join(text.replace("(", " ").replace(")", "").split())
    return text


def _order(part: Part, predicate: Span) -> tuple[int, int]:
    """As in the sentence, but for what stood before the verb. That never follows a complement."""
    start = part.span[0]
    is_fronted = bool(predicate) and start < predicate[0]
    if part.slot == "object" and (is_fronted or not predicate):
        return 0, start
    if part.slot == "complement":
        return 3, start
    return (2 if is_fronted else 1), start


class _Writer:
    """Writes parts, and names what a pronoun or a description stands for where it first comes."""

    def __init__(
        self, annotations: Annotations, number: int, sentence: str, label_of: Callable[[int], str]
    ) -> None:
        self._sentence, self._label_of = sentence, label_of
        self._mentions = {n: annotations.mentions[n] for n in annotations.mentions_in(number)}
        self._entities = annotations.entities
        self._origin = annotations.sentences[number].start
        self._named: set[int | None] = {None}
        self._asides: dict[Span, list[str]] = {}

    def note_missing(self, participants: Iterable[int], parts: list[Part]) -> None:
        """A participant in an aside, as in "its unit, Halden", is put back after its part."""
        covered = {n for part in parts for run in runs_of(part.span) for n in self._within(*run)}
        for number in participants:
            mention = self._mentions.get(number)
            if mention and number not in covered and mention.form != "pronoun":
                start, end = mention.start - self._origin, mention.end - self._origin
                before = [part.span for part in parts if part.span and part.span[0] <= start]
                if before and not any(a < end and start < b for a, b in runs_of(max(before))):
                    self._asides.setdefault(max(before), []).append(self._sentence[start:end])

    def write(self, part: Part) -> str:
        pieces = [words_in(self._sentence, part.preposition).lower()]
        if (
            part.slot == "oblique"
            and not part.preposition
            and _WHERE.match(self._sentence, part.span[-1])
        ):
            pieces = ["in"]  # "Oslo, where she works" tells that she works in Oslo.
        for start, end, comma in runs_with_commas(self._sentence, part.span):
            pieces.append("".join(self._run(start, end, part.slot)) + comma)
        if asides := self._asides.get(part.span):
            pieces.append(f"({', '.join(asides)})")
        return " ".join(" ".join(pieces).split())

    def _within(self, start: int, end: int) -> list[int]:
        origin = self._origin
        return [
            n
            for n, m in self._mentions.items()
            if start <= m.start - origin and m.end - origin <= end
        ]

    def _run(self, done: int, end: int, slot: Slot) -> Iterator[str]:
        for number in self._within(done, end):
            mention = self._mentions[number]
            first, last = mention.start - self._origin, mention.end - self._origin
            is_new = mention.entity not in self._named and first >= done
            if is_new and mention.entity is not None and mention.antecedent is not None:
                # A guess or a plain noun is put in only where the statement would lack its subject.
                is_unsure = mention.is_guess or self._entities[mention.entity].scope == "term"
                if is_unsure and not (
                    slot in ("subject", "object") and (first, last) == (done, end)
                ):
                    continue
                yield self._sentence[done:first]
                yield self._named_form(
                    number, self._sentence[first:last], self._label_of(mention.entity)
                )
                done = last
            self._named.add(mention.entity)
        yield self._sentence[done:end]

    def _named_form(self, number: int, written: str, label: str) -> str:
        word = written.lower()
        if self._mentions[number].is_guess:
            return f"{written} (perhaps {label})"
        owns = word == "her" and any(m.of == number for m in self._mentions.values())
        if word in _POSSESSIVE or owns:
            return possessive(label)
        return label if word in _THIRD_PERSON else f"{written} ({label})"
