"""Group a document's names into entities, each under its fullest name."""

import sys
from collections import defaultdict

from extract.entities.acronyms import bracketed_form
from extract.entities.conduct import shown_type
from extract.entities.descriptions import described_type, gloss_of, is_called_a_work
from extract.entities.families import claim_to_name, prominence
from extract.entities.labels import label_among, with_rank
from extract.entities.namesakes import Bearer, bearers_of, titled
from extract.entities.opposition import is_someones_relative, relation_noun
from extract.entities.people import FIRST_NAMES, SEX_OF_NAME, sex_among, titled_sex
from extract.entities.short import GENERIC, Short, is_set_against, place_of, type_of
from extract.entities.short_names import handles, handles_sought, is_defined_as, is_short_for
from extract.entities.short_people import has_surname, may_be_person
from extract.keys import legal_form, name_key, name_words, spelled_out_key, whole_key
from extract.lexicon import words
from extract.lexicon.known import known_name
from extract.tree import Phrase, Referent

_COMMON_NAMES = words("male-names", "female-names", "common-surnames")
_NAMES_OF_BODIES = words("public-bodies", "generic-heads")
_ROYAL_RANKS = words("royal-ranks")
_SINGULARS = dict(pair.split() for pair in words("misread-plurals"))
# In sentences: how far back a common first name reaches, where several people have it.
_REACH = 20
# A name is compared with this many fuller ones at most, which keeps a long book linear.
_MOST_RIVALS = 50
# Before every sentence, also those of earlier sections, whose numbers are negative.
_NEVER = (-sys.maxsize, 0)


def identify(phrases: list[Phrase]) -> None:
    """Give every name and term its referent."""
    terms: dict[str, Referent] = {}
    for phrase in phrases:
        if phrase.form == "noun":
            _identify_term(phrase, terms)
    groups = _by_key([phrase for phrase in phrases if phrase.form == "name"])
    fuller: dict[str, list[Referent]] = defaultdict(list)
    named: dict[str, tuple[Referent, Bearer]] = {}
    for key in sorted(groups, key=lambda key: _fullest_first(key, groups[key])):
        rivals = dict.fromkeys(r for word in sorted(handles_sought(key)) for r in fuller[word])
        left = _give_to_fuller(key, groups, list(rivals)) if rivals else groups[key]
        for bearer in _bearers(key, left, list(rivals)) if left else ():
            new = Referent(bearer.key, "", type_of(bearer.phrases), "name")
            own, _ = named.setdefault(bearer.key, (new, bearer))
            for phrase in bearer.phrases:
                _give(phrase, own)
            for handle in handles(own):
                if len(fuller[handle]) < _MOST_RIVALS:
                    fuller[handle].append(own)
    for referent, bearer in named.values():
        _settle(referent, bearer)


def _identify_term(phrase: Phrase, terms: dict[str, Referent]) -> None:
    head, text = phrase.head, phrase.text
    label = text if text.islower() else " ".join(map(_as_in_a_term, text.split(" ")))
    stem = label[: len(label) - len(head.text)] + _SINGULARS.get(head.lower, head.lemma)
    key = " ".join(name_words(stem)) or label
    if key not in terms:
        terms[key] = Referent(key, label, "iMisc", "term")
    elif label.lower() == stem.lower():
        terms[key].label = label  # The singular
    phrase.referent = terms[key]


def _as_in_a_term(word: str) -> str:
    """A first capital may be the sentence's, but those of "ID" and "iPod" are the word's own."""
    return word if any(map(str.isupper, word[1:])) and not word.istitle() else word.lower()


def _by_key(names: list[Phrase]) -> dict[str, list[Phrase]]:
    """ "Juergen" goes with "Jürgen" if the document has both, and a nickname with its bearer."""
    spellings = [phrase.name for phrase in names]
    plainer = {spelled_out_key(name): name_key(name) for name in spellings if not name.isascii()}
    for phrase in names:
        if phrase.other_name:
            for form in (phrase.other_name, phrase.other_name.rpartition(" ")[0]):
                plainer[name_key(form)] = name_key(phrase.name)
    groups: dict[str, list[Phrase]] = defaultdict(list)
    for phrase, spelling in zip(names, spellings, strict=True):
        key = name_key(spelling)
        if legal_form(spelling) and (key in _NAMES_OF_BODIES or _is_place(key)):
            key = whole_key(spelling)  # "Texas Corp" is not Texas.
        groups[plainer.get(key, key)].append(phrase)
    return groups


def _is_place(key: str) -> bool:
    return any(known.type == "Location" for known in known_name(key))


def _fullest_first(key: str, group: list[Phrase]) -> tuple[bool, int, bool, int, int, str]:
    """Of "Ken Marr" and "Kenneth Marr", the one that is used more leads."""
    parts = key.split()
    is_initials = len(parts[0]) == len(parts[-1]) == 1
    return is_initials, -len(parts), len(parts[0]) == 1, -_uses(parts, group), -len(key), key


def _uses(parts: list[str], group: list[Phrase]) -> int:
    return len(group) if len(parts) > 1 and group[0].type == "Person" else 0


