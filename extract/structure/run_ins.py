"""Cut off the headlines, captions and subheadings that run into the sentence after them."""

import re

from extract.lexicon import words
from extract.lexicon.classes import REPORTING
from extract.structure.page import Page
from extract.tree import SUBJECT_LABELS, Token, Tree, position

_OPENERS = words("sentence-openers")
_LINKING = words("linking-words")
_TITLED = words("titled-things")
_TELLING = REPORTING | words("believing-verbs", "factive-verbs")
# A capitalised small word, or the "1957:" of a chronicle, right after a word in lower case.
_OPENING = re.compile(
    rf" (?<=[a-z]{{2}} )(?:(?:{'|'.join(sorted(map(str.title, _OPENERS)))}),? (?=[a-z])"
    r"|(?:1\d|20)\d\d: (?=[A-Z]))"
)
_REST_OF_TITLE = re.compile(r"(?:a|an|the|of|to|in) [A-Z]")
_SHORTEST_FLATTENED_TEXT = 600


def cut_run_ins(page: Page) -> None:
    """ "... expects a dividend The incoming chief ...", but not "the film In the Bedroom"."""
    reading = page.reading
    for opening in _OPENING.finditer(reading):
        before = reading[max(opening.start() - 30, 0) : opening.start()].split()[-1]
        if before.islower() and before not in _LINKING and before not in _TITLED:
            if before not in ("said", "says") and not _REST_OF_TITLE.match(reading, opening.end()):
                page.cuts.append(opening.start())


def is_flattened(page: Page) -> bool:
    """Whether a text has lost its line breaks, and so the ends of its headings."""
    return len(page.source) >= _SHORTEST_FLATTENED_TEXT and "\n" not in page.source[:-2]


def run_in_end(tree: Tree) -> int | None:
    """Where a second sentence begins with a capital, and no mark or word ties it to the first."""
    verbs = [token for token in tree.tokens if token.tag[0] == "V" and _is_finite(token)]
    for earlier, verb in zip(verbs, verbs[1:], strict=False):
        subject = verb.child(*SUBJECT_LABELS, "expl")
        if not subject or subject.i > verb.i or verb.dep in ("relcl", "acl", "csubj", "pcomp"):
            continue
        first = min(subject.subtree(), key=position)
        if first.i <= earlier.i or not first.text[0].isupper() or first.text == "I":
            continue
        is_tied = any(
            c.dep == "mark" or c.tag[0] == "W" for c in (*verb.children, *earlier.children)
        )
        if verb.dep == "conj":
            is_tied |= any(c.dep == "cc" and c.i > earlier.i for c in verb.head.children)
        if not is_tied and _may_end_heading(tree.tokens[first.i - 1], first, earlier):
            return first.start
    return None


def _is_finite(verb: Token) -> bool:
    return verb.dep not in ("aux", "auxpass") and verb.has_tense()


def _may_end_heading(last: Token, following: Token, verb: Token) -> bool:
    """ "He told police Marr had left" and "she was sure Marr had left" are one sentence."""
    if last.lemma in _TELLING or last.lower in _TITLED or not last.text[-1].isalnum():
        return False
    if following.lower in _OPENERS:
        return last.lower not in _LINKING and last.tag[:2] in ("NN", "CD", "VB", "JJ", "RB", "RP")
    return last.tag[:2] in ("NN", "CD") and verb.lemma not in _TELLING and last.dep != "npadvmod"
