"""Names with numbers or symbols, found before their parts are taken for dates and amounts."""

from extract.entities.dates import is_calendar_word
from extract.entities.name_span import ORGANISATION_WORDS, Name, hang_under, is_glued
from extract.lexicon import words
from extract.tree import NOUN_TAGS, Token, Tree

_LAWS = words("numbered-laws")
_NUMBERED = _LAWS | words("numbered-things")
_TRIGGERS = _NUMBERED | {"#", "%", "c++"}
_NUMBER_SIGNS = frozenset({"no", "no.", "nr", "nr.", "number", "#"})
_LONGEST_CODE = 9


def coded_names(tree: Tree) -> list[Name]:
    """ "Invoice 2023-052", "C#" and "the 50% Club"."""
    found: list[Name] = []
    for token in [t for t in tree.tokens if t.lower in _TRIGGERS or t.tag == "CD"]:
        read = _READERS.get(token.text) or (_with_code if token.tag == "CD" else _numbered)
        if (name := read(tree, token)) and (not found or found[-1].end <= name.first):
            found.append(name)
    return found


def _sharp(tree: Tree, sign: Token) -> Name | None:
    letter = tree.tokens[sign.i - 1]
    if not is_glued(tree, sign.i) or len(letter.text) > 1 or not letter.text.isupper():
        return None
    if is_glued(tree, sign.i + 1) and tree.after(sign)[0].isalnum():
        return None
    letter.tag = sign.tag = "NNP"
    hang_under(letter, [sign])
    return Name(letter.i, sign.i + 1, "Product")


def _whole(_: Tree, token: Token) -> Name:
    token.tag = "NNP"
    return Name(token.i, token.i + 1, "Product")


def _percentage(tree: Tree, sign: Token) -> Name | None:
    if sign.i < 2 or sign.i + 1 == len(tree.tokens) or tree.tokens[sign.i - 2].lower != "the":
        return None
    head = tree.tokens[sign.i + 1]
    if not head.text.istitle() or head.lower not in ORGANISATION_WORDS or head.dep == "compound":
        return None
    head.tag = "NNP"
    return Name(sign.i - 1, head.i + 1, "Organization")


def _with_code(tree: Tree, number: Token) -> Name | None:
    """Any noun with a capital, before what is no plain number: "Memo 44-B". Also "RFC 2616"."""
    noun = tree.tokens[number.i - 1]
    if not number.i or not noun.text[0].isupper() or not noun.text.isalpha():
        return None
    if is_calendar_word(noun.lower) or any(first <= noun.i < end for first, end, _ in tree.names):
        return None
    code = _code_at(tree, number.i)
    text = "".join(token.text for token in code)
    if text.isdigit():
        is_standard = noun.text.isupper() and len(text) > 2 and text[:2] not in ("19", "20")
        is_code = (is_standard and number.head is noun) or noun.text == "Number"
    else:
        is_code = ("-" in text or "/" in text) and not _is_span(code)
    return _numbered(tree, noun) if is_code else None


def _numbered(tree: Tree, noun: Token) -> Name | None:
    start = _start_of_code(tree, noun)
    code = _code_at(tree, start) if noun.tag in NOUN_TAGS else []
    if not code:
        return None
    is_announced = start > noun.i + 1
    is_plain_number = len(code) == 1 and code[0].text.replace(",", "").replace(".", "").isdigit()
    if not is_announced and (_counts(tree, code[-1]) or (is_plain_number and noun.text.islower())):
        return None
    if noun.text.islower() and not is_announced and _is_span(code):
        return None
    ends = (tree.tokens[end - 1] for first, end, _ in tree.names if first <= noun.i)
    if any(last.i > code[-1].i and last.text.istitle() for last in ends):
        return None  # "Route 66 Diners"
    hang_under(noun, tree.tokens[noun.i + 1 : code[-1].i + 1])
    noun.tag = "NNP"
    kind = "Law" if noun.lower in _LAWS else "iMisc"
    return Name(_start_of_name(tree, noun), code[-1].i + 1, kind)


def _start_of_code(tree: Tree, noun: Token) -> int:
    """After the "(EU) No." of "Regulation (EU) No. 604/2013"."""
    n = noun.i + 1
    bracket = [token.text for token in tree.tokens[n : n + 3]]
    if bracket[::2] == ["(", ")"] and bracket[1].isupper():
        n += 3
    if n < len(tree.tokens) and tree.tokens[n].lower in _NUMBER_SIGNS:
        n += 1 + (tree.after(tree.tokens[n]) == ".")
    return n


def _code_at(tree: Tree, start: int) -> list[Token]:
    """The tokens up to the next space, if they have a digit and no word."""
    end = start + 1
    while is_glued(tree, end) and end - start < _LONGEST_CODE:
        end += 1
    code = tree.tokens[start:end]
    while code and (not code[-1].text[0].isalnum() or code[-1].tag == "POS"):
        code.pop()
    text = "".join(token.text for token in code)
    is_code = any(map(str.isdigit, text)) and text[0].isalnum() and text == text.upper()
    return code if is_code else []


def _counts(tree: Tree, last: Token) -> bool:
    """In "an order 500 ships strong" and "the Contract 5% share", the number is an amount."""
    following = tree.tokens[last.i + 1 : last.i + 2]
    return any(
        token.tag == "CD" or token.text == "%" or (last.dep == "nummod" and last.head is token)
        for token in following
    )


def _is_span(code: list[Token]) -> bool:
    """ "The contract 2004-2008" gives years, and "won the case 5-4" a score."""
    numbers = "".join(token.text for token in code).replace("/", "-").split("-")
    if len(numbers) != 2 or not all(number.isdecimal() for number in numbers):
        return False
    first, last = numbers
    if len(first) == 4 and len(last) == 2:
        return int(last) == (int(first) + 1) % 100
    return len(first) == len(last) == 4 or max(len(first), len(last)) < 4


def _start_of_name(tree: Tree, noun: Token) -> int:
    """ "Purchase Order 77" begins at "Purchase", but "Norvik Flight 77" is a flight of Norvik."""
    for first, end, _ in tree.names:
        if first <= noun.i < end:
            return first + (tree.tokens[first].tag == "DT")
        if end == noun.i:
            return noun.i
    word = tree.tokens[noun.i - 1]
    is_part = noun.i and word.dep == "compound" and word.text.istitle() and noun.text.istitle()
    return word.i if is_part else noun.i


_READERS = {"#": _sharp, "%": _percentage, "C++": _whole}
