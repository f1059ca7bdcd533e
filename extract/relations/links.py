"""The words above an event that may tell its stage, and whether what they tell has happened."""

from collections.abc import Iterator
from typing import NamedTuple

from extract.clauses.clause import Clause, enclosing
from extract.factuality.event_governors import governor_of
from extract.factuality.governors import CANCELLING
from extract.factuality.noun_governors import is_definite
from extract.lexicon import words
from extract.relations.definitions import COMPLETED
from extract.relations.noun_steps import delayed_object
from extract.relations.scenes import is_tensed
from extract.tree import Token

PAPERS = words("papers-of-deals")
ATTAINING = words("attaining")
_UNREACHED = words("unsure", "not-yet") | {"no"}
_MOST_LINKS = 8


class Link(NamedTuple):
    """`entry` is the form under which a definition lists the word: "agree to", "agreement"."""

    entry: str
    token: Token


def links_above(word: Token, clauses: dict[Token, Clause]) -> Iterator[Link]:
    """ "Ended", "talks" and "on", for the sale in "ended talks on the sale"."""
    for _ in range(_MOST_LINKS):
        word = word.first_conjunct() if not is_tensed(word) else word
        head, dep = word.head, word.dep
        if head is word or (word in clauses and is_tensed(word) and dep not in ("acl", "relcl")):
            return
        if (late := enclosing(word, clauses)) and delayed_object(late.verb) is word:
            head, dep = late.verb, "dobj"
        if dep in ("pobj", "pcomp"):
            yield Link(head.lower, head)
            above = head.head.head if head.head.dep == "prep" else head.head
            clause = clauses.get(above)
            if clause and (paper := _paper_before(clause, word)):
                above = paper
            elif clause and not all(map(_is_sum, clause.objects)):
                return
            action = clauses[above].action if above in clauses else above.lemma
            yield Link(f"{action} {head.lower}" if above in clauses else action, above)
            if above not in clauses and above.lemma not in PAPERS:
                return
            word = above
        elif head in clauses:
            clause = clauses[head]
            if paper := _paper_before(clause, word):
                yield Link(paper.lemma, paper)
                word = paper
                continue
            if dep == "nsubj" and (gained := head.child("dobj")):
                if gained.lemma in PAPERS and clause.action in ("receive", "win", "get"):
                    yield Link(gained.lemma, gained)  # "The merger received approval"
                return
            is_purpose = dep == "advcl" or (dep == "xcomp" and head.child("dobj"))
            yield Link(f"{clause.action} to" if is_purpose else clause.action, head)
            word = head
        elif head.lemma in PAPERS and dep != "appos":
            yield Link(head.lemma, head)
            word = head
        else:
            return


def _is_sum(token: Token) -> bool:
    return token.phrase is not None and token.phrase.type == "Money"


def _paper_before(clause: Clause, word: Token) -> Token | None:
    """The parser may hang the sale in "signed an agreement to sell" on "signed"."""
    if word in clause.objects or word is clause.subject:
        return None
    nouns = [*clause.objects, *(oblique.head for oblique in clause.obliques)]
    return next((n for n in nouns if n.lemma in PAPERS and clause.verb.i < n.i < word.i), None)


def has_reached(clause: Clause, stage: str) -> bool:
    if clause.factuality != "Asserted":  # "May withdraw its bid" takes the bid for granted.
        is_granted = clause.rule == "event" and clause.modality in CANCELLING
        return is_granted and clause.factuality == "Possible" and stage != COMPLETED
    # "Sought control", and "an agreement that it had to buy Halden"
    above = clause.verb.head
    is_aim = clause.action == "seek" or (above.lemma == "have" and above.dep == "relcl")
    if stage == COMPLETED and (is_aim or _is_future_in_the_past(clause.verb)):
        return False
    is_headline = clause.tree.kind == "Title" and clause.verb.tag in ("VBZ", "VBP")
    is_past = clause.state == "Completed" and clause.rule != "event" and not _is_under_way(clause)
    return stage != COMPLETED or is_past or is_headline


def _is_future_in_the_past(verb: Token) -> bool:
    """ "Would not list it until a year after Norvik bought Halden" """
    is_timed = verb.has_word(("after", "once", "until", "when"))
    return is_timed and any(above.has_word(("would",)) for above in verb.ancestors())


def is_dated_back(clause: Clause) -> bool:
    """ "Its 1985 purchase of Halden", "its purchase of Halden last year" """
    word, published = clause.verb, clause.tree.published
    is_event = clause.rule == "event"
    may_be_past = clause.factuality == "Asserted" or (is_event and clause.factuality == "Possible")
    may_be_past |= is_event and clause.factuality == "Planned" and word.child("poss") is not None
    if not may_be_past or word.has_word(_UNREACHED) or clause.is_infinitive:
        return False
    if is_event and not is_definite(word):
        return False
    named = (inner for token in clause.objects for inner in token.children)
    for token in (*word.children, *named, *(oblique.head for oblique in clause.obliques)):
        if (date := token.phrase) and date.form == "date":
            if date.first.lower in ("last", "earlier") or date.last.lower == "ago":
                return date.last.lower not in ("week", "night")  # That is when it was announced.
            if date.period and (not published or date.period.latest < f"{published.year}"):
                return True
    return False


def _is_under_way(clause: Clause) -> bool:
    """ "Was buying", "was being sold" """
    is_continuous = clause.verb.tag == "VBG" and any(w.lemma == "be" for w in clause.auxiliaries)
    return is_continuous or any(word.lower == "being" for word in clause.auxiliaries[1:])


def is_reached(token: Token, stage: str, event: Clause, clauses: dict[Token, Clause]) -> bool:
    if token in clauses:
        return has_reached(clauses[token], stage)
    if stage == COMPLETED:  # "Since the sale", "a gain on the sale"
        around = enclosing(token, clauses)
        if token.lemma in PAPERS and governor_of(token).lemma not in ("announce", "report"):
            return False  # "Completion of the sale is due in May"
        is_so = around is not None and around.factuality == "Asserted" and around.state != "Future"
        return event.factuality == "Asserted" and is_so
    if token.has_word(_UNREACHED):
        return False
    if token.child("poss") or token.has_word(("the", "this")):
        return governor_of(token).lemma not in ("subject", "pending", "await", "require", "need")
    while token.dep == "pobj" and token.head.lower == "of" and token.head.head.lemma in PAPERS:
        token = token.head.head
    above = clauses.get(governor_of(token))
    if not above:
        return token.head is token or token.head.lower in ("in", "under")
    if token.head.lower == "under":
        return True
    return above.factuality == "Asserted" and above.action in ATTAINING


def is_in_passing(token: Token, clauses: dict[Token, Clause]) -> bool:
    """Whether the word that tells the stage is not that of the sentence's own news."""
    while token not in clauses and token.dep == "pobj" and token.head.head.lemma in PAPERS:
        token = token.head.head
    if (
        token not in clauses
        and token.dep != "nsubj"
        and (carrier := clauses.get(governor_of(token)))
    ):
        token = carrier.verb if carrier.action in ATTAINING else token
    if token not in clauses:
        return True
    is_earlier = any(word.lower == "had" for word in clauses[token].auxiliaries)
    dep = token.first_conjunct().dep
    return dep in ("relcl", "acl", "advcl", "pcomp") or (is_earlier and dep != "ccomp")
