"""Words beside a sentence that say whose it is: ", Marr said" and "according to Marr"."""

from typing import NamedTuple

from extract.clauses.actors import names_people
from extract.clauses.clause import Clause
from extract.clauses.participants import participant
from extract.lexicon import words
from extract.lexicon.classes import REPORTING
from extract.speakers.quote_marks import DASHES, MARKS
from extract.speakers.sources import PRESENT, can_be_cited, source_of
from extract.tree import Phrase, Token, Tree

BELIEVING = words("believing-verbs")
_TAGGING = REPORTING | BELIEVING | words("finding-verbs", "verbs-after-as")
_ADDRESSING = words("addressing-verbs")
_STANDARDS = words("standards")
_VIEWS = words("view-nouns")
_AFTER_AS = words("verbs-after-as")
_PAUSES = MARKS | DASHES | {",", "(", ";"}
_OF_A_NOUN = frozenset({"relcl", "acl", "appos"})


class Tag(NamedTuple):
    """`cue` is the verb or "according", and `start` the number of the tag's first token."""

    cue: Token
    start: int
    source: Phrase | None
    # The verb of the clause that it speaks of, or none if that is the whole sentence.
    host: Token | None

    def holds(self, token: Token) -> bool:
        """Whether this is one of the tag's own words, which are the writer's."""
        return token.i >= self.start and (token is self.cue or self.cue in token.ancestors())


def tags_in(tree: Tree, clauses: dict[Token, Clause]) -> list[Tag]:
    found = [
        tag
        for verb, clause in clauses.items()
        if verb.lemma in _TAGGING and (tag := _as_tag(clause) or _verb_tag(clause))
    ]
    found += according_tags(tree, clauses)
    if tree.kind == "Title" and (tag := _headline_tag(tree, clauses)):
        found.append(tag)
    return found


def according_tags(tree: Tree, clauses: dict[Token, Clause]) -> list[Tag]:
    if tree.reading.find("ccording to", tree.start, tree.end) < 0:
        return []
    cues = (token for token in tree.tokens if token.lower == "according")
    return [tag for cue in cues if (tag := _according_tag(tree, cue, clauses))]


def holder_of_view(clause: Clause) -> Phrase | None:
    """Marr, for "in Marr's view" and "in the words of Marr"."""
    for oblique in clause.obliques:
        noun = oblique.head
        if noun.lemma in _VIEWS and oblique.preposition and oblique.preposition.lower == "in":
            of = next((child for child in noun.children if child.lower == "of"), None)
            who = noun.child("poss") or (of and of.child("pobj"))
            is_set_off = not oblique.preposition.i or clause.tree.before(oblique.preposition) == ","
            if who and who.phrase and is_set_off and not noun.has_word(("own",)):
                source = participant(clause.tree, who)
                return source if can_be_cited(source) or who.lower in ("his", "her") else None
    return None


def start_of(clause: Clause) -> int:
    """Where a verb begins, with its own subject and helpers."""
    verb = clause.verb
    subject = verb.child("nsubj", "nsubjpass")
    own = [verb, *clause.auxiliaries, *(subject.subtree() if subject else ())]
    return min(token.i for token in own if token.dep != "punct" or token is verb)


def _as_tag(clause: Clause) -> Tag | None:
    """ "As Marr put it, Norvik poisoned the bay"."""
    verb = clause.verb
    if verb.dep != "advcl" or verb.lemma not in _AFTER_AS or not verb.has_word(("as",)):
        return None
    said = verb.child("dobj")
    is_bare = said.lower == "it" or verb.lemma in _ADDRESSING if said else verb.lemma != "put"
    source = source_of(clause) if is_bare and not clause.complement else None
    if not source or source.head.lower in PRESENT:
        return None
    return Tag(verb, verb.children[0].i, source, verb.head)


def _headline_tag(tree: Tree, clauses: dict[Token, Clause]) -> Tag | None:
    """ "Rebate must go - Marr"."""
    last = tree.phrases[-1] if tree.phrases else None
    if not last or tree.before(last.first) not in DASHES or tree.after(last.last):
        return None
    is_source = last.type in ("Person", "Organization") or names_people(last.head)
    has_statement = any(
        clause.subject and verb.i < last.first.i for verb, clause in clauses.items()
    )
    return Tag(last.head, last.first.i, last, None) if is_source and has_statement else None


