"""Move a name's edges: titles and marks out, and what belongs to it in."""

from extract.entities.name_span import (
    COMMON_FIRST_NAMES,
    HONORIFICS,
    LEGAL_FORMS,
    ORGANISATION_WORDS,
    ROLES,
    Name,
    ends_in_its_own_s,
    hang_under,
    is_placing,
)
from extract.entities.people import FIRST_NAMES
from extract.lexicon import words
from extract.lexicon.homes import state_named
from extract.tree import Token, Tree

_PARTIES = words("parties")
_PARTICLES = words("name-particles")
_LETTERS = words("letters-after-names")
_BEFORE_NAMES = words("words-before-names")
_BYLINES = words("bylines")
_NEVER_SURNAMES = words("never-surnames")
_OF_BODIES = ORGANISATION_WORDS | words("branch-words")
_GENERIC_HEADS = words("generic-heads")
_EDGE_TAGS = frozenset(
    {"POS", "DT", "CC", "IN", ",", ".", ":", "``", "''", "HYPH", "-LRB-", "-RRB-", "NFP"}
)
_AGES = (["the", "elder"], ["the", "younger"])
_GENERATIONS = frozenset({"junior", "senior", "jr", "jr.", "sr", "sr.", "jnr", "snr"})


def trim(tokens: list[Token], name: Name) -> bool:
    """Returns whether anything is left."""
    name.first += is_placing(tokens, name.first)
    while name.first < name.end and (_is_edge(tokens[name.first]) or _is_plain(tokens[name.first])):
        name.first += 1
    while name.first < name.end and (
        (_is_edge(tokens[name.end - 1]) and tokens[name.end - 1].text not in "#+")
        or _is_lower(tokens[name.end - 1])
    ):
        name.end -= 1
    return name.first < name.end


def _is_edge(token: Token) -> bool:
    if not token.text[0].isalnum():
        return not token.text[1:].isupper()  # ".NET"
    return token.tag in _EDGE_TAGS and not token.text.isupper()


def _is_lower(token: Token) -> bool:
    return token.text.islower() and token.lower.rstrip(".") not in LEGAL_FORMS


def _is_plain(token: Token) -> bool:
    if token.text[0].isdigit() and token.tag == "NNP":
        return False  # "3i Group"
    return token.text.islower() and token.lower not in ("al", "bin", "de", "van", "von", "el")


def mend_edges(tree: Tree, name: Name, taken: list[bool]) -> None:
    if name.end - name.first > 1:
        _drop_titles(tree, name)
        _drop_endings(tree, name)
    _take_in_adjective(tree, name, taken)
    age = tree.tokens[name.end : name.end + 2] if name.type == "Person" else []
    if [token.lower for token in age] in _AGES and age[1].dep != "amod":
        hang_under(tree.tokens[name.end - 1], age[::-1])
        name.end += 2
    elif name.end < len(tree.tokens) and not taken[name.end]:
        _take_in_ending(tree, name)
    if name.first and tree.tokens[name.first - 1].lower in _PARTIES:
        _hang_party(tree, name)


def _drop_titles(tree: Tree, name: Name) -> None:
    """ "Treasurer Ilse Marr" is Ilse Marr. "General Motors" and "Stephen King" stay whole."""
    lowers = name.lowers(tree)
    if lowers[0] in _PARTIES and lowers[1] not in LEGAL_FORMS:
        name.first += 1  # "Respondent Norvik Corp"
        return
    is_plural_title = lowers[0].endswith("s") and lowers[0][:-1] in ROLES
    is_person = name.type == "Person" or (len(lowers) > 2 and lowers[1] in COMMON_FIRST_NAMES)
    if is_person and (is_plural_title or lowers[0] in _BEFORE_NAMES):
        name.first += 1 + (lowers[1] == "-" and len(lowers) > 2)
        return
    if any(lowers[-1] in ends for ends in (LEGAL_FORMS, _OF_BODIES, _NEVER_SURNAMES)):
        return
    for n in range(len(lowers) - 2, -1, -1):
        if lowers[n] in HONORIFICS or (lowers[n] in ROLES and lowers[n] not in COMMON_FIRST_NAMES):
            rest = tree.tokens[name.first + n + 1 : name.end]
            if (
                not _PARTICLES.isdisjoint(lowers[:n])
                and name.type != "Person"
                and rest[0].lower not in COMMON_FIRST_NAMES
            ):
                return  # "Association of Chief Police Officers"
            if n == 0 and name.type != "Person" and _is_of_common_words(tree, name):
                return
            sure = name.type == "Person" or lowers[n] in HONORIFICS or lowers[n] != "general"
            if (
                sure
                and name.type not in ("Work", "Event")
                and all(t.text[0].isupper() or t.text in "-.," for t in rest)
            ):
                name.first, name.type = name.first + n + 1, "Person"
            return


def _is_of_common_words(tree: Tree, name: Name) -> bool:
    """ "Premier League" and "the Pilot Boat" have no title."""
    first, second, *_ = tokens = name.tokens(tree)
    if first.lower.rstrip(".") in HONORIFICS or second.lower in FIRST_NAMES:
        return False
    if name.type == "Organization" and tree.source[first.start - 1 : first.start] == "<":
        return True
    return tree.before(first) in ("the", "a") or any(t.lower in _GENERIC_HEADS for t in tokens)


