"""Money, percentages and counts, as phrases with their values."""

from extract.annotations import Amount
from extract.entities.figures import Figure, rate_at, single_figures
from extract.entities.fusing import fuse_value, part_from_and_to, token_range
from extract.entities.numbers import SCALES, YEAR_LIKE, number_at, plain
from extract.entities.ranges import joined
from extract.lexicon import words
from extract.tree import PROPER_TAGS, Phrase, Token, Tree

_LABELS = words("number-labels")
_QUALIFIERS = words("unit-qualifiers")
_MEASURED_IN_METRES = words("measured-in-metres")
_SINGULARS = words("counted-singulars", "rate-units")
_ORDINAL_ENDS = frozenset({"st", "nd", "rd", "th"})


def count_in(words: str) -> str | None:
    """The value of a plain number such as "two", "3,000" or "1.5 mln"."""
    number = number_at(words, 0, len(words))
    if not number or number.match.end() < len(words):
        return None
    value = number.value("." if number.scale else None)
    return None if value is None else plain(value)


def figures_in(tree: Tree) -> list[Figure]:
    figures = single_figures(tree)
    return joined(tree, figures) if len(figures) > 1 else figures


def mark_amounts(tree: Tree, figures: list[Figure], taken: list[bool]) -> None:
    """Make a phrase of each sum of money and each percentage."""
    if figures:
        part_from_and_to(tree)
    for figure in figures:
        first, end = token_range(tree, figure.start, figure.end)
        _retag(tree.tokens[first:end])
        if not figure.unit:
            continue
        opener = tree.tokens[first - 1]
        if first and figure.maximum and opener.lower == "between" and opener.dep != "prep":
            first -= 1
        if not any(taken[first:end]):
            _drop_stop(tree.tokens[end - 1], figure)
            kind = "Percentage" if figure.unit == "percent" else "Money"
            phrase = fuse_value(tree, first, end, "amount", kind)
            phrase.amount = figure.amount(figure.unit, figure.per)
            taken[first:end] = [True] * (end - first)


def _drop_stop(last: Token, figure: Figure) -> None:
    """The tokenizer takes the "m." of "$16m." for an initial."""
    if last.text.endswith(".") and last.end == figure.end + 1:
        last.text, last.lower, last.end = last.text[:-1], last.lower[:-1], figure.end


def _retag(tokens: list[Token]) -> None:
    """ "Crore" is no noun, and an accountant's brackets hold no aside."""
    for token in tokens:
        if token.text in ("(", ")"):
            token.tag = "SYM"
        elif len(token.text) > 3 and token.lower in SCALES:
            token.tag = "CD"


def count_of(noun: Phrase, number: Token, figures: list[Figure]) -> Amount | None:
    """How many of a noun there are, if the number before it says that."""
    tree, head = noun.tree, noun.head
    figure = _figure_of(number, figures)
    if not figure or figure.unit or figure.end > head.start:
        return None
    first, end = token_range(tree, figure.start, figure.end)
    if tree.tokens[end - 1].end != figure.end or _names_a_kind(tree, figure, first, end, head):
        return None
    if figure.has_doubtful_scale and (head.tag != "NNS" or head.lemma in _MEASURED_IN_METRES):
        return None
    qualifier = tree.before(head)
    unit = f"{qualifier} {head.lemma}" if qualifier in _QUALIFIERS else head.lemma
    # "5,000 barrels of oil a day"
    last = tree.tokens[min(head.i + 2, len(tree.tokens) - 1)] if tree.after(head) == "of" else head
    return figure.amount(unit, rate_at(tree, last.end)[0])


def _names_a_kind(tree: Tree, figure: Figure, first: int, end: int, noun: Token) -> bool:
    """As in "three-wheelers", "Boeing 747 jets", "the 1986 results" and "a 21 mln contract"."""
    previous = tree.tokens[first - 1] if first else None
    if tree.tokens[end].text == "-" and tree.tokens[end].start == figure.end:
        return True
    if previous and previous.lower.rstrip(".") in _LABELS and previous.tag[0] != "V":
        return True
    if previous and previous.tag in PROPER_TAGS and previous.dep in ("compound", "nmod"):
        return True
    if previous and previous.tag == "CD" and previous.dep in ("nummod", "compound"):
        return True
    if YEAR_LIKE.fullmatch(tree.reading, figure.start, figure.end):
        return not is_count_like_a_year(tree.tokens[first])
    if noun.tag in ("NNS", "NNPS") or figure.value is None or abs(figure.value) <= 1:
        return False
    is_measure = noun.lower in _SINGULARS or (
        len(noun.lower) < 4 and noun.lower not in _ORDINAL_ENDS
    )
    return noun.child("det", "poss") is not None or not is_measure


def is_count_like_a_year(number: Token) -> bool:
    """ "2000 workers" and "1985 tonnes", but not "1985 results" or "the 2000 games"."""
    noun = number.head
    if noun.tag != "NNS" or noun.i < number.i or not YEAR_LIKE.fullmatch(number.text):
        return False
    if noun.lemma in _SINGULARS and noun.lemma != "share":
        return True
    is_recent_year = int(number.text) > 1900 and int(number.text) % 50 > 0
    return not is_recent_year and not noun.child("det", "poss")


def mark_number(phrase: Phrase) -> None:
    """Give a number that stands alone all its words, and its value."""
    tree = phrase.tree
    phrase.form, phrase.type = "amount", "Number"
    figure = _figure_of(phrase.head, figures_in(tree))
    if not figure:
        return
    first, end = token_range(tree, figure.start, figure.end)
    tokens = tree.tokens[first:end]
    if any(token.phrase not in (None, phrase) for token in tokens):
        return
    phrase.first, phrase.last = tokens[0], tokens[-1]
    if phrase.last.end == figure.end and not figure.has_doubtful_scale:
        phrase.amount = figure.amount(None, None)


def _figure_of(token: Token, figures: list[Figure]) -> Figure | None:
    return next((f for f in figures if f.start < token.end and token.start < f.end), None)
