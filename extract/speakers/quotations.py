"""Give the clauses and sentences inside quote marks their speaker."""

from extract.clauses.clause import Clause, enclosing
from extract.speakers.attribution import doubt, is_told_by
from extract.speakers.carried import carry_speakers
from extract.speakers.named import named_speaker
from extract.speakers.quote_frames import Frames, is_set_apart
from extract.speakers.quote_marks import Quotation, quotations_in
from extract.speakers.unmarked_quotations import unmarked_quotations
from extract.tree import Phrase, Tree

__all__ = ["Quotation", "attribute_quotations", "is_title"]


def attribute_quotations(trees: list[Tree], clauses: list[list[Clause]]) -> list[Quotation]:
    """Set the speaker of quoted clauses and sentences. `clauses` has a list for each tree."""
    speeches = []
    for quotation in quotations_in(trees):
        if is_title(quotation):
            continue
        if is_set_apart(quotation) or _holds_a_clause(quotation, clauses):
            speeches.append(quotation)
        else:
            _doubt_borrowed_verbs(quotation, clauses)
    frames = Frames(trees, clauses, speeches)
    for quotation in speeches:
        quotation.speaker = named_speaker(frames, quotation)
    if speeches:
        carry_speakers(frames, speeches)
    blocks = unmarked_quotations(trees, clauses)
    for block in blocks:
        _give_speakers(block, clauses)
    for quotation in speeches:
        _give_speakers(quotation, clauses)
        _release_narration(frames, quotation)
    return blocks + speeches


def _give_speakers(quotation: Quotation, clauses: list[list[Clause]]) -> None:
    for tree, first, end in quotation.parts:
        # A sentence that lies wholly in a quotation within another is the inner speaker's.
        is_whole = not first and end >= len(tree.tokens) - 2
        is_inner = is_whole and quotation.is_single and quotation.closed and tree.speaker
        if is_inner or (quotation.speaker and not tree.speaker):
            tree.speaker, tree.speaker_is_guess = quotation.speaker, quotation.speaker_is_guess
        for clause in clauses[tree.number]:
            if first <= clause.verb.i < end:
                _give_speaker(clause, quotation, clauses[tree.number], range(first, end))


def _release_narration(frames: Frames, quotation: Quotation) -> None:
    """In '"Go," Marr said, and Rell left', the parser may hang the leaving on what was said."""
    tree, first, end = quotation.parts[-1]
    speaker, is_apart = quotation.speaker, is_set_apart(quotation)
    released: set[Clause | None] = set()
    verbs = {clause.verb: clause for clause in frames.clauses[tree.number]}
    for verb, clause in verbs.items():
        if not clause.speaker or verb in frames.quoted:
            continue
        if clause.speaker.head in frames.quoted:
            clause.speaker = None
        elif clause.speaker is speaker and verb.i > max(end, speaker.head.i):
            above = enclosing(verb, verbs)
            if not is_apart and above not in released and not _tells_when(clause):
                continue
            is_told_after = above and above.verb.i >= end and above.complement is verb
            if above and not is_told_after and (first <= above.verb.i < end or not above.speaker):
                clause.speaker = None
                released.add(clause)


def _tells_when(clause: Clause) -> bool:
    """In 'Marr said "it is over" after the vote failed', Marr does not tell of the vote."""
    verb = clause.verb
    return verb.dep == "advcl" and verb.tag == "VBD" and verb.has_word(("after", "as", "when"))


def _give_speaker(
    clause: Clause, quotation: Quotation, beside: list[Clause], inside: range
) -> None:
    own = clause.speaker
    if own and _stands_in(own, clause.tree, inside):
        if is_told_by(own, beside) or not quotation.speaker:
            return
        if own.head.lower not in ("i", "we"):
            doubt(clause, "quoted")
    if quotation.speaker:
        clause.speaker, clause.speaker_is_guess = quotation.speaker, quotation.speaker_is_guess
    elif not own:
        doubt(clause, "quoted")


def _stands_in(phrase: Phrase, tree: Tree, inside: range) -> bool:
    return phrase.tree is tree and phrase.head.i in inside


def is_title(quotation: Quotation) -> bool:
    """ "You Only Live Twice" says nothing, and nobody says it."""
    tree, first, end = quotation.parts[0]
    if len(quotation.parts) > 1 or first == 1:
        return False
    long_words = [t.text for t in tree.tokens[first:end] if len(t.text) > 3 and t.text.isalpha()]
    return len(long_words) > 1 and all(word.istitle() for word in long_words)


def _holds_a_clause(quotation: Quotation, clauses: list[list[Clause]]) -> bool:
    """A borrowed word or phrase in quote marks holds no clause of its own."""
    return any(
        first <= clause.verb.i < end
        and not clause.implied
        and (not clause.subject or first <= clause.subject.i < end)
        and (clause.verb.tag not in ("VBG", "VBN") or bool(clause.auxiliaries))
        for tree, first, end in quotation.parts
        for clause in clauses[tree.number]
    )


def _doubt_borrowed_verbs(quotation: Quotation, clauses: list[list[Clause]]) -> None:
    """The headline "Norvik 'dumped oil'" passes on a charge, and does not make it."""
    tree, first, end = quotation.parts[0]
    if tree.kind == "Title":
        for clause in clauses[tree.number]:
            if first <= clause.verb.i < end and not clause.speaker and not clause.implied:
                doubt(clause, "quoted")
