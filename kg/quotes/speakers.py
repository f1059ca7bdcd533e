"""Who a speaker is: the name or the description, and the role that the document gives."""

import re
from collections.abc import Callable, Container
from typing import NamedTuple

from extract.annotations import Annotations
from extract.lexicon import words
from extract.tree import Token
from kg.quotes.parses import Parse
from kg.read.reader import Reader
from kg.retrieve.sentence import PoolDocument

# "Former minister", and "three-time champion".
_QUALIFIER = re.compile(rf"\b(?:(?:{'|'.join(sorted(words('role-qualifiers')))}) |\w+-)$", re.I)
_LONGEST_QUALIFIER = 12
_PAST = re.compile(r"\b(?:former|ex)\b", re.I)
_BELONGING = ("for", "of", "at", "from", "with", "to")


class Speaker(NamedTuple):
    """Only a name has an `entity`: one spokesman is not another."""

    label: str
    entity: str | None


class Naming(NamedTuple):
    """A speaker, whatever the store calls its entities: a name, words, or a name and words after it."""

    entity: int | None
    words: str | None

    def label(self, name_of: Callable[[int], str]) -> str:
        if self.entity is None:
            return self.words or ""
        name = name_of(self.entity)
        return name if self.words is None else _tidied(name + self.words)


def speaker_at(reader: Reader, document: PoolDocument, number: int) -> Speaker:
    record, naming = document.record, naming_at(document, number)
    if naming.words is None:
        named = reader.participant(record, number, record.annotations.mentions[number].sentence)
        return Speaker(named.label, named.entity)
    return Speaker(naming.label(lambda entity: reader.profile(record, entity).label), None)


def naming_at(document: PoolDocument, number: int) -> Naming:
    record = document.record
    mention = record.annotations.mentions[number]
    if has_a_name(record.annotations, number):
        return Naming(
            mention.entity, record.mention_text(number) if mention.entity is None else None
        )
    described = number if mention.antecedent is None else mention.antecedent
    parse = Parse(document.sentence(record.annotations.mentions[described].sentence))
    head = next((token for token, n in parse.mentions.items() if n == described), None)
    if not head:
        return Naming(None, record.mention_text(described))
    start, end = _extent(head)
    text, owner = parse.sentence.text, record.annotations.mentions[described].of
    pronoun = next((child for child in head.children if child.tag == "PRP$"), None)
    is_known = owner is not None and not record.annotations.mentions[owner].is_guess
    if pronoun and owner is not None and is_known and has_a_name(record.annotations, owner):
        entity, name = naming_at(document, owner)
        words = f"{name or ''}'s {text[pronoun.end : end]}"
        return Naming(entity, _tidied(words) if entity is None else words)
    return Naming(None, _tidied(text[start:end]))


def bodies_of(document: PoolDocument, number: int, roles: Container[str] | None = None) -> set[int]:
    """The entities in which a speaker has a role, or one of `roles`. A former role is none."""
    annotations = document.record.annotations
    mention = annotations.mentions[number]
    if has_a_name(annotations, number):
        own = [(m, m.role) for m in annotations.mentions if m.entity == mention.entity and m.role]
    else:  # One spokesman is not another.
        while mention.of is None and mention.antecedent is not None:
            mention = annotations.mentions[mention.antecedent]
        own = [(mention, document.record.document.text[mention.start : mention.end])]
    bodies = {
        body
        for m, role in own
        if roles is None or role.lower().rpartition(" ")[2] in roles
        for body in annotations.speaking(m.of)
        if annotations.entities[body].type != "Person"
    }
    described = [*mention.attributes, role_of(document, number) or ""] if bodies else []
    return set() if any(map(_PAST.search, described)) else bodies


def has_a_name(annotations: Annotations, number: int) -> bool:
    entities = [annotations.entities[n] for n in annotations.speaking(number)]
    return any(entity.scope == "name" or entity.forms for entity in entities)


def role_of(document: PoolDocument, number: int) -> str | None:
    """The first that the document gives a mention's entity, as written: "former Visby mayor"."""
    mentions = document.record.annotations.mentions
    holder = next((m for m in mentions if m.role and m.entity == mentions[number].entity), None)
    if not holder or not holder.role or holder.role in ("man", "woman"):
        return None
    parse = Parse(document.sentence(holder.sentence))
    text, origin = parse.sentence.text, parse.sentence.stored.start
    name = holder.start - origin
    places = re.finditer(r"\s+".join(map(re.escape, holder.role.split())), text, re.I)
    role = min(places, key=lambda place: abs(place.end() - name), default=None)
    if not role:
        return holder.role
    start, end = role.span()
    wider = [_extent(token) for token in parse.tree.tokens if token.end == end]
    if holder.of is not None and mentions[holder.of].sentence == holder.sentence:
        wider.append((mentions[holder.of].start - origin, mentions[holder.of].end - origin))
    for first, last in wider:
        if not min(start, first) <= name < max(end, last):
            start, end = min(start, first), max(end, last)
    qualifier = _QUALIFIER.search(text, max(start - _LONGEST_QUALIFIER, 0), start)
    return _tidied(text[qualifier.start() if qualifier else start : end])


def _extent(noun: Token) -> tuple[int, int]:
    """Of "spokesman for the Visby council", without an article or a clause."""
    tokens = [noun]
    for token in tokens:
        for child in token.children:
            is_before = child.i < token.i and child.dep not in ("det", "punct", "prep", "advmod")
            is_body = child.dep == "prep" and child.lower in _BELONGING and token is noun
            is_body |= child.lower == "including" and any(c.tag == "NNP" for c in child.children)
            if is_before or is_body or child.dep in ("pobj", "flat"):
                tokens.append(child)
    return min(token.start for token in tokens), max(token.end for token in tokens)


def _tidied(text: str) -> str:
    """On one line, and without a wire service's brackets."""
    return " ".join(text.replace("<", "").replace(">", "").split())
