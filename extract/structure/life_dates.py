"""The brackets after a name that say how it is spoken, and when its bearer was born and died."""

import re
from collections.abc import Iterator

from extract.annotations import Form
from extract.clauses.clause import Clause, Oblique
from extract.coref.descriptions import describing_nouns
from extract.lexicon import words
from extract.lexicon.classes import PERSON_NOUNS
from extract.structure.page import Inset, Page
from extract.tree import Phrase, Token, Tree

_MONTH = r"(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]{0,6}\.?"
_ORDINAL = r"\d{1,2}(?:st|nd|rd|th)?"
# Text that is taken from a web page may have lost the dash, as in "1 May 18934 April 1953".
_LOST_DASH = rf"(?<=\d{{4}})(?=(?:\d{{1,2}} )?{_MONTH})"
_DAY = rf"(?:(?:{_ORDINAL} )?{_MONTH},? (?:{_ORDINAL},? )?)?\d{{3,4}}(?:\b|{_LOST_DASH})"
_ROUGHLY = r"(?:(?:c|ca|bef|aft|bap)\.|circa|about|before|after|bapti[sz]ed) ?"
_PLACE_WORD = r"[^\W\d_a-z](?:[^\W\d]|[.']|-(?![\d ])){1,25}"
_PLACE = rf"{_PLACE_WORD}(?: (?:(?:de|del|am|an der|upon|of) )?{_PLACE_WORD}){{0,3}}"
_ASIDE = r"(?: \([^()]{0,60}\)|, (?:now|then|today|present-day) [^\d;–—]{1,40}?)?"


def _event(name: str) -> str:
    """A date, perhaps with a place. A date that is only rough is left out."""
    return (
        rf"(?:{_ROUGHLY}{_DAY}|(?P<{name}>{_DAY}))(?! ?[AB]\.?[CD]|,? CE)"
        rf"(?:,?(?: in| at| near)? (?P<{name}_place>{_PLACE})(?:{_ASIDE}, {_PLACE}){{0,3}})?"
        + _ASIDE
    )


def _town_before(name: str) -> str:
    return rf"(?!{_MONTH} )(?P<{name}_town>{_PLACE})(?:, {_PLACE}){{0,2}}, "


# Words before the first date are often another spelling, unless the second has a town too.
_LIFE = re.compile(
    rf"(?:^|[;,)\]]|born |(?<=[^\x00-\x7f]) ) {{0,3}}"
    rf"(?:(?:(?<!born ){_town_before('birth')})?{_event('birth')}|\?|)"
    rf"(?: ?[-–—−] ?| to |{_LOST_DASH})(?:died |d\. )?(?:{_town_before('death')}|(?(birth_town)(?!)))"
    rf"(?:{_event('death')}|\?|[a-z ]{{0,20}}unknown|present|\d\d|)(?:, [^\d]{{1,30}})?\s*$"
)
_BIRTH = re.compile(
    rf"\b(?:born|b\.):? (?:in (?!{_MONTH}\b)(?P<birth_town>{_PLACE}),? )?"
    rf"(?:[^\d;]{{1,60}}?[;,]? )??(?:on |in )?{_event('birth')}(?! ?/| or| BC)"
)
_DEATH = re.compile(rf"\b(?:died|d\.?):? (?:on |in )?{_event('death')}(?! ?/| or| BC)")
# A whole date and nothing after it, as in a living person's "(6 March 1931, Moscow)".
_BARE_BIRTH = re.compile(rf"(?:^|[;,] )(?=\S{{1,9}} \S{{1,9}} \d{{4}}){_event('birth')}$")
_BRACKET = re.compile(r"\((?:[^()]|\([^()]{0,60}\)){0,300}\)")
# How a name is spoken or spelt, and life dates in any other form.
_ABOUT_NAME = re.compile(
    r"\d ?[-–—] ?\w|\d{3}.{1,25}\d{3}|\b(?:born|died|née)\b|"
    r"pronunciation|pronounced|listen|[ˈˌːəɪʃʒ]|^\s*(?:;|$)|^[A-Z][a-z]{3,12}: ?\S"
)
_DEFINING = re.compile(r"(?: ?\([^()]{1,120}\))?,?\s?(?:was|is)\b|, (?:\w+ ){0,2}known\b")
_LETTERS = "|".join(sorted(letters.upper() for letters in words("letters-after-names")))
_HONOURS = re.compile(rf"(?<=[a-z])(?:,? (?:{_LETTERS})\b){{1,6}},? ?$")
_NAME_END = re.compile(r"[^\W\d_a-z][\w.'-]*\"?[,;]? ?$")
_PERSON_DEFINED = re.compile(r"\s?is an? ")
_YEARS = re.compile(r"\((\d{4}) ?[-–—] ?(\d{4})\)")
_NUMERAL = re.compile("[IVX]{1,5}")
_RULING = words("words-of-ruling")
# In years.
_SHORTEST_DESCRIBED_LIFE, _SHORTEST_LIFE, _LONGEST_LIFE = 25, 30, 110
_DASHES = frozenset("-–—−")
_VERBS = {"birth": "bear", "death": "die"}


