"""A statement in the words as written: subject, predicate, object and further arguments."""

from collections.abc import Callable

from extract.facts.clauses import Clause, Oblique
from extract.facts.statements import Statement, main_object
from extract.tree import Token, Tree, position

_EDGES = frozenset({",", ".", ":", ";", "-", "--", "—", "!", "?", "..."})
IMPLIED_WORDS = {"be": "is", "have": "has", "be in": "is in"}


def spell(tree: Tree, tokens: list[Token]) -> str:
    """The tokens' words in order, with the source's own spacing between neighbours."""
    tokens = sorted(set(tokens), key=position)
    while tokens and (tokens[-1].text in _EDGES or tokens[-1].dep == "cc"):
        tokens.pop()
    while tokens and (tokens[0].text in _EDGES or tokens[0].dep == "cc"):
        del tokens[0]
    text = ""
    for previous, token in zip([None, *tokens], tokens, strict=False):
        glued = previous is None or previous.end == token.start
        text += ("" if glued else " ") + tree.source[token.start : token.end]
    return text


def pruned(head: Token, skip: Callable[[Token], bool]) -> list[Token]:
    """A subtree without the branches that `skip` picks."""
    found = [head]
    for token in found:
        found.extend([child for child in token.children if not skip(child)])
    return found


def is_aside(tree: Tree, token: Token) -> bool:
    """A relative clause, participle or apposition that commas or brackets set off."""
    if token.dep not in ("relcl", "acl", "appos", "advcl", "parataxis"):
        return False
    return tree.before(min(token.subtree(), key=position)) in (",", "(", "--", "-", "—", ";")


def noun_phrase(clause: Clause, heads: list[Token], *, restrictive: bool = True) -> list[Token]:
    """The words of one or more conjuncts, without asides and without the clause itself."""
    tree = clause.tree
    # The branch that holds the clause: "the man who left" is "the man" as the subject of "left".
    line = [clause.verb, *clause.verb.ancestors()] if not clause.implied else []
    own = set(line[: max((line.index(head) for head in heads if head in line), default=0)])
    others = {clause.subject, *clause.objects} - set(heads) if clause.implied else set()

    def skip(token: Token) -> bool:
        if token in own or token in others or is_aside(tree, token):
            return True
        if token.head in heads:
            if token.dep == "conj":
                return True
            if token.dep in ("cc", "preconj"):
                return len(heads) == 1
            if (
                token.dep == "neg"
                or token.lower.endswith(("self", "selves"))
                or (token.lower == "all" and token.i > token.head.i)
            ):
                return True
        return not restrictive and token.dep in ("relcl", "acl")

    tokens = [token for head in heads for token in pruned(head, skip)]
    if clause.rule == "role" and heads[0] is not clause.subject:
        assert clause.subject and clause.subject.phrase
        before = clause.subject.phrase.first.i
        tokens = [t for t in clause.subject.subtree() if t.i < before] or tokens
    elif clause.rule == "role":
        assert heads[0].phrase
        tokens = heads[0].phrase.tokens
    elif clause.rule == "possessive" and heads[0] is clause.subject:
        tokens = [token for token in tokens if token.tag != "POS"]
    if len(heads) == 1 and heads[0].dep == "poss":
        tokens = [token for token in tokens if token.tag != "POS"]
    return without_stray_marks(tokens)


def without_stray_marks(tokens: list[Token]) -> list[Token]:
    words = [token.i for token in tokens if token.dep != "punct"]
    if not words:
        return tokens
    quotes = [token for token in tokens if token.tag in ("``", "''")]
    kept = set(quotes) if len(quotes) == 2 else set()
    inside = {token.i for token in tokens}
    return [
        token
        for token in tokens
        if token.dep != "punct"
        or token in kept
        or (min(words) < token.i < max(words) and token.i + 1 in inside and token.i - 1 in inside)
    ]


def verb_group(clause: Clause) -> list[Token]:
    """The verb with its auxiliaries, negation and particle, and the adverbs among them."""
    verb = clause.verb
    group = [verb, *clause.auxiliaries]
    first = min(token.i for token in group)
    for child in verb.children:
        if child.dep in ("neg", "prt") or (
            child.dep == "advmod" and child.tag != "WRB" and first - 1 <= child.i < verb.i
        ):
            group.extend(child.subtree() if child.dep != "prt" else [child])
    if verb.dep == "conj" and clause.negated and not any(token.dep == "neg" for token in group):
        group.extend(child for child in verb.head.children if child.dep == "neg")
    return group


def predicate(clause: Clause) -> list[Token]:
    """The verb group, after those of the verbs that it hangs from: "helped to end"."""
    tokens = verb_group(clause)
    above = clause.governor
    while above and clause.verb.first_conjunct().dep == "xcomp" and not above.implied:
        if (
            above.subject is not clause.subject
            or above.verb.child("dobj")
            or clause.verb.child("nsubj")
        ):
            break
        tokens += verb_group(above)
        tokens += [token for token in above.objects if token.dep == "acomp"]
        clause, above = above, above.governor
    return tokens


def preposition_tokens(oblique: Oblique) -> list[Token]:
    """The preposition with its other halves: "because of", "out of"."""
    word = oblique.preposition
    if not word or word.tag == "WRB":
        return []
    halves = [c for c in word.children if c.dep in ("advmod", "pcomp") and not c.children]
    if word.head.i + 1 == word.i and word.head.dep in ("prep", "advmod"):
        halves.append(word.head)
    return [word, *(half for half in halves if half is not oblique.head)]


def words_of(statement: Statement) -> tuple[str, str, str, list[str]]:
    clause = statement.clause
    tree, verb = clause.tree, clause.verb
    subject = spell(tree, noun_phrase(clause, statement.subjects)) if statement.subjects else ""
    relation = [] if clause.implied else predicate(clause)
    parts: list[list[Token]] = []
    target = main_object(clause)
    for token in clause.objects:
        parts.append(noun_phrase(clause, statement.objects if token is target else [token]))
    if clause.complement and not any(clause.complement in part for part in parts):
        parts.append(without_stray_marks(clause.complement.subtree()))
    covered = {token for part in parts for token in part}
    obliques = sorted(clause.obliques, key=lambda o: (o.head.i < verb.i, o.head.i))
    for oblique in obliques:
        if oblique.head not in covered:
            lead, noun = preposition_tokens(oblique), noun_phrase(clause, oblique.head.conjuncts())
            if not parts and lead and min(t.i for t in lead) > verb.i:
                relation, lead = relation + lead, []
            parts.append(lead + noun)
    if not clause.implied:
        covered.update(relation, *parts)
        for child in verb.children:
            if (
                child not in covered
                and child.i > verb.i
                and (
                    child.dep == "advmod"
                    or (child.dep == "advcl" and (not parts or not is_aside(tree, child)))
                )
            ):
                parts.append([t for t in without_stray_marks(child.subtree()) if t not in covered])
    texts = [text for part in parts if (text := spell(tree, part))]
    if clause.implied:
        said = verb.text if clause.rule == "event" else IMPLIED_WORDS[clause.implied]
    else:
        said = spell(tree, relation)
    return subject, said, texts[0] if texts else "", texts[1:]