def _drop_endings(tree: Tree, name: Name) -> None:
    """The honours of "Ilse Marr QC", and the desk of "Ilse Marr Business editor"."""
    if tree.tokens[name.end - 1].lower in ("majority", "minority"):
        name.end -= tree.after(tree.tokens[name.end - 1]) in ("leader", "whip")
    first, *rest = name.tokens(tree)
    if len(rest) == 1 and first.text.isupper() and rest[0].text.istitle():
        name.end -= rest[0].lower in _NEVER_SURNAMES - {"executive"}  # "BFA Director"
    if rest and rest[-1].lower in ("photo", "photos") and tree.after(rest[-1]) in ("/", ")"):
        name.end -= 1  # A picture's credit
    if name.type != "Person":
        return
    while name.end - name.first > 2 and _is_honour(last := tree.tokens[name.end - 1]):
        name.end -= 1
        if last.dep != "compound":
            _pass_place_on(last, tree.tokens[name.end - 1])
    last = tree.tokens[name.end - 1]
    if name.end - name.first > 2 and tree.after(last) in _BYLINES:
        name.end -= 1


def _is_honour(token: Token) -> bool:
    return token.text.isupper() and token.lower in _LETTERS and not token.head.text.isupper()


def _pass_place_on(ending: Token, word: Token) -> None:
    """If the ending heads the name, the word before it takes its place in the sentence."""
    if word.head is ending:
        word.attach(word if ending.head is ending else ending.head, ending.dep)
        for child in list(ending.children):
            child.attach(word, child.dep)
        ending.attach(word, "flat")


def _take_in_adjective(tree: Tree, name: Name, taken: list[bool]) -> None:
    """ "Electronic Arts" is not an electronic "Arts"; a nationality stays outside the name."""
    word = tree.tokens[name.first - 1]
    if (
        name.first
        and name.type != "Person"
        and not taken[word.i]
        and word.tag in ("JJ", "CD")
        and word.text.istitle()
    ):
        is_capital_by_choice = (word.i and tree.before(word) != '"') or word.lower.endswith(
            ("ic", "al")
        )
        if (
            is_capital_by_choice
            and name.first <= word.head.i < name.end
            and not word.lower.endswith(("an", "sh", "ese", "ch"))
        ):
            name.first -= 1


def _take_in_ending(tree: Tree, name: Name) -> None:
    """The stop of "Sr.", the bracket of "Article 12(3)", "junior", a number or a firm's "'s"."""
    last, following = tree.tokens[name.end - 1 : name.end + 1]
    beyond = tree.tokens[name.end + 1].tag if name.end + 1 < len(tree.tokens) else "."
    if following.text == ".":
        is_shortened = last.lower in _GENERATIONS or state_named(last.text)
        belongs = bool(is_shortened) and following.tag == "NNP"
    elif following.text == ")":
        belongs = name.text(tree).count("(") > name.text(tree).count(")")
    elif following.text == "'s":
        is_firm = following.tag == "POS" and name.type == "Organization"
        belongs = is_firm and (ends_in_its_own_s(tree, name) or _owns_nothing(tree, name))
    elif following.tag == "CD":  # "Boeing 737", but no year and no score
        is_model = following.dep == "nummod" and following.head is last and len(following.text) == 3
        belongs = is_model and following.text.isdigit() and name.type not in ("Person", "Location")
        name.type = "Product" if belongs and name.type == "Organization" else name.type
    else:
        is_generation = following.lower in _GENERATIONS and following.tag[0] == "N"
        belongs = is_generation and last.dep == "compound" and beyond[0] not in "NJ"
        name.type = "Person" if belongs and following.dep != "compound" else name.type
    if belongs:
        hang_under(last, [following])
        name.end += 1


def _owns_nothing(tree: Tree, name: Name) -> bool:
    """ "Marr's said" and "the baker Marr's," name a firm. "Higher than Marr's" leaves a noun out."""
    beyond = tree.tokens[name.end + 1 : name.end + 2]
    if any(token.tag in ("VBZ", "VBD", "MD") for token in beyond):
        return beyond[0].lemma not in ("be", "get")
    is_apposed = name.first > 0 and tree.tokens[name.first - 1].tag == "NN"
    is_pair = not {"&", "and"}.isdisjoint(name.lowers(tree))
    return (is_apposed or is_pair) and all(token.tag in (",", ".", "IN") for token in beyond)


def _hang_party(tree: Tree, name: Name) -> None:
    """In "sued respondent Norvik Corp", the party is a title, and no object of its own."""
    party = tree.tokens[name.first - 1]
    head = next((t for t in name.tokens(tree) if not name.first <= t.head.i < name.end), None)
    if (
        not head
        or head.dep in ("poss", "compound", "nmod")
        or name.first <= party.head.i < name.end
    ):
        return
    if head.head is party and not party.child("det", "poss"):
        _pass_place_on(party, head)
    elif party.children or head in party.ancestors():
        return
    elif party.dep in ("nsubj", "nsubjpass", "dobj", "pobj") and head.dep not in ("dobj", "nsubj"):
        head.attach(party.head, party.dep)
    party.attach(head, "compound")
    party.tag = "NN"
