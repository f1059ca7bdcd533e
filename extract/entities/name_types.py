"""Whether what the model marked is a name at all, and of what type."""

from extract.entities.compound_names import is_peerage
from extract.entities.dates import is_calendar_word
from extract.entities.name_span import (
    COMMON_FIRST_NAMES,
    LEGAL_FORMS,
    ORGANISATION_WORDS,
    TITLES,
    Name,
    honorific_before,
    is_capital_form,
)
from extract.entities.people import FIRST_NAMES, age_after
from extract.keys import legal_form
from extract.lexicon import words
from extract.lexicon.homes import state_named
from extract.lexicon.known import demonyms, known_name
from extract.tree import NOUN_TAGS, PROPER_TAGS, Token, Tree

_OF_A_COUNTRY = words("offices-of-countries")
_PARTIES = words("political-parties")
_OFFICES = words("roles") | {"member"}
_PEOPLE = words("roles", "person-nouns") - _OF_A_COUNTRY
_EVENT_WORDS = words("event-words")
_PLACE_WORDS = words("place-words")
_PLACES = _PLACE_WORDS - _EVENT_WORDS - {"prize", "award", "awards", "show", "court", "house"}
_COMMON_NOUNS = words("roles", "organisation-nouns", "place-nouns", "capitalised-nouns")
_NOT_NAMES = words("quantifiers", "legal-forms", "never-names", "wire-abbreviations")
_BEFORE_NAMES = words("words-before-names")
_RATINGS = frozenset(grade.upper() for grade in words("credit-ratings"))
_OF_RATING = words("words-of-rating")
_PAGE_WORDS = words("page-words")
_NEVER_SURNAMES = words("never-surnames")
_SHORT_RANKS = words("short-ranks")
_MINISTERS = frozenset({"minister", "secretary", "ministers", "secretaries", "undersecretary"})
_PORTFOLIOS = words("portfolios")
_IN_PORTFOLIOS = _PORTFOLIOS | {"and", "international", "new", "former", "shadow"}


def is_name(tree: Tree, name: Name) -> bool:
    tokens = name.tokens(tree)
    last = tokens[-1]
    lower = last.lower.rstrip(".")
    if _is_office(tree, name) or _is_party_tag(name.text(tree)):
        return False
    if name.type == "Group" and last.dep == "amod" and name.text(tree) in demonyms():
        name.type = "Location"  # "The French government" is of France.
        return (
            last.head.lemma not in _PEOPLE
            and not tree.source.startswith(" <", last.end)  # A ticker ends a firm's name.
            and (not last.head.text.istitle() or _is_before_an_office(tree, last))
            and last.head.lemma not in ("language", "translation", "word", "version", "name")
        )
    if name.type in ("Group", "Language") and last.tag not in NOUN_TAGS:
        return last.lower in _PARTIES and last.head.lemma in _OFFICES
    if len(tokens) > 1:
        is_named = any(token.text != token.lower for token in tokens)
        return is_named and not LEGAL_FORMS.issuperset(name.lowers(tree))
    if last.text != "Parliament" and (
        lower in _COMMON_NOUNS or (lower[:-1] in _COMMON_NOUNS and lower[-1] == "s")
    ):
        if not honorific_before(tree, last):
            return False
    if lower in _NOT_NAMES and last.text not in ("WHO", "US"):
        return False
    if last.text in _RATINGS and any(t.lemma in _OF_RATING for t in tree.tokens):
        return tree.before(last) == "the"
    if lower in _PAGE_WORDS and not any(child.dep == "det" for child in last.children):
        return False
    if last.text.isupper() and tree.before(last).replace(".", "") in ("am", "pm"):
        return tree.tokens[last.i - 2].tag != "CD"  # A time zone
    if len(lower) < 2 or last.text.islower() or not any(c.isalpha() for c in last.text):
        return False
    if name.type == "iMisc" and (is_calendar_word(lower) or lower in _BEFORE_NAMES):
        return False
    opens_sentence = last.i == 0 or tree.before(last) == '"'
    return last.tag in PROPER_TAGS or not opens_sentence or last.tag in ("NN", "NNS")


def _is_party_tag(text: str) -> bool:
    """The "D-Ohio" after a lawmaker's name."""
    return text[:2] in ("D-", "R-", "I-") and state_named(text[2:]) is not None


