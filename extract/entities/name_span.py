"""A name while its edges and its type are being mended."""

from dataclasses import dataclass

from extract.lexicon import words
from extract.lexicon.homes import state_named
from extract.tree import Token, Tree

HONORIFICS = words("honorifics")
ROLES = words("roles")
TITLES = HONORIFICS | ROLES | words("male-honorifics", "female-honorifics") | {"prime", "vice"}
LEGAL_FORMS = words("legal-forms") - {"company"}
ORGANISATION_WORDS = words("organisation-words", "holding-words")
COMMON_FIRST_NAMES = words("male-names", "female-names")
_PLACINGS = tuple(f"-{word}" for word in sorted(words("placing-participles")))
_COMPARING = words("verbs-of-comparison")
_CAPITAL_FORMS = words("legal-forms-in-capitals")


@dataclass(slots=True)
class Name:
    first: int
    end: int
    type: str

    def tokens(self, tree: Tree) -> list[Token]:
        return tree.tokens[self.first : self.end]

    def text(self, tree: Tree) -> str:
        return tree.words(tree.tokens[self.first], tree.tokens[self.end - 1])

    def lowers(self, tree: Tree) -> list[str]:
        """Its words in lower case, without their stops."""
        return [token.lower.replace(".", "") for token in self.tokens(tree)]


def honorific_before(tree: Tree, word: Token) -> str | None:
    """In lower case, with no stop. One who will "miss Tarnland's match" has none."""
    title = tree.before(word).rstrip(".")
    return title if title in HONORIFICS and tree.tokens[word.i - 1].text != "miss" else None


def is_capital_form(word: Token, form: Token) -> bool:
    """The legal form in "Tarn AS", which is no "as"."""
    return form.lower in _CAPITAL_FORMS and form.text.isupper() and not word.text.isupper()


def ends_in_its_own_s(tree: Tree, name: Name) -> bool:
    """The "'s" of "rated by Marr's and by Holt" or of "sold at Marr's." owns nothing."""
    beyond = tree.tokens[name.end + 1 : name.end + 4]
    if not beyond or tree.tokens[name.end].text != "'s":
        return False
    first = tree.tokens[name.first]
    if tree.before(first) not in ("by", "at") or tree.tokens[first.i - 1].head.lemma in _COMPARING:
        return False
    if beyond[0].lower == "and":  # "by Marr's and Holt's dealers"
        return all(token.tag != "POS" for token in beyond)
    return beyond[0].tag in (",", ".", "IN")


def is_placing(tokens: list[Token], n: int) -> bool:
    """ "U.S.-based" is one token and no part of a name, unless it ends an address."""
    if not tokens[n].text.endswith(_PLACINGS):
        return False
    return not (n and tokens[n - 1].text == "," and state_named(tokens[n].text))


def is_glued(tree: Tree, n: int) -> bool:
    """Whether the token `n` follows the one before it with no space."""
    return 0 < n < len(tree.tokens) and tree.tokens[n - 1].end == tree.tokens[n].start


def hang_under(head: Token, tokens: list[Token]) -> None:
    """Keep the rest of a name from standing for it in the sentence."""
    above = {head, *head.ancestors()}
    for token in tokens:
        if token not in above:
            token.attach(head, "flat")
