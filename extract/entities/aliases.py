"""Join the names that a text states to be one thing's: "née", "formerly", "known as"."""

from collections.abc import Iterator
from typing import NamedTuple

from extract.annotations import SURE_REFERENCE
from extract.entities.acronyms import stands_for
from extract.entities.short import is_set_against, place_of, sample_of
from extract.keys import name_key
from extract.lexicon import words
from extract.lexicon.known import known_name
from extract.tree import NOUN_TAGS, Phrase, Referent, Token

_OF_BIRTH = words("cues-of-birth-names")
_OF_OTHER_NAMES = words("cues-of-other-names")
_OF_NEW_NAMES = words("cues-of-new-names")
# These may as well bring in an office, an employer or a description.
_WEAK = words("weak-cues-of-names")
_OF_PAST_NAMES = words("cues-of-past-names")
_PAST = words("words-of-the-past")
_CUES = _OF_PAST_NAMES | _OF_BIRTH | _OF_OTHER_NAMES | _OF_NEW_NAMES | _WEAK
_LAST_WORDS = frozenset(cue.rpartition(" ")[2] for cue in _CUES) | {"(", ",", ".", "a"}
_LONGEST_CUE = 6
_QUOTES = frozenset({'"', "'", "``", "`", "''"})
_BEFORE_NAMES = words("honorifics") | {"the", "dj"}
_ASIDES = words("words-around-cues")
_USUALLY = words("adverbs-of-usual-names")
_PLACES = words("place-nouns") - {"capital", "port"}
_ROLES = words("roles")
_SUBJECTS = ("nsubj", "nsubjpass")


class _Cue(NamedTuple):
    words: str
    tokens: list[Token]


def join_aliases(phrases: list[Phrase]) -> None:
    """This follows coreference, so that "She was born Karin Esk" counts."""
    leaders: dict[Referent, Referent] = {}
    for name in phrases:
        if name.form == "name" and (pair := _stated_pair(name)) and _is_plausible(pair, phrases):
            main, other = (_leader(phrase.referent, leaders) for phrase in pair)
            if main is not other:
                leaders[other] = main
                _absorb(main, other)
            main.stated += (pair[1].name, pair[1].text) if pair[1].form == "name" else ()
    for phrase in phrases if leaders else ():
        if phrase.referent in leaders:
            phrase.referent = _leader(phrase.referent, leaders)


def _is_plausible(pair: tuple[Phrase, Phrase], phrases: list[Phrase]) -> bool:
    """ "The company changed its name" is said of the document's main firm, or of one just named."""
    earlier, later = sorted(pair, key=place_of)
    if _have_dealt(earlier, later):
        return False
    if later.tree.number - earlier.tree.number <= 1 or not earlier.referent:
        return True
    rivals = (p.referent for p in phrases if p.form == "name" and p.type == earlier.type)
    return all(len(r.phrases) <= len(earlier.referent.phrases) for r in rivals if r)


def _have_dealt(earlier: Phrase, later: Phrase) -> bool:
    """A buyer may take the name of the firm that it has bought."""
    one, other = earlier.referent, later.referent
    if not one or not other or one is other:
        return False
    return any(p.tree is not later.tree and is_set_against(p, one) for p in sample_of(other))


def _leader(referent: Referent | None, leaders: dict[Referent, Referent]) -> Referent:
    assert referent
    while referent in leaders:
        referent = leaders[referent]
    return referent


def _absorb(main: Referent, other: Referent) -> None:
    if main.scope == "local" and other.scope == "name":  # "Mr Holt, born Karl Esk"
        main.key, other.key = other.key, main.key
        main.label, other.label, main.scope = other.label, main.label, "name"
    if (other.type == "Person" and other.gender) or main.type == "iMisc":
        main.type = other.type
    main.phrases += other.phrases
    main.stated += [*other.stated, *([other.label] if other.scope == "name" else [])]


def _stated_pair(name: Phrase) -> tuple[Phrase, Phrase] | None:
    """The main name and the other one, if `name` is brought in as another name of something."""
    tokens, end = name.tree.tokens, name.first.i
    while end and (tokens[end - 1].text in _QUOTES or tokens[end - 1].lower in _BEFORE_NAMES):
        end -= 1
    if not end or tokens[end - 1].lower not in _LAST_WORDS or _modifies_a_noun(name):
        return None
    if pair := _acronym_pair(name, end):
        return pair
    cue = _cue_before(name, end)
    bearer = cue and _bearer(cue, name)
    if not cue or not bearer or not bearer.referent or not _are_of_a_kind(bearer, name, cue):
        return None
    return (name, bearer) if _gives_main_name(cue) else (bearer, name)


def _modifies_a_noun(name: Phrase) -> bool:
    following = name.tree.tokens[name.last.i + 1 : name.last.i + 2]
    nouns = (token for token in following if token.tag in NOUN_TAGS or token.tag == "POS")
    return any(noun.dep != "ROOT" and noun.text != "." for noun in nouns)


def _name_ending_at(name: Phrase, end: int) -> Phrase | None:
    """The name whose last word is just before the token `end`."""
    last = name.tree.tokens[end - 1]
    phrase = (last.head if last.dep == "flat" else last).phrase
    return phrase if end and phrase and phrase.form == "name" else None


def _acronym_pair(name: Phrase, end: int) -> tuple[Phrase, Phrase] | None:
    """ "BFA (Baltic Ferry Association)" and "the Baltic Ferry Association, or BFA,"."""
    tokens = name.tree.tokens
    start = end - 1 - (tokens[end - 1].lower == "or")
    other = _name_ending_at(name, start) if tokens[start].text in ("(", ",") else None
    if not other or name.tree.after(name.last) not in (",", ")", ".", "", '"'):
        return None
    long, short = (other, name) if name.first is name.last else (name, other)
    if short.first is not short.last or long.first is long.last or not stands_for(short.text, long):
        return None
    # After a bare comma, only the very initials are no list.
    is_listed = tokens[end - 1].text == "," and short.referent is not long.referent
    return None if is_listed else (long, short)


