"""Split the model's names that are two, and join those that are one."""

from collections import Counter
from collections.abc import Iterator

from extract.entities.acronyms import acronyms
from extract.entities.compound_names import PUBLIC_BODIES, is_field, is_one_body, takes_in_place
from extract.entities.name_span import (
    COMMON_FIRST_NAMES,
    LEGAL_FORMS,
    ORGANISATION_WORDS,
    TITLES,
    Name,
    ends_in_its_own_s,
    hang_under,
    is_capital_form,
    is_glued,
)
from extract.entities.people import FIRST_NAMES
from extract.lexicon import words
from extract.lexicon.known import demonyms, known_name
from extract.tree import Tree

_INSTITUTIONS = words("institutions")
_NAMED_BY_OF = _INSTITUTIONS | words("named-by-of")
_SURNAMES = words("common-surnames")
_MARKS_OF_ONE_BODY = LEGAL_FORMS | ORGANISATION_WORDS | {"of", "for"}
_AFTER_COMMA = frozenset({"inc", "ltd", "llc", "llp", "lp", "jr", "sr"})


def parts_of(tree: Tree, name: Name, seen: Counter[str]) -> Iterator[Name]:
    """Split "Norvik and Halden", "Dayton, Ohio" and "France's Pernod", but no firm's own name."""
    is_long_person = name.type == "Person" and name.end - name.first > 2
    if is_long_person and (cut := _end_of_stuck_words(tree, name, seen)):
        is_trailing = cut == name.end - 1
        yield Name(name.first, cut, "Person" if is_trailing else "iMisc")
        name = Name(cut, name.end, "Organization" if is_trailing else "Person")
    for token in tree.tokens[name.first + 1 : name.end - 1]:
        left, right = Name(name.first, token.i, name.type), Name(token.i + 1, name.end, name.type)
        if token.lower == "and":
            split = _are_two(tree, left, right, seen)
        elif (token.tag[0] == "V" and token.text.islower() and name.type != "Work") or (
            token.lower in ("for", "at", "with") and name.type == "Person"
        ):
            split = True
        elif token.text == "(":  # "BFA (Baltic Ferry Association)"
            split = left.text(tree).lower() in acronyms(right.text(tree))
        elif token.tag == "POS":
            is_firm = right.lowers(tree)[-1] in LEGAL_FORMS and right.end - right.first == 1
            split = not is_firm and bool(known_name(left.text(tree)) or seen[left.text(tree)])
        else:
            is_suffix = tree.after(token).replace(".", "") in _AFTER_COMMA
            split = token.text == "," and name.type in ("Location", "Person") and not is_suffix
        if split:
            yield left
            yield from parts_of(tree, right, seen)
            return
    yield name


def _end_of_stuck_words(tree: Tree, name: Name, seen: Counter[str]) -> int | None:
    """Where "Liberal Anna Marr", "12 Anna Marr" or "Anna Marr BFA" falls in two."""
    first, *_, last = tokens = name.tokens(tree)
    is_initials = last.text.isupper() and last.text.isalpha() and len(last.text) > 1
    if is_initials and seen[last.text] and not first.text.isupper():
        return last.i
    if known_name(last.text) and seen[Name(first.i, last.i, "").text(tree)] > seen[name.text(tree)]:
        return last.i  # "The Anna Marr Oslo concert"
    given = next((token for token in tokens[:-1] if token.lower in FIRST_NAMES), first)
    if given is first or given.lower not in COMMON_FIRST_NAMES:
        return None
    prefix = Name(first.i, given.i, "").text(tree)
    is_another = seen[prefix] or prefix.isdigit() or known_name(prefix) or prefix in demonyms()
    is_whole = seen[Name(given.i, name.end, "").text(tree)] and given is not last
    return given.i if is_another and (is_whole or not seen[given.text]) else None