def _verb_tag(clause: Clause) -> Tag | None:
    tree, verb = clause.tree, clause.verb
    subject = verb.child("nsubj", "nsubjpass")
    if not subject or subject.tag[0] == "W" or verb.lemma == "put":
        return None
    is_inserted = _is_inserted(clause, subject)
    if not is_inserted and _has_content_after(clause):
        return None
    start, is_aside = start_of(clause), verb.dep == "parataxis"
    if is_aside and (not start or ";" in tree.reading[verb.end : verb.head.start]):
        return None  # It is the first of two sentences that are run together.
    if not is_aside and (not start or tree.tokens[start - 1].text not in _PAUSES):
        return None
    source = None if verb.child("neg") else source_of(clause)
    if is_inserted and not is_aside:
        return Tag(verb, start, source, None)
    is_last = _ends_sentence(tree, verb)
    if verb.head is verb:
        is_tag = any(_is_statement(token, verb) for token in tree.tokens[:start])
    else:
        # In "..., and although it is rare, experts warn against it", nothing is reported.
        is_joined = verb.dep == "conj" and verb.child("advcl") and verb.head.child("cc")
        is_report = verb.lemma in REPORTING and not is_joined
        is_tag = is_aside or (is_report and (is_last or subject.i > verb.i))
    if not is_tag:
        return None
    return Tag(verb, start, source, None if is_last else _host(verb))


def _is_inserted(clause: Clause, subject: Token) -> bool:
    """ "When the yard closed, Marr said, nobody was paid": the sentence goes on after the comma."""
    verb, tree = clause.verb, clause.tree
    if verb.lemma not in REPORTING or subject.i > verb.i or tree.after(verb) != ",":
        return False
    if not clause.complement or verb.dep not in ("ROOT", "conj"):
        return False
    following = next((t for t in tree.tokens[verb.i + 2 :] if t.text not in MARKS), verb)
    is_quoted_sentence = following.i > verb.i + 2 and following.text[0].isupper()
    return following.head is not verb and not is_quoted_sentence


def _has_content_after(clause: Clause) -> bool:
    verb, content = clause.verb, clause.complement
    if verb.child("dobj") and verb.lemma not in _ADDRESSING:
        return True
    return (content is not None and content.i > verb.i) or clause.tree.after(verb) == ":"


def _is_statement(verb: Token, cue: Token) -> bool:
    """Whether a token heads a main clause that the parser hung on the tag, or left beside it."""
    if verb.head is not cue:
        return verb.head is verb and verb.tag[0] == "V"
    if verb.dep in ("ccomp", "parataxis", "csubj"):
        return True
    is_bare = not any(child.dep == "mark" or child.tag == "WRB" for child in verb.children)
    return verb.dep in ("advcl", "dep") and is_bare and bool(verb.child("nsubj", "nsubjpass"))


def _ends_sentence(tree: Tree, cue: Token) -> bool:
    below = set(cue.subtree())
    return all(token in below or token.dep == "punct" for token in tree.tokens[cue.i :])


def _host(cue: Token) -> Token | None:
    """In the midst of a later or a subordinate clause, a tag speaks of that clause alone."""
    host = next((t for t in cue.ancestors() if t.tag[0] == "V" and not t.phrase), None)
    return None if not host or host.head is host else host


def _according_tag(tree: Tree, cue: Token, clauses: dict[Token, Clause]) -> Tag | None:
    to = tree.tokens[min(cue.i + 1, len(tree.tokens) - 1)]
    who = to.child("pobj") or cue.child("pobj")
    if to.lower != "to" or not who or who.tag[0] == "W":
        return None
    is_set_off = not cue.i or tree.before(cue) in _PAUSES
    source = participant(tree, who)
    # "Raised him according to the old curriculum", "varies, according to the mood of the writer"
    may_be_a_rule = not is_set_off or (who.has_word(("the",)) and who.has_word(("of",)))
    is_source = not may_be_a_rule or names_people(who) or can_be_cited(source)
    if who.lemma in _STANDARDS or not is_source:
        return None
    verb = next((above for above in cue.ancestors() if above in clauses), None)
    in_a_noun = verb and any(t.dep in _OF_A_NOUN for t in (verb, *verb.ancestors()))
    is_last = is_set_off and _ends_sentence(tree, cue) and not in_a_noun
    is_whole = is_last or not cue.i or not verb or verb.head is verb
    return Tag(cue, cue.i, source, None if is_whole else verb)