def hide_life_dates(page: Page) -> None:
    reading = page.reading
    hidden = []
    for bracket in _BRACKET.finditer(reading):
        start, end = bracket.span()
        before = reading[max(start - 40, 0) : start]
        inside = reading[start + 1 : end - 1]
        follows_another = reading.endswith((")", ") "), 0, start)
        if not follows_another and not _NAME_END.search(before):
            continue
        is_defining = bool(_DEFINING.match(reading, end))
        found = _events_in(inside, is_defining or _spans_a_life(reading, bracket))
        if not found and _PERSON_DEFINED.match(reading, end):
            found = list(_BARE_BIRTH.finditer(inside))
        if found or (_ABOUT_NAME.search(inside) and is_defining):
            honours = _HONOURS.search(before)
            hidden.append((start - len(honours.group()) if honours else start, end))
            page.insets += [inset for match in found for inset in _insets(match, start + 1)]
    page.hide(hidden)


def _spans_a_life(reading: str, bracket: re.Match[str]) -> bool:
    """Whether two bare years lie too far apart for a term of office, and are no ruler's."""
    years = _YEARS.fullmatch(bracket.group())
    if not years:
        return False
    before = reading[max(bracket.start() - 50, 0) : bracket.start()].split()[-5:]
    if _NUMERAL.fullmatch(before[-1]) or not _RULING.isdisjoint(map(str.lower, before)):
        return False
    is_described = reading.startswith((", a ", ", an "), bracket.end())
    shortest = _SHORTEST_DESCRIBED_LIFE if is_described else _SHORTEST_LIFE
    return shortest <= int(years[2]) - int(years[1]) <= _LONGEST_LIFE


def _events_in(inside: str, is_life: bool) -> list[re.Match[str]]:
    """Two bare years count only if they are known to be a life's."""
    if (life := _LIFE.search(inside)) and (life["birth"] or life["death"]):
        return [life] if is_life or re.search(_MONTH, life.group()) else []
    return [match for pattern in (_BIRTH, _DEATH) if (match := pattern.search(inside))]


def _insets(match: re.Match[str], origin: int) -> Iterator[Inset]:
    groups = match.groupdict()
    for event in ("birth", "death"):
        if groups.get(event):
            yield Inset(origin + match.start(event), origin + match.end(event), event)
            if group := next(filter(groups.get, (f"{event}_place", f"{event}_town")), None):
                start, end = match.span(group)
                yield Inset(origin + start, origin + end, "place")


def life_clauses(tree: Tree, insets: dict[Token, Inset]) -> list[Clause]:
    """Make phrases of the sentence's insets, and clauses of them if they follow a person's name."""
    clauses: list[Clause] = []
    for token, inset in insets.items():
        is_place = inset.meaning == "place"
        form: Form = "name" if is_place else "date"
        token.phrase = Phrase(tree, token, token, token, form, "Location" if is_place else "Date")
        if not is_place and (bearer := _bearer(tree, token, insets)):
            verb = _VERBS[inset.meaning]
            clause = Clause(tree, token, "life dates", bearer.head, verb == "bear", implied=verb)
            clause.state, clause.obliques = "Completed", [Oblique(None, token)]
            clauses.append(clause)
    for place in (token for token, inset in insets.items() if inset.meaning == "place"):
        if clause_of_place := _event_at(tree, place, clauses):
            clause_of_place.obliques.append(Oblique(None, place))
    tree.phrases = [token.phrase for token in tree.tokens if token.phrase]
    return clauses


def _event_at(tree: Tree, place: Token, clauses: list[Clause]) -> Clause | None:
    """That of the date before the place, or after it where a dash comes between."""
    beside = {clause.verb.i - place.i: clause for clause in clauses}
    if -1 in beside and _DASHES.isdisjoint(tree.source[beside[-1].verb.end : place.start]):
        return beside[-1]
    return beside.get(1)


def _is_person(name: Phrase) -> bool:
    """ "Tarn Rell (1901–1980) was a painter" shows it, whatever the name looks like."""
    return name.type == "Person" or any(n.lemma in PERSON_NOUNS for n in describing_nouns(name))


def _bearer(tree: Tree, date: Token, insets: dict[Token, Inset]) -> Phrase | None:
    """The person before the bracket. In "Ilse Marr, Countess of Visby (...)" that is Ilse Marr."""
    word = next(
        (t for t in reversed(tree.tokens[: date.i]) if t not in insets and t.dep != "punct"), None
    )
    bearer = None
    for token in (word, *word.ancestors()) if word else ():
        if token.tag[0] == "V" or (bearer and token.dep == "pobj" and not token.text.istitle()):
            break
        if token.phrase and token.phrase.form == "name" and _is_person(token.phrase):
            bearer = token.phrase
            bearer.type = "Person"
            if token.dep != "appos" or token.head.dep == "conj":  # "Marr and his wife Ilse (...)"
                break
        elif token.dep == "conj" and token.lemma in PERSON_NOUNS and token.child("poss"):
            break  # "Marr and his wife (...)"
        elif token.dep == "nsubj" and not bearer:  # "Erik IV viscount of Tarn (...)"
            names = (child.phrase for child in token.children if child.dep == "compound")
            bearer = next((name for name in names if name and name.type == "Person"), None)
    return bearer
