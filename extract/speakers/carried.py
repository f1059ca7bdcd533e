"""Carry a speaker over to a quotation that names none, and say where that is a guess."""

from collections import Counter

from extract.clauses.actors import is_person, names_people
from extract.clauses.clause import Clause
from extract.lexicon import words
from extract.speakers.quote_frames import SPEAKING, Frames, is_one_of, is_set_apart
from extract.speakers.quote_marks import LONGEST_PARAGRAPH, MARKS, Quotation
from extract.speakers.sources import has_a_voice
from extract.tree import Phrase, Token, Tree

_STATING = words("verbs-with-content")
_REPLYING = frozenset({"reply", "answer", "respond", "testify"})
# In dialogue, at least this share of the quotations ask or exclaim, and little speech is indirect.
_LIVELY_SHARE, _INDIRECT_SHARE = 0.2, 0.25
# In news, at least this share have their speaker beside them.
_NAMED_SHARE = 0.4


def carry_speakers(frames: Frames, quotations: list[Quotation]) -> None:
    """The quotations have the speakers that are named beside them."""
    for quotation in reversed(quotations):
        if (earlier := quotation.continues) and not earlier.speaker:
            earlier.speaker = quotation.speaker
    carrier = _Carrier(frames, quotations)
    carried_on = {quotation.continues for quotation in quotations}
    previous: dict[Quotation | None, Quotation] = {}
    for quotation in quotations:
        level = frames.level(quotation)
        if not quotation.speaker:
            carrier.take_over(quotation, previous.get(level))
        previous[level] = quotation
        has_no_end = not quotation.closed and quotation not in carried_on
        if quotation.speaker and has_no_end and len(quotation.parts) > 1:
            if quotation.speaker_is_guess:  # A guess upon a guess is wrong as often as right.
                quotation.speaker = None
            quotation.speaker_is_guess = quotation.speaker is not None


class _Carrier:
    def __init__(self, frames: Frames, quotations: list[Quotation]) -> None:
        self._frames = frames
        self._sentences_in = Counter(tree.paragraph for tree in frames.trees)
        self._is_dialogue = _is_dialogue(frames, quotations)
        self._quotes_papers = _is_seldom_named(quotations)

    def take_over(self, quotation: Quotation, previous: Quotation | None) -> None:
        """Nothing beside it names a speaker, so it may go on from what came before."""
        tree, first, _ = quotation.parts[0]
        if quotation.continues:
            _go_on(quotation, quotation.continues, is_guess=False)
        elif previous and previous.parts[-1][0] is tree:
            if self._is_interrupted(previous, quotation):
                _go_on(quotation, previous, is_guess=False)
        elif _has_own_tag(quotation):
            return
        elif first > 1:
            quotation.speaker, quotation.speaker_is_guess = self._presented(tree, quotation), True
        elif tree.number and self._frames.trees[tree.number - 1].kind == tree.kind:
            self._after_sentence(quotation, previous, self._frames.trees[tree.number - 1])
        quotation.speaker_is_guess &= quotation.speaker is not None

    def _is_interrupted(self, previous: Quotation, quotation: Quotation) -> bool:
        """'"...," said Marr, "..."': only the speaker's tag stands between the two."""
        tree, first, _ = quotation.parts[0]
        between = range(previous.parts[-1][2], first)
        subjects = [
            self._frames.source(clause, quotation)
            for clause in self._frames.verbs_around(tree, quotation)
            if clause.verb.i in between and _is_main(clause)
        ]
        is_turn = self._is_dialogue and len(between) <= 2
        return not is_turn and all(subject is previous.speaker for subject in subjects)

    def _presented(self, tree: Tree, quotation: Quotation) -> Phrase | None:
        """'Marr was blunt: "..."'."""
        if tree.tokens[quotation.parts[0][1] - 2].text != ":":
            return None
        clauses = self._frames.verbs_around(tree, quotation)
        clauses = [clause for clause in clauses if clause.verb.i < quotation.parts[0][1]]
        main = [clause for clause in clauses if _is_main(clause)]
        source = self._frames.source(main[0], quotation) if main else None
        if not source or not _may_be_a_person(source):
            return None
        # In 'He was stopped by Rell hailing the crew: "..."', a nearer person may be speaking.
        nearest = self._frames.source(clauses[-1], quotation)
        if nearest and nearest is not source and nearest.form != "pronoun":
            return None if is_person(nearest.head) or names_people(nearest.head) else source
        return source

    def _after_sentence(
        self, quotation: Quotation, previous: Quotation | None, before: Tree
    ) -> None:
        tree = quotation.parts[0][0]
        in_paragraph = (
            before.paragraph == tree.paragraph
            and self._sentences_in[tree.paragraph] <= LONGEST_PARAGRAPH
        )
        if self._is_dialogue and not in_paragraph:
            return  # A new paragraph is a new turn.
        if previous and previous.speaker and self._ends_with(previous, before):
            has_no_tag = before.tokens[-1].text in MARKS
            is_answer = _last_word(previous).text == "?" and (has_no_tag or not in_paragraph)
            is_new_turn = is_answer or (
                _last_word(quotation).text == "?" and _has_replied(previous)
            )
            if not is_new_turn and not (has_no_tag and self._is_dialogue):
                _go_on(quotation, previous, is_guess=has_no_tag or not in_paragraph)
        elif in_paragraph or not self._quotes_papers:
            quotation.speaker = self._last_heard(before, quotation, in_paragraph)
            quotation.speaker_is_guess = True

    def _ends_with(self, quotation: Quotation, tree: Tree) -> bool:
        """Whether this sentence holds the quotation's end, or its tag."""
        speaker = quotation.speaker
        return quotation.parts[-1][0] is tree or (speaker is not None and speaker.tree is tree)

    def _last_heard(self, before: Tree, quotation: Quotation, in_paragraph: bool) -> Phrase | None:
        """Who speaks in a sentence, and not who is only reported there by another."""
        frame = [
            c
            for c in self._frames.verbs_around(before, quotation)
            if not c.speaker and not c.negated
        ]
        frame = [clause for clause in frame if clause.verb.lemma != "ask"]  # Another answers.
        main = [c for c in frame if _is_main(c)]
        # In "who they say they are", nobody is heard.
        inner = [clause for clause in frame if clause.subject and clause.subject.tag != "PRP"]
        for verbs, clauses in ((_STATING, main), (SPEAKING, main), (_STATING, inner)):
            for clause in reversed(clauses):
                source = (
                    self._frames.source(clause, quotation) if is_one_of(clause, verbs) else None
                )
                if source and (clause.complement or has_a_voice(source)):
                    return source
        told = next((c.speaker for c in self._frames.clauses[before.number] if c.speaker), None)
        if told and told.tree is before:
            return told
        source = self._frames.source(main[0], quotation) if main and in_paragraph else None
        return source if source and _may_be_a_person(source) else None