def _are_two(tree: Tree, left: Name, right: Name, seen: Counter[str]) -> bool:
    whole = Name(left.first, right.end, left.type)
    text = whole.text(tree)
    if known_name(text) or len(text) == len("S and P") or is_one_body(tree, left, right, seen):
        return False
    lefts, rights = left.lowers(tree), right.lowers(tree)
    if lefts[-1] in LEGAL_FORMS and rights[0] not in LEGAL_FORMS:
        return True
    if left.type == "Person":
        return not _takes_singular(tree, whole)
    if all(len(half) > 1 and not _INSTITUTIONS.isdisjoint(half) for half in (lefts, rights)):
        return True
    if left.type in ("Work", "Law", "Event"):
        return False
    if not _MARKS_OF_ONE_BODY.isdisjoint(lefts + rights):
        return _is_beside_a_body(tree, left, right, seen)
    if _takes_singular(tree, whole):
        return False
    if seen[left.text(tree)] or seen[right.text(tree)]:
        return True
    following = tree.tokens[right.end : right.end + 1]
    singular = any(t.tag in ("VBZ", "POS", "NN") or t.lower in ("was", "said") for t in following)
    return not singular and seen[text] < 2


def _is_beside_a_body(tree: Tree, left: Name, right: Name, seen: Counter[str]) -> bool:
    """ "Tarnbank and Finance Ministry" are two, and the "Food and Drink Federation" is one."""
    lefts, rights = left.lowers(tree), right.lowers(tree)
    lefts = lefts[lefts[0] == "the" :]
    if not lefts or len(rights) < 2 or "of" in lefts or "for" in lefts:
        return False
    if _takes_singular(tree, Name(left.first, right.end, left.type)):
        return False
    if rights[0] == "the" or (len(lefts) > 1 and lefts[-1] == rights[-1]):
        return True
    if rights[-1] not in PUBLIC_BODIES or len(lefts) > 1 or is_field(lefts[0]):
        return False
    word = tree.tokens[left.end - 1]
    following = tree.tokens[right.end : right.end + 1]
    is_plural = any(token.tag in ("NNS", "VBP") or token.lower == "were" for token in following)
    is_body = word.lower in PUBLIC_BODIES or word.text.isupper() or bool(known_name(word.text))
    return is_plural or is_body or seen[word.text] > 0


def _takes_singular(tree: Tree, name: Name) -> bool:
    """As in "Marr and Holt has" or "Marr and Holt said it"."""
    following = tree.tokens[name.end : name.end + 3]
    is_subject = any(token.dep in ("nsubj", "nsubjpass") for token in name.tokens(tree))
    if not following or not is_subject:
        return False
    if following[0].lower == "said":
        return tree.after(following[0]) == "its" or (
            tree.after(following[0]) == "it" and following[-1].lemma != "be"
        )
    return following[0].tag == "VBZ" or following[0].lower == "was"


def joined(tree: Tree, names: list[Name], seen: Counter[str]) -> list[Name]:
    found: list[Name] = []
    for name in names:
        if found and _continues(tree, found[-1], name, seen):
            last = found[-1]
            link = tree.tokens[last.end].lower
            last.end = name.end
            if link in ("and", "&") and last.type in ("Person", "iMisc", "Location", "Group"):
                last.type = "Organization"
            elif name.type != "iMisc" and link not in ("of", "and", "&", "at", ","):
                last.type = name.type
        elif found and _is_quoted_part(tree, found[-1], name):
            hang_under(tree.tokens[found[-1].first], tree.tokens[name.first - 1 : name.end + 1])
            found[-1].end = name.end + 1
        else:
            found.append(name)
    return found


def _is_quoted_part(tree: Tree, left: Name, right: Name) -> bool:
    """The branch in 'Marr & Sons "North" bought', where no verb or comma comes between."""
    if left.type != "Organization" or left.end + 1 != right.first or right.end >= len(tree.tokens):
        return False
    opening, closing = tree.tokens[left.end], tree.tokens[right.end]
    if not opening.text == closing.text == '"' or not is_glued(tree, right.first):
        return False
    is_apposed = any(token.dep == "appos" for token in right.tokens(tree))
    return is_apposed and right.end - right.first <= 2 and is_glued(tree, right.end)


