"""What a name does in its document: only a body has shares, and only a person a mother."""

from collections import Counter

from extract.entities.name_span import COMMON_FIRST_NAMES, ORGANISATION_WORDS
from extract.entities.people import age_after
from extract.lexicon import words
from extract.lexicon.known import known_name
from extract.tree import Phrase

_OF_BODIES = words("nouns-after-bodies")
_OF_PRODUCTS = words("nouns-after-products")
_OF_WORKS = words("nouns-after-works")
_OF_PLACES = words("nouns-after-places")
_KIN = words("close-kin")
_OF_PEOPLE = _KIN | words("nouns-owned-by-people")
_BEFALLING_PEOPLE = words("verbs-befalling-people")
_SPEAKING = words("verbs-of-statement")
_TYPE_OF_SORT = {
    **dict.fromkeys(words("sorts-of-bodies"), "Organization"),
    **dict.fromkeys(words("sorts-of-works"), "Work"),
    **dict.fromkeys(words("nouns-before-products", "sorts-of-products"), "Product"),
    **dict.fromkeys(words("town-words", "nouns-after-places"), "Location"),
}
_TYPE_OF_WHOLE = {
    "episode": "Work",
    "episodes": "Work",
    "version": "Product",
    "versions": "Product",
}
_SHIP_PREFIXES = words("ship-prefixes")
_PEERS = words("peers-of-places", "ranks-in-names")
# The model gives its other types only with cause.
_GUESSES = ("Person", "Organization", "Location", "iMisc")
_NOT_SURNAMES = ORGANISATION_WORDS | words("place-words")
_SEXED = ("he", "she")
# A person or a body, and so no place or thing.
_AGENT, _SPEAKER = "agent", "speaker"
_MOST_READ = 30


def shown_type(full: Phrase, names: list[Phrase], guess: str) -> str | None:
    """The type that the uses of a `full` name show, if that is not the model's `guess`."""
    names = names[:_MOST_READ]
    if full.first.lower in _SHIP_PREFIXES and full.first is not full.last:
        return "Product"
    if guess not in _GUESSES or known_name(full.name) or full.first.lower in _PEERS:
        return None
    if any(name.honorific or name.ticker or name.region for name in names):
        return None
    is_one_word = full.first is full.last
    if guess == "Person" and (any(n.role for n in names) or _is_a_full_name(full)):
        return None
    signs = Counter(filter(None, map(_sign, names)))
    # "Tarnwerke said he had resigned" is of someone else, but not time after time.
    speaks = signs.pop(_SPEAKER, 0)
    if speaks > 1 and 4 * speaks >= len(names):
        signs["Person"] += speaks
    speaks += signs.pop(_AGENT, 0)
    if guess in signs:
        return None
    if len(signs) != 1:
        return None if signs else _without_signs(names, guess, bool(speaks))
    ((shown, count),) = signs.items()
    if shown == "Person":
        is_plain = is_one_word or full.last.lower not in _NOT_SURNAMES
        has_article = any(map(_has_article, names))
        return shown if is_plain and not has_article and not full.text.isupper() else None
    if shown == "Organization":
        # A town has officials and a spokesman too.
        is_placed = any(name.preposition in ("in", "near") for name in names)
        is_placed |= is_one_word and count + speaks == 1
        return None if guess == "Location" and is_placed else shown
    if speaks:
        return None
    if guess == "Person" and shown != "Location":
        return shown if count > 1 else None
    # "A Zentrix console" may be Zentrix's, so one such use says little.
    is_clear = count > 1 or guess != "Organization" or any(map(_is_stated, names))
    return shown if is_clear else None


def _without_signs(names: list[Phrase], guess: str, speaks: bool) -> str | None:
    if guess == "Location" and speaks:
        is_placed = any(name.preposition in ("in", "near", "to", "from") for name in names)
        return None if is_placed else "Organization"
    if guess == "Person" and all(map(_has_article, names)):
        is_placed = any(name.preposition in ("in", "at", "near") for name in names)
        return "Location" if is_placed else "iMisc"
    return None


def _is_a_full_name(name: Phrase) -> bool:
    return name.first is not name.last and name.first.lower in COMMON_FIRST_NAMES


def _has_article(name: Phrase) -> bool:
    """Its own, and not that of "the Marr family"."""
    is_modifier = name.head.dep in ("compound", "nmod", "poss", "amod")
    return name.tree.before(name.first) == "the" and not is_modifier


def _sign(name: Phrase) -> str | None:
    return _sort(name) or _by_next_words(name) or _by_governor(name)


def _is_stated(name: Phrase) -> bool:
    """ "Zentrix's Tarn console" is made by another than Tarn."""
    return name.tree.before(name.first) in ("'s", "its") or _sort(name) is not None


def _sort(name: Phrase) -> str | None:
    """ "Tarn is a charity", "Tarn, a charity," or "charities such as Tarn"."""
    head, tree = name.head, name.tree
    if head.dep == "pobj" and head.head.lower == "as" and tree.before(head.head) == "such":
        noun = head.head.head
        return _TYPE_OF_SORT.get(noun.lemma) if noun.i >= head.head.i - 3 else None
    is_described = head.dep == "nsubj" and head.head.lemma == "be" and not head.head.child("expl")
    found = head.head.child("attr") if is_described else head.child("appos")
    return _TYPE_OF_SORT.get(found.lower) if found and found.has_word(("a", "an")) else None


def _by_next_words(name: Phrase) -> str | None:
    tree, last = name.tree, name.last
    following = tree.tokens[last.i + 1 : last.i + 4]
    word, second, third = [*(token.text for token in following), "", "", ""][:3]
    if word == "'s":
        return "Person" if second in _OF_PEOPLE else None
    if age_after(tree, name.first, last) and name.head.dep in ("nsubj", "nsubjpass", "appos"):
        return "Person"
    if word in ("said", "says") and name.head.dep == "nsubj":
        if second in _SEXED:
            return _SPEAKER
        if second == "its" or (second == "it" and third in ("would", "will", "had", "has")):
            return "Organization"
    if word == "," and name.first.i == 0 and third == "(" and known_name(second):
        return "Location"  # A dateline
    if name.head.dep not in ("compound", "nmod"):
        return None
    for kind, nouns in (
        ("Organization", _OF_BODIES),
        ("Product", _OF_PRODUCTS),
        ("Work", _OF_WORKS),
        ("Location", _OF_PLACES),
    ):
        if word in nouns or word.removesuffix("s") in nouns or f"{word} {second}" in nouns:
            return kind
    return None


def _by_governor(name: Phrase) -> str | None:
    head, governor = name.head, name.head.head
    if head.dep == "nsubjpass" and governor.lemma in _BEFALLING_PEOPLE:
        return "Person"
    if (
        head.dep == "appos"
        and governor.lower in _KIN
        and governor.has_word(("his", "her", "their"))
    ):
        return "Person"
    if head.dep == "nsubj" and governor.lemma in _SPEAKING and governor.tag != "VBG":
        return _AGENT
    if head.dep == "pobj" and governor.lower == "of":
        return _TYPE_OF_WHOLE.get(governor.head.lower)
    return None