def _is_before_an_office(tree: Tree, adjective: Token) -> bool:
    following = tree.tokens[adjective.i + 1 : adjective.i + 4]
    return any(token.lower in _OF_A_COUNTRY for token in following)


def _is_office(tree: Tree, name: Name) -> bool:
    """ "Prime Minister", the "Finance" of "Finance Minister", or the "State" of its Secretary."""
    first, last = tree.tokens[name.first], tree.tokens[name.end - 1]
    lower = last.lower.rstrip(".")
    if lower in _PORTFOLIOS and _IN_PORTFOLIOS.issuperset(name.lowers(tree)):
        is_after_of = first.i > 1 and tree.before(first) in ("of", "for")
        if tree.after(last) in _MINISTERS or (
            is_after_of and tree.tokens[first.i - 2].lower in _MINISTERS
        ):
            return True
    if lower in _NEVER_SURNAMES and (name.type in ("Person", "iMisc") or first.lower in TITLES):
        return True
    if lower in _SHORT_RANKS:
        return True  # "Det Insp"
    if lower not in TITLES or (name.type != "iMisc" and first is not last):
        return False
    is_surname = first is not last and first.lower in COMMON_FIRST_NAMES
    return not is_surname and not honorific_before(tree, first)


def correct_type(tree: Tree, name: Name) -> None:
    tokens = name.tokens(tree)
    last = tokens[-1].lower.replace(".", "")
    has_article = tree.before(tokens[0]) == "the"
    has_form = len(tokens) > 1 and (legal_form(name.text(tree)) or is_capital_form(*tokens[-2:]))
    if has_form and last != "company":
        name.type = "Organization"
    elif (
        honorific_before(tree, tokens[0])
        or is_peerage(tree, name)
        or (len(tokens) > 1 and _has_age(tree, name))
    ):
        name.type = "Person"
    elif known := known_name(name.text(tree)):
        # A one-word place may be a person's name or a club's; the model's vote then counts.
        if (
            name.type not in ("Person", "Organization")
            or len(tokens) > 1
            or last.upper() == tokens[-1].text
        ):
            name.type = known[0].type
    elif name.type == "Person" and has_article and not any(t.dep == "compound" for t in tokens):
        name.type = "Group" if last.endswith("s") else "iMisc"
    elif len(tokens) > 1:
        name.type = _type_by_words(tree, name) or name.type
    elif name.type in ("Person", "Location") and _is_initials(tokens[0].text):
        name.type = "Organization"


def _has_age(tree: Tree, name: Name) -> bool:
    first, *_, last = name.tokens(tree)
    is_plain = last.lower not in ORGANISATION_WORDS and not known_name(name.text(tree))
    return is_plain and last.dep in ("nsubj", "nsubjpass") and bool(age_after(tree, first, last))


def _is_initials(word: str) -> bool:
    return len(word) <= 4 and word.isupper() and "." not in word


def _type_by_words(tree: Tree, name: Name) -> str | None:
    tokens, lowers = name.tokens(tree), name.lowers(tree)
    is_open = name.type in ("Person", "iMisc")
    if is_open and ("&" in lowers or "and" in lowers):
        return "Organization"
    if lowers[-1] in ORGANISATION_WORDS:
        is_surname = lowers[-1] in ("church", "power", "gold", "steel")
        return ("Person" if is_surname else "Organization") if is_open else None
    if len(tokens) == 3 and len(tokens[1].text) == 2 and tokens[1].text[1] == ".":
        if lowers[0] in FIRST_NAMES or name.type in ("Location", "iMisc"):
            return "Person"
    if lowers[-1] in _EVENT_WORDS:
        return "Event" if name.type != "Work" else None
    if lowers[-1] in _PLACE_WORDS:
        return "Location" if name.type == "iMisc" and lowers[-1] in _PLACES else None
    first_names = FIRST_NAMES if name.type == "iMisc" else COMMON_FIRST_NAMES
    is_given = lowers[0] in first_names and tree.before(tokens[0]) != "the" and lowers[0] != "al"
    is_person = is_given and len(tokens) <= 3 and tokens[1].text[0].isupper()
    return "Person" if is_person and "&" not in lowers else None
