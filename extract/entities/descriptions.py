"""What a document says that a name is: "the film Tarn", "the Tarn Star rig", "a heat pump (HP)"."""

from extract.entities.people import FIRST_NAMES
from extract.entities.short import SAMPLE
from extract.keys import legal_form
from extract.lexicon import words
from extract.lexicon.known import known_name
from extract.tree import Phrase, Token

_VESSELS = words("vessel-nouns")
_TYPE_OF_NOUN = {
    **dict.fromkeys(words("nouns-before-works"), "Work"),
    **dict.fromkeys(words("nouns-before-products") | _VESSELS, "Product"),
    **dict.fromkeys(words("nouns-before-bodies"), "Organization"),
}
_TOWNS = words("town-words") - {"capital"}
_PLACE_WORDS = words("place-words", "shore-words")
_PARTICLES = words("name-particles")
_NOTIONS = words("names-of-notions")
_CURRENCIES = words("names-of-currencies")
_SITES = words("heads-of-sites")
_CLUB_ENDINGS = words("endings-of-clubs")
_PLAYERS = words("sport-offices") | {"boss", "fans"}
_CONTESTS = words("heads-of-contests")
_AFTER_CONTESTS = words("nouns-after-contests")
_AFTER_LAWS = words("nouns-after-laws")
_DOSES = words("nouns-of-doses")
_CAST = words("cast-of-works")
_ACTING = words("words-of-acting")
_LONGEST_INITIALS = 6


def described_type(names: list[Phrase]) -> str | None:
    """The model guesses at a name that it has never seen, so the writer's own noun is surer."""
    found = next(filter(None, map(_type_by_noun, names[:SAMPLE])), None) or _type_by_use(names)
    if not found or known_name(names[0].name):
        return None
    is_certain = any(n.honorific or n.role or n.ticker or legal_form(n.name) for n in names)
    return None if is_certain else found


def is_called_a_work(names: list[Phrase]) -> bool:
    """ "The film Anna", "Anna star Ilse Marr", "best actress for Anna" """
    return any(_type_by_noun(name) == "Work" or _is_credited(name) for name in names[:SAMPLE])


def _is_credited(name: Phrase) -> bool:
    tree, head = name.tree, name.head
    if tree.after(name.last) in _CAST:
        return tree.tokens[name.last.i + 1].tag == "NN"
    if head.dep != "pobj":
        return False
    governor = head.head.head
    is_prize = name.preposition == "for" and tree.before(head.head) in _CAST
    return is_prize or (name.preposition == "in" and governor.lemma in _ACTING)


def _type_by_use(names: list[Phrase]) -> str | None:
    """By the name's last word and the words beside it: "on Tarn Hill", "doses of Zentra"."""
    first, names = names[0], names[:SAMPLE]
    last = first.last.lower
    if first.text.lower() in _NOTIONS:
        return "iMisc"
    if first.text.lower() in _CURRENCIES and all(name.first.i == 0 for name in names):
        return "iMisc"  # Only the sentence gives it its capital.
    if first.type == "Organization" and last in _SITES and first.first is not first.last:
        return (
            "Location" if any(name.preposition in ("on", "in", "near") for name in names) else None
        )
    if last in _CLUB_ENDINGS and first.first is not first.last:
        return "Organization" if any(map(_is_a_team, names)) else None
    if last in _CONTESTS:
        return "Event" if any(map(_is_contested, names)) else None
    if all(name.tree.after(name.last) in _AFTER_LAWS for name in names):
        is_one_word = first.first is first.last and first.text.istitle()
        return "Law" if first.type == "Organization" and is_one_word else None
    is_dosed = any(n.preposition == "of" and n.head.head.head.lower in _DOSES for n in names)
    return "Product" if is_dosed else None


def _is_a_team(name: Phrase) -> bool:
    """ "The Tarn City striker", "Tarn City have won" """
    is_plural = name.head.dep == "nsubj" and name.tree.after(name.last) in ("have", "are", "were")
    is_alone = not name.head.child("conj")
    return (is_plural and is_alone) or name.tree.after(name.last) in _PLAYERS


def _is_contested(name: Phrase) -> bool:
    is_won = name.head.dep == "dobj" and name.head.head.lemma == "win"
    return is_won or name.tree.after(name.last) in _AFTER_CONTESTS


def _type_by_noun(name: Phrase) -> str | None:
    if name.type == "Location" and _is_a_vessel(name):
        return "Product"
    tokens, head = name.tree.tokens, name.head
    start = name.first.i - (name.tree.before(name.first) in ('"', "'"))
    if start < 2 or head.dep in ("compound", "nmod", "poss", "amod"):
        return None
    noun = tokens[start - 1]
    if noun.text == "of" and tokens[start - 2].text in _TOWNS:
        return "Location"
    # "The company Anna Holt runs" is hers, though a band may well have a person's name.
    if name.first.lower in FIRST_NAMES and noun.text in ("firm", "company"):
        return None
    is_attached = head.head is noun if head.dep == "appos" else noun.head is head
    return _TYPE_OF_NOUN.get(noun.text) if is_attached and noun.tag == "NN" else None


def _is_a_vessel(name: Phrase) -> bool:
    """ "The Tarn Star drilling rig", though "a Grimsby trawler" is only from there."""
    following = name.tree.tokens[name.last.i + 1 : name.last.i + 3]
    noun = next((token for token in following if token.text in _VESSELS), None)
    if not noun or name.first is name.last or name.last.lower in _PLACE_WORDS:
        return False
    return noun is following[0] or following[0].head is noun


def gloss_of(name: Phrase) -> str | None:
    """The common words that an acronym stands for: "heat pump (HP)", "heat pump, or HP"."""
    tokens, end = name.tree.tokens, name.first.i - 1
    if end < 2 or tokens[end].text not in ("(", "or") or name.first is not name.last:
        return None
    letters = name.text.removesuffix("s")
    if not (letters.isupper() and letters.isalpha() and len(letters) <= _LONGEST_INITIALS):
        return None
    end -= tokens[end - 1].text == ","
    for start in range(end - 2, max(end - len(letters) - 3, -1), -1):
        if not (text := name.tree.words(tokens[start], tokens[end - 1])).islower():
            break
        if _spells(tokens[start:end], letters.lower()):
            return text
    return None


def _spells(tokens: list[Token], letters: str) -> bool:
    """Each word gives its initial, and one of them may give a second letter."""
    parts = [t.lower for t in tokens if t.text.isalpha() and t.lower not in _PARTICLES]
    initials = "".join(part[0] for part in parts)
    if len(parts) < 2 or tokens[0].lower != parts[0]:
        return False
    return initials == letters or any(
        initials[: n + 1] + inner + initials[n + 1 :] == letters
        for n, part in enumerate(parts)
        for inner in part[1:]
    )