def _give_to_fuller(
    key: str, groups: dict[str, list[Phrase]], rivals: list[Referent]
) -> list[Phrase]:
    """Returns the mentions that are short for none of the rivals."""
    short = Short(key.split(), groups[key], type_of(groups[key]), groups)
    options = [rival for rival in rivals if is_short_for(short, rival)]
    options = [option for option in options if is_defined_as(short, option)] or options
    if options and is_called_a_work(short.phrases):
        # The film "Anna" is not Anna Holt, though it is about her.
        options = [o for o in options if o.type != "Person" or has_surname(o, key)]
    left = []
    for phrase in short.phrases:
        fitting = [option for option in options if _may_mean(phrase, short, option)]
        if len(fitting) > 2 and key in _COMMON_NAMES:
            fitting = [option for option in fitting if _is_in_reach(phrase, option)]
        if fitting:
            _give(phrase, _nearest(phrase, fitting))
        else:
            left.append(phrase)
    return left


def _may_mean(phrase: Phrase, short: Short, full: Referent) -> bool:
    if phrase.region:
        return False
    if full.type != "Person":
        return True
    if phrase.honorific and _is_of_other_sex([phrase], full):
        return False
    if short.parts[1:] and is_someones_relative(phrase) and not relation_noun(full.phrases[0]):
        return False
    return may_be_person(phrase, short, full) and not is_set_against(phrase, full)


def _is_in_reach(phrase: Phrase, full: Referent) -> bool:
    here = phrase.tree.number
    return any(abs(here - other.tree.number) <= _REACH for other in full.phrases[-_MOST_RIVALS:])


def _is_of_other_sex(phrases: list[Phrase], full: Referent) -> bool:
    sex = next((titled_sex(phrase) for phrase in phrases if phrase.honorific), None)
    return sex is not None and sex_among(full.phrases[:_MOST_RIVALS]) not in (None, sex)


def _bearers(key: str, phrases: list[Phrase], rivals: list[Referent]) -> list[Bearer]:
    """Beside Anna Rell, "Mr Rell" keeps his title, lest he be taken for her."""
    bearers = bearers_of(key, phrases)
    kin = (rival for rival in rivals if rival.type == "Person" and has_surname(rival, key))
    if len(bearers) == 1 and any(_is_of_other_sex(phrases, relative) for relative in kin):
        return [titled(key, phrases)]
    return bearers


def _give(phrase: Phrase, referent: Referent) -> None:
    phrase.referent = referent
    referent.phrases.append(phrase)
    if not referent.gender:
        by_name = SEX_OF_NAME.get(phrase.first.lower) if phrase.type == "Person" else None
        referent.gender = titled_sex(phrase) or by_name


def _nearest(phrase: Phrase, options: list[Referent]) -> Referent:
    """Of the fuller names that fit: the last one mentioned, other things being equal."""
    if len(options) == 1:
        return options[0]
    here, key = place_of(phrase), name_key(phrase.name)
    is_a_firm = bool(phrase.ticker) or (phrase.type == "Organization" and not phrase.honorific)

    def fit(referent: Referent) -> tuple[bool | tuple[int, ...], ...]:
        others = referent.phrases[-_MOST_RIVALS:]
        places = (place for place in map(place_of, others) if place < here)
        is_surname = referent.type == "Person" and has_surname(referent, key)
        is_near = is_surname and _is_in_reach(phrase, referent)
        return (
            is_a_firm and referent.type == "Organization",
            is_surname,
            claim_to_name(phrase, referent),
            prominence(phrase, referent) if is_near else (),
            max(places, default=_NEVER),
        )

    return max(options, key=fit)


def _settle(referent: Referent, bearer: Bearer) -> None:
    phrases = referent.phrases
    phrases.sort(key=place_of)
    if referent.type != "Person" or type_of(phrases) != "Location":  # "Sydney" for Sydney Varlo
        referent.type = type_of(phrases)
    own = [phrase for phrase in bearer.phrases if name_key(phrase.name) == bearer.key]
    referent.label = bearer.label or label_among(own or bearer.phrases)
    if legal_form(referent.label) and not any(p.honorific or p.role for p in bearer.phrases):
        referent.type = "Organization"
    if referent.type == "Person" and " " not in referent.label:
        referent.label = with_rank(referent.label, phrases)
        if referent.label.partition(" ")[0].lower() in _ROYAL_RANKS and referent.key in FIRST_NAMES:
            referent.key = name_key(referent.label)
    described = described_type(own or bearer.phrases)
    if not described and not legal_form(referent.label):
        described = shown_type((own or bearer.phrases)[0], phrases, referent.type)
    referent.type = described or referent.type
    for phrase in bearer.phrases:
        referent.stated += filter(None, (bracketed_form(phrase), phrase.other_name))
        if gloss := gloss_of(phrase):
            referent.type = "iMisc"
            referent.stated.append(gloss)
    if bearer.is_local or _names_nothing_elsewhere(referent):
        referent.scope = "local"


def _names_nothing_elsewhere(referent: Referent) -> bool:
    """ "Mr Smith" and "the Exchange" do not; "President Reagan" and "the Treasury" do."""
    key, phrases = referent.key, referent.phrases
    if " " in key:
        return False
    if referent.type != "Person":
        return key in GENERIC and key not in _NAMES_OF_BODIES and not referent.label.isupper()
    polite = any(phrase.honorific for phrase in phrases) and not any(p.role for p in phrases)
    return polite or (key in _COMMON_NAMES and not known_name(referent.label))
