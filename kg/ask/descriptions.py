"""Find the part of a question that must be answered first: "the firm that bought Halden"."""

from typing import NamedTuple

from kg.ask.clues import FRAMING, Asked
from kg.ask.wording import (
    ASKING,
    AUXILIARIES,
    PREPOSITIONS,
    Sought,
    Word,
    asking_word,
    name_runs,
    sought_as,
)
from kg.stemming import stems

_RELATIVES = frozenset("where which that who whom whose".split())
_OF_CLAUSES = _RELATIVES | AUXILIARIES
_PARTICIPLES = frozenset(
    "born held made built found known written shot set won led sung taken given".split()
)
_LINKS = PREPOSITIONS | {"behind", "with", "about", "near", "as", "within"}
_OF_TIME = ("during", "in", "at", "when", "before", "after", "until")
_ARTICLES = ("the", "a", "an")
_LONGEST_HEAD = 4
# Between a description's noun and its name.
_LONGEST_LINK = 8


class Description(NamedTuple):
    """Words of a question that stand for something, by way of a name."""

    span: range
    sought: Sought
    # "The firm that Marr runs" has one, and "the head of Norvik" has none.
    has_clause: bool

    def question(self, asked: Asked) -> str:
        opening = "Who" if self.sought.kind == "person" else "What"
        return f"{opening} is {asked.words_at(self.span)}?"

    def replaced(self, asked: Asked, answer: str) -> str:
        first, last = asked.words[self.span.start], asked.words[self.span.stop - 1]
        return asked.text[: first.start] + answer + asked.text[last.end :]


def descriptions_in(asked: Asked) -> list[Description]:
    """For each name, the last first: the description around it, and then the one around that.

    One that is all that the question asks for is left out.
    """
    words, found = asked.words, []
    for name in reversed(name_runs(words)):
        name = _with_quotes(words, name)
        inner = _possessed(words, name) or _with_head(words, name)
        outer = inner and _with_head(words, inner[0])
        for span, head in filter(None, (inner, outer)):
            rest = " ".join(w.text for n, w in enumerate(words) if n not in span and w.is_content)
            is_all = FRAMING.issuperset(stems(rest)) or _is_asked_for(words, span)
            if not is_all and asking_word(words) not in span:
                others = [words[n] for n in span if n not in head and n not in name]
                has_clause = any(w.is_content or w.plain in _OF_CLAUSES for w in others)
                sought = sought_as([words[n].plain for n in head])
                found.append(Description(span, sought, has_clause))
    return found


def _is_asked_for(words: list[Word], span: range) -> bool:
    """ "Who was the mayor of Skarvik during the flood?" asks for the mayor."""
    opening = [word.plain for word in words[: span.start]]
    after = [word.plain for word in words[span.stop :] if word.text != "?"]
    is_dated = len(after) > 1 and after[0] in _OF_TIME and after[-1] not in _LINKS
    # The name may open a longer noun: "the head of the Tarn coal project".
    is_noun = all(word.is_content and not is_verb(word) for word in words[span.stop : -1])
    return (is_dated or is_noun) and opening in (["who", "is"], ["who", "was"])


def _with_quotes(words: list[Word], name: range) -> range:
    around = [word.text for word in words[name.start - 1 : name.stop + 1]]
    is_quoted = name.start > 0 and around[0] in '"“' and around[-1] in '"”'
    return range(name.start - 1, name.stop + 1) if is_quoted else name


def _is_participle(word: Word) -> bool:
    return word.plain in _PARTICIPLES or (len(word.plain) > 3 and word.plain.endswith("ed"))


def is_verb(word: Word) -> bool:
    return _is_participle(word) or (len(word.plain) > 5 and word.plain.endswith("ing"))


def _possessed(words: list[Word], name: range) -> tuple[range, range] | None:
    """ "Marr's birthplace", "Marr's city of birth"."""
    after = words[name.stop :]
    if len(after) < 2 or after[0].plain != "'s" or not after[1].is_content or after[1].is_name:
        return None
    is_compound = len(after) > 2 and after[2].is_content and not after[2].is_name
    if is_compound and not after[1].plain.endswith(("est", "al", "er")):
        is_compound = sought_as([after[2].plain]).kind != "thing"
    head = range(name.stop + 1, name.stop + 2 + is_compound)
    more = [word.plain for word in words[head.stop : head.stop + 2]]
    has_more = more in (["of", "birth"], ["of", "death"], ["of", "origin"])
    return range(name.start, head.stop + 2 * has_more), head


def _with_head(words: list[Word], name: range) -> tuple[range, range] | None:
    """The nearest "the" before a name whose noun the name tells more of."""
    first = max(name.start - _LONGEST_HEAD - _LONGEST_LINK, 0)
    for start in range(name.start - 2, first - 1, -1):
        if start == asking_word(words) or words[start].text in ",?.":
            return None
        if words[start].plain not in _ARTICLES:
            continue
        end = start + 1
        while end < name.start and words[end].is_content:
            if end > start + 1 and is_verb(words[end]):
                break
            end += 1
        if end == start + 1 or end - start > _LONGEST_HEAD + 1 or words[end - 1].is_name:
            continue
        link = [word for word in words[end : name.start] if word.plain not in _ARTICLES]
        if not link:
            # "The country Marr is from", but not "the film Vertigo".
            if tail := _tail(words, name.stop, needs_preposition=True):
                return range(start, name.stop + tail), range(start + 1, end)
        elif link[0].plain in _RELATIVES or is_verb(link[0]) or _is_the_one(words, start, link):
            opens_clause = link[-1].plain in _RELATIVES
            tail = _tail(words, name.stop, needs_preposition=False) if opens_clause else 0
            return range(start, name.stop + tail), range(start + 1, end)
        elif words[start].plain == "the":
            # After "a" it reads on: "the firm that formed a venture with Norvik".
            return None
    return None


def _is_the_one(words: list[Word], start: int, link: list[Word]) -> bool:
    """ "The author of Brand" is one thing, and "a border with Norway" any."""
    return link[0].plain in _LINKS and words[start].plain == "the"


def _tail(words: list[Word], at: int, *, needs_preposition: bool) -> int:
    """How many words finish a clause whose subject is the name: "was born", "belongs to"."""
    end = at
    while end < len(words) and words[end].plain in AUXILIARIES:
        end += 1
    if end > at and end < len(words) and words[end].plain in ("a", "an"):
        end += 1
    if end < len(words) and words[end].is_content and not words[end].is_name:
        end += 1
    following = [word.plain for word in words[end : end + 2]]
    if end > at and following[:1] == ["place"]:
        end += 1
    elif end > at and following[:1] == ["to"] and following[1:] != [""] and words[end + 1 :]:
        end += 2 * words[end + 1].is_content  # "Is licensed to broadcast"
    if end == at or end == len(words) or words[end].plain not in _LINKS:
        return 0 if needs_preposition else end - at
    has_object = any(
        word.is_name or word.plain in (*_ARTICLES, *ASKING) or word.text.isdigit()
        for word in words[end + 1 : end + 2]
    )
    if has_object:
        return 0 if needs_preposition else end - at
    return end - at + 1