def _has_own_tag(quotation: Quotation) -> bool:
    """After '"...," ' come the words that tell whose it is, though they were not understood."""
    tree, _, end = quotation.parts[-1]
    after = tree.tokens[end + 1 : end + 4]
    is_tag = len(after) == 3 and after[0].tag[:2] in ("DT", "NN")
    return quotation.closed and _last_word(quotation).text == "," and is_tag


def _go_on(quotation: Quotation, earlier: Quotation, *, is_guess: bool) -> None:
    quotation.speaker = earlier.speaker
    quotation.speaker_is_guess = is_guess or earlier.speaker_is_guess


def _has_replied(quotation: Quotation) -> bool:
    speaker = quotation.speaker
    return speaker is not None and speaker.head.head.lemma in _REPLYING


def _may_be_a_person(phrase: Phrase) -> bool:
    """A surname alone is often taken for a firm's name."""
    is_lone_name = phrase.form == "name" and phrase.first is phrase.last and phrase.text.istitle()
    return is_person(phrase.head) or (is_lone_name and phrase.type != "Location")


def _last_word(quotation: Quotation) -> Token:
    tree, _, end = quotation.parts[-1]
    return tree.tokens[end - 1]


def _is_dialogue(frames: Frames, quotations: list[Quotation]) -> bool:
    """People who talk to each other take turns. In news, a bare quotation goes on from the last."""
    lively = sum(any(token.text in ("?", "!") for token in q.tokens()) for q in quotations)
    if lively < max(2, _LIVELY_SHARE * len(quotations)):
        return False
    indirect = sum(
        clause.verb.lemma == "say" and clause.complement not in frames.quoted
        for clauses in frames.clauses
        for clause in clauses
        if clause.complement
    )
    return indirect < _INDIRECT_SHARE * len(quotations)


def _is_seldom_named(quotations: list[Quotation]) -> bool:
    """A history that prints letters and papers does not take them from whoever spoke last."""
    named = [bool(q.speaker) for q in quotations if not q.continues and is_set_apart(q)]
    return len(named) > 3 and sum(named) < _NAMED_SHARE * len(named)


def _is_main(clause: Clause) -> bool:
    return clause.verb.first_conjunct().dep in ("ROOT", "parataxis")