def _cue_before(name: Phrase, end: int) -> _Cue | None:
    tokens = name.tree.tokens
    for start in range(max(end - _LONGEST_CUE, 0), end):
        text = name.tree.words(tokens[start], tokens[end - 1]).lower()
        if text in _CUES:
            if start and name.tree.reading[tokens[start].start - 1] == "-":
                return None  # "Oslo-born Ilse Marr"
            while start and tokens[start - 1].lower in _ASIDES:
                start -= 1
            return _Cue(text, tokens[start:end])
    return None


def _bearer(cue: _Cue, name: Phrase) -> Phrase | None:
    """The name before the cue, or the subject of the cue's verb."""
    start = cue.tokens[0].i
    verb = next((token for token in cue.tokens if token.lemma in ("change", "be")), None)
    verb = next((t for t in cue.tokens if t.tag[0] == "V" and not t.dep.startswith("aux")), verb)
    if verb and any(map(_is_doubted, _verbs_above(verb))):
        return None
    opener = start - (name.tree.before(cue.tokens[0]) in (",", "(", "-", "--", "—"))
    beside = _name_ending_at(name, opener)
    is_aside = opener < start or not verb or verb.dep in ("acl", "relcl")
    # The brackets of life dates are no tokens: "Marr (born 1950 in Oslo), known as Illy".
    if is_aside and beside and ")" not in name.tree.source[beside.last.end : cue.tokens[0].start]:
        return _outermost(beside, cue, name)
    return _subject_of(verb) if verb and cue.words not in _WEAK else None


def _verbs_above(verb: Token) -> Iterator[Token]:
    yield verb
    if verb.dep == "xcomp":
        yield verb.head


def _is_doubted(verb: Token) -> bool:
    return bool(verb.child("neg")) or verb.has_word(("if", "whether", "may", "might", "could"))


def _outermost(beside: Phrase, cue: _Cue, name: Phrase) -> Phrase | None:
    """In "a drug made by Norvik, known as Zentra", Zentra need not be Norvik."""
    head = beside.head
    governor = head.head.head if head.dep == "pobj" else None
    if not governor or (governor.tag[0] == "V" and governor.dep not in ("acl", "relcl")):
        return beside
    outer = governor.phrase
    if outer and outer.form == "name" and outer.type == name.type != beside.type:
        return outer  # "Ilse Marr of Visby, née Holt"
    shares_word = not set(name_key(name.text).split()).isdisjoint(name_key(beside.text).split())
    is_same = shares_word or governor.lemma in _PLACES or stands_for(name.text, beside)
    is_of_firm = beside.type == name.type == "Organization" and (
        cue.words.startswith("formerly") or governor.lemma in _ROLES
    )
    return beside if is_same or is_of_firm or cue.words in _OF_BIRTH else None


def _subject_of(verb: Token) -> Phrase | None:
    if verb.dep in ("acl", "relcl"):
        subject: Token | None = verb.head
    elif verb.lemma != "change" and verb.child("nsubj") and verb.child("dobj", "oprd"):
        subject = verb.child("dobj") if verb.child("oprd") else None  # "They renamed Tarn Norvik"
    else:
        subject = verb.child(*_SUBJECTS)
        while not subject and verb.dep in ("advcl", "conj", "xcomp"):
            verb = verb.head
            subject = verb.child(*_SUBJECTS)
    phrase = subject.phrase if subject and not subject.child("conj") else None
    if phrase and phrase.head.lower == "name":
        phrase = phrase.of  # "Her real name is"
    if phrase and phrase.form != "name":
        return phrase.antecedent if phrase.reference_chance >= SURE_REFERENCE else None
    return phrase


def _are_of_a_kind(bearer: Phrase, name: Phrase, cue: _Cue) -> bool:
    assert bearer.referent and name.referent
    if bearer.form != "name" or name.type == "Group" or name.head.dep == "amod":
        return False
    known = known_name(bearer.name), known_name(name.name)
    if all(known):
        return False  # "Paris of the East" is figurative, and the table knows the true aliases.
    types = {bearer.referent.type, name.referent.type} - {"iMisc"}
    if cue.words in _OF_BIRTH:
        return name.type == "Person" and " " in name.name and not known[1]
    if known[1] and bearer.referent.type != "Location" and not stands_for(name.text, bearer):
        return False
    if name.tree.after(name.last) == "of" or name.last.lower in _ROLES:
        return False
    if cue.words in _OF_PAST_NAMES:
        return cue.tokens[-1].has_word(_PAST)
    if cue.words not in _WEAK:
        return True
    is_closed = name.tree.after(name.last) in (",", ")", ".", "", ";")
    # The model's type for a lone word that it has never seen is a guess.
    is_guessed = " " not in bearer.referent.key and not bearer.honorific and not any(known)
    if not is_closed or (len(types) > 1 and not is_guessed) or name.head.child("conj"):
        return False
    return cue.words != "or" and (types != {"Person"} or " " in name.name or bool(name.honorific))


def _gives_main_name(cue: _Cue) -> bool:
    """The new name leads once it is in use, and so does the one that all know."""
    lowers = {token.lower for token in cue.tokens}
    if cue.words in _OF_NEW_NAMES or "now" in lowers:
        is_done = any(token.tag in ("VBD", "VBN") for token in cue.tokens) or "now" in lowers
        return is_done and lowers.isdisjoint(("be", "being"))
    return not lowers.isdisjoint(_USUALLY)