def _continues(tree: Tree, left: Name, right: Name, seen: Counter[str]) -> bool:
    tokens = tree.tokens
    between = [token.lower for token in tokens[left.end : right.first]]
    if len(between) > 1 and between != ["of", "the"]:
        return False
    lefts, rights = left.lowers(tree), right.lowers(tree)
    if not between and len(rights) == 1 and is_capital_form(*tokens[left.end - 1 : right.end]):
        return True
    if lefts[-1] in LEGAL_FORMS and rights[0] not in LEGAL_FORMS:
        return False
    if len(between) == 1 and takes_in_place(tree, left, right):
        return True
    if between == ["upon"]:
        return right.type == "Location"
    if between in (["and"], ["&"]):
        return _are_partners(tree, left, right, seen)
    if between == [","]:
        return len(rights) == 1 and rights[0] in _AFTER_COMMA
    if between == ["'s"]:  # "Scott's Hospitality Inc"
        return rights[-1] in LEGAL_FORMS and ORGANISATION_WORDS.issuperset(rights[:-1])
    if between[:1] == ["of"]:
        is_office = (
            lefts[-1] in ("president", "secretary") and len(lefts) > 1 and right.type == "Location"
        )
        is_named_by_place = len(between) == 1 and _is_named_by_place(left, lefts, right)
        return lefts[-1] in _NAMED_BY_OF or is_office or is_named_by_place
    if between in (["-"], ["/"]):
        is_tight = is_glued(tree, left.end) and is_glued(tree, right.first)
        if between == ["/"]:
            return is_tight and f"{lefts[-1]}/{rights[0]}" in LEGAL_FORMS
        return is_tight and not (left.type == right.type == "Location")
    if between or TITLES.intersection(rights) or lefts[-1] in TITLES:
        return False
    if rights[-1] in LEGAL_FORMS:
        return True
    if right.type == "Person" and len(rights) > 1:
        return False
    compound = tokens[left.end - 1].dep == "compound"
    return compound and ("iMisc" in (left.type, right.type) or left.type == right.type == "Person")


def _is_named_by_place(person: Name, lowers: list[str], place: Name) -> bool:
    """ "Caroline of Visby" and "Louis IX of Visby" have no surname."""
    own = [word for word in lowers if word not in TITLES]
    if person.type != "Person" or place.type != "Location" or not own or own[0] not in FIRST_NAMES:
        return False
    if len(own) == 2:
        return not own[1].strip("ivx")
    return len(own) == 1 and own[0] not in _SURNAMES


def _are_partners(tree: Tree, left: Name, right: Name, seen: Counter[str]) -> bool:
    lefts, rights = left.lowers(tree), right.lowers(tree)
    first, second = tree.tokens[left.end - 1].text, tree.tokens[right.first].text
    if is_one_body(tree, left, right, seen):
        return True
    if all(word in ORGANISATION_WORDS or word in LEGAL_FORMS for word in rights):
        return not _is_beside_a_body(tree, left, right, seen)
    if len(first) == len(second) == len(lefts) == 1:
        return True
    if "Location" in (left.type, right.type):
        return False
    if tree.tokens[left.end].text == "&":
        return True
    if len(lefts) > 1 or len(rights) > 1 + (rights[-1] in LEGAL_FORMS):
        return False
    if ends_in_its_own_s(tree, Name(left.first, right.end, "")):
        return seen[f"{first} ..."] == seen[f"{first} and {second} ..."]
    # "Jones and Vining Inc" is one firm if Jones never stands without Vining.
    is_fixed = 1 < seen[f"{first} and {second} ..."] == seen[f"{first} ..."]
    is_subject = tree.tokens[left.first].dep in ("nsubj", "nsubjpass")
    return is_fixed or (is_subject and _takes_singular(tree, Name(left.first, right.end, "")))
