"""The words of a noun phrase as a fact tells it: without asides, and with what its list shares."""

from collections.abc import Callable
from itertools import filterfalse

from extract.clauses.clause import Clause
from extract.tree import Token, Tree, position

_ASIDES = frozenset({"relcl", "acl", "appos", "advcl", "parataxis"})


def pruned(head: Token, skip: Callable[[Token], bool]) -> list[Token]:
    """A subtree without the branches that `skip` picks."""
    found = [head]
    for token in found:
        for child in token.children:
            if not skip(child):
                found.append(child)
    return found


def is_aside(tree: Tree, token: Token) -> bool:
    """A relative clause, participle or apposition that commas set off, or anything in brackets."""
    if token.i > token.head.i and token.dep != "punct" and _opens_bracket(tree, token):
        return True
    if token.dep not in _ASIDES:
        return False
    return tree.before(min(token.subtree(), key=position)) in (",", "(", "--", "-", "—", ";")


def _opens_bracket(tree: Tree, token: Token) -> bool:
    """Whether a token is within brackets that its head, before it, is outside of."""
    between = tree.reading[token.head.end : token.start]
    if "(" not in between or token.dep == "flat":
        return False
    # An accountant's brackets are a minus sign.
    is_loss = token.phrase and token.phrase.form == "amount" and "(" in token.phrase.text
    return not is_loss and between.count("(") > between.count(")")


def noun_phrase(clause: Clause, heads: list[Token]) -> list[Token]:
    """The words of one or more conjuncts, without asides and without the clause itself."""
    tree, first = clause.tree, heads[0]
    is_one_word = len(heads) == 1 and not first.children
    if is_one_word and first.dep not in ("conj", "poss") and clause.rule != "role":
        return [first]  # It has nothing to lose or to share.
    # The branch that holds the clause: "the man who left" is "the man" as the subject of "left".
    own = () if clause.implied else _branch_to(clause.verb, heads)
    # An argument's "not" is the fact's. Elsewhere it stays: "after not bidding", "not in May".
    is_argument = first.dep not in ("pcomp", "pobj", "csubj", "csubjpass")
    others = {clause.subject, *clause.objects} - set(heads) if clause.implied else ()

    has_brackets = tree.reading.find("(", tree.start, tree.end) >= 0

    def skip(token: Token) -> bool:
        if token in own or token in others:
            return True
        if (has_brackets or token.dep in _ASIDES) and is_aside(tree, token):
            return True
        if token.head in heads:
            if token.dep == "conj" or (token.dep == "appos" and clause.rule == "apposition"):
                return True
            if token.dep in ("cc", "preconj") or (
                token.lower in ("neither", "both") and _opens_pair(token)
            ):
                return len(heads) == 1
            if (
                (token.dep == "neg" and is_argument)
                or (token.lower.endswith(("self", "selves")) and token.dep != "dobj")
                or (token.lower == "all" and token.i > token.head.i)
            ):
                return True
        return False

    tokens = []
    for head in heads:
        tokens += pruned(head, skip)
    if len(heads) == 1 and not clause.implied:
        for word in filterfalse(skip, _shared_words(heads[0])):
            tokens += pruned(word, skip)
    if clause.rule == "role" and heads[0] is not clause.subject:
        assert clause.subject and clause.subject.phrase
        name = clause.subject.phrase
        before = name.first.i - (name.honorific is not None and heads[0].i < name.first.i - 1)
        tokens = [
            t for t in clause.subject.subtree() if t.i < before and (t.i or t.tag != "CD")
        ] or tokens
    elif clause.rule == "role":
        assert heads[0].phrase
        tokens = heads[0].phrase.tokens
    if len(heads) == 1 and heads[0].dep == "poss":
        tokens = [token for token in tokens if token.tag != "POS"]
    return without_stray_marks(tokens)


def _opens_pair(word: Token) -> bool:
    """ "Both horse and rider" does, and "both firms and their banks" may not."""
    return word.head.child("conj") is not None and (word.lower, word.head.tag) != ("both", "NNS")


def _branch_to(verb: Token, heads: list[Token]) -> list[Token]:
    """The verb and the words above it, up to the highest of the heads that it hangs from."""
    line, length = [verb], 0
    while verb.head is not verb:
        verb = verb.head
        if verb in heads:
            length = len(line)
        line.append(verb)
    return line[:length]


def _shared_words(noun: Token) -> list[Token]:
    """In "the costs and benefits of the plan", both nouns have the article and the plan."""
    if noun.dep != "conj" and not noun.child("conj"):
        return []
    nouns = noun.first_conjunct().conjuncts()
    first, last = nouns[0], max(nouns, key=position)
    is_bare = all(
        t.tag in ("NN", "NNS") and not t.child("det", "poss", "nummod") for t in nouns[1:]
    )
    is_listed = not any(word.has_word(("and", "or")) for word in nouns)  # As under bullets.
    if not is_bare or is_listed or first.tag not in ("NN", "NNS"):
        return []
    phrases = [child for t in nouns for child in t.children if child.dep == "prep"]
    # The parser hangs a phrase on the first noun, past the last, only if it is about them all.
    is_shared = all(w.i > last.i and (w.lower in ("of", "for") or w.head is first) for w in phrases)
    shared = phrases if is_shared else []
    if len(nouns) == 2 and not last.child("amod", "compound", "flat"):
        shared += [c for c in first.children if c.dep == "poss" or c.lower == "the"]
    return [word for word in shared if word.head is not noun]


def without_stray_marks(tokens: list[Token]) -> list[Token]:
    words = [token.i for token in tokens if token.dep != "punct"]
    if len(words) in (0, len(tokens)):
        return tokens
    first, last = min(words), max(words)
    quotes = [token for token in tokens if token.tag in ("``", "''")]
    kept = set(quotes) if len(quotes) == 2 else set()
    inside = {token.i for token in tokens}
    return [
        token
        for token in tokens
        if token.dep != "punct"
        or token in kept
        or (first < token.i < last and token.i + 1 in inside and token.i - 1 in inside)
    ]
