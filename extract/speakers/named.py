"""Find the speaker that the words beside a quotation name."""

from extract.clauses.clause import Clause
from extract.lexicon import words
from extract.lexicon.classes import REPORTING
from extract.speakers.quote_frames import BEFORE_TAG, SPEAKING, Frames, is_one_of, is_set_apart
from extract.speakers.quote_marks import DASHES, MARKS, Quotation
from extract.speakers.sources import DOCUMENTS, SPEECH_NOUNS, has_a_voice, source_of, source_of_noun
from extract.speakers.tags import start_of
from extract.tree import Phrase, Token

_QUOTING = REPORTING | words("quoting-verbs")
_ADDRESSING = words("addressing-verbs")


def named_speaker(frames: Frames, quotation: Quotation) -> Phrase | None:
    found = (find(frames, quotation) for find in (_led_in, _tagged, _signed, _woven))
    return next(filter(None, found), None)


def _led_in(frames: Frames, quotation: Quotation) -> Phrase | None:
    """'Marr said: "..."', also with the quotation in a paragraph of its own."""
    tree, first, _ = quotation.parts[0]
    end = first - 1
    if not end and tree.number and frames.trees[tree.number - 1].tokens:
        tree = frames.trees[tree.number - 1]
        end = len(tree.tokens)
    if not end:
        return None
    pause = tree.tokens[end - 1]
    if pause.text not in (":", ",") and pause.text not in DASHES and pause.tag[0] != "V":
        return None
    before = [clause for clause in frames.verbs_around(tree, quotation) if clause.verb.i < end]
    quoting = [c for c in before if _is_quoting(c) and _is_open(c, pause)]
    if quoting:
        return frames.source(quoting[-1], quotation)
    if pause.text != ":":
        return None
    label = tree.tokens[end - 2]
    name = (label.head if label.dep == "flat" else label).phrase
    if not before and name and name.type == "Person":
        return name  # 'President Marr: "..."'
    noun = next((t for t in reversed(tree.tokens[:end]) if t.lemma in SPEECH_NOUNS), None)
    return source_of_noun(tree, noun) if noun and noun.phrase else None


def _tagged(frames: Frames, quotation: Quotation) -> Phrase | None:
    """'"...," Marr said'. After a question mark, the tag may look like a new sentence."""
    tree, _, end = quotation.parts[-1]
    if not quotation.closed:
        return None
    has_pause = tree.tokens[end - 1].text in BEFORE_TAG
    start = end + 1
    while start < len(tree.tokens) and not tree.tokens[start].text[0].isalnum():
        has_pause |= tree.tokens[start].text == ","
        start += 1
    is_next_sentence = start >= len(tree.tokens)
    if is_next_sentence:
        following = frames.trees[tree.number + 1 : tree.number + 2]
        if not following or following[0].paragraph != tree.paragraph or not following[0].tokens:
            return None
        tree, start = following[0], 0
    start += tree.tokens[start].dep == "advmod"
    for clause in frames.verbs_around(tree, quotation):
        if start_of(clause) <= start <= clause.verb.i:
            if is_next_sentence and not _is_whole_tag(clause, has_pause):
                return None
            source = frames.source(clause, quotation)
            if _is_quoting(clause) or (has_pause and _is_gesture(clause, source, quotation)):
                return source
    return None


def _signed(frames: Frames, quotation: Quotation) -> Phrase | None:
    """'"Plug the well." - Ilse Marr, Visby'"""
    tree, _, end = quotation.parts[-1]
    if not quotation.closed or not is_set_apart(quotation):
        return None
    following = frames.trees[tree.number + 1 : tree.number + 2]
    after = tree.tokens[end + 1 : end + 3] or (following[0].tokens[:2] if following else [])
    if len(after) < 2 or after[0].text not in DASHES:
        return None
    word = after[1].head if after[1].dep == "flat" else after[1]
    name = word.phrase
    if not name or name.form != "name" or name.type != "Person":
        return None
    is_subject = name.tree.after(name.last) not in ("", ",", ".", "(") and word.dep == "nsubj"
    return None if is_subject else name


def _woven(frames: Frames, quotation: Quotation) -> Phrase | None:
    """'Marr called it "a crime that shames us"': the nearest verb of speech above it."""
    tree, first, end = quotation.parts[0]
    if first == 1 and is_set_apart(quotation):
        return None
    frame = {clause.verb: clause for clause in frames.verbs_around(tree, quotation)}
    top = next((t for t in tree.tokens[first:end] if not first <= t.head.i < end), None)
    for token in top.ancestors() if top else ():
        if clause := frame.get(token):
            if is_one_of(clause, SPEAKING) and (source := frames.source(clause, quotation)):
                return source
            if clause.speaker:
                return clause.speaker
    return None


def _is_quoting(clause: Clause) -> bool:
    if clause.verb.lemma == "read":  # A sign reads, but who reads a letter does not say it.
        return clause.subject is not None and clause.subject.lemma in DOCUMENTS
    if clause.verb.lemma == "quote":  # Who quotes a poem is not its author.
        source = source_of(clause)
        return source is not None and (clause.passive or source.head is not clause.subject)
    went_on = f"{clause.verb.lemma} {clause.tree.after(clause.verb)}"
    return is_one_of(clause, _QUOTING) or went_on in _QUOTING


def _is_open(clause: Clause, pause: Token) -> bool:
    """Whether a verb before a quotation can still be waiting for its words."""
    verb = clause.verb
    if pause.tag[0] == "V":
        return verb is pause
    if verb.i + 1 == pause.i:
        return True
    # 'The paper reports that Marr told a magazine: "..."'
    if pause.text == ":" and verb.dep == "ccomp" and verb.lemma in REPORTING:
        return not clause.complement or clause.complement.i > pause.i
    if verb.first_conjunct().dep not in ("ROOT", "advcl", "xcomp", "pcomp", "parataxis"):
        return False
    if pause.text == ":":
        return True
    told = (clause.complement, None if verb.lemma in _ADDRESSING else verb.child("dobj"))
    return not any(word and verb.i < word.i < pause.i for word in told)


def _is_whole_tag(clause: Clause, has_pause: bool) -> bool:
    """ "Marr asked." tags what came before. "Marr said no." and "The boy laughed." do not."""
    verb, tree = clause.verb, clause.tree
    if not _is_quoting(clause) or clause.complement or not (has_pause or verb.lemma in REPORTING):
        return False
    # A tag's first word has a capital only if it always has one.
    if not tree.tokens[0].tag.startswith("NNP") and tree.tokens[0].text != "I":
        return False
    if verb.child("dobj") and verb.lemma not in _ADDRESSING:
        return False
    return tree.tokens[-1].text != ":" and not any(token.text in MARKS for token in tree.tokens)


def _is_gesture(clause: Clause, source: Phrase | None, quotation: Quotation) -> bool:
    """'"Never," Marr beamed': any verb will do after a whole utterance, if a person is its subject."""
    verb, content = clause.verb, clause.complement
    is_bare = (not content or content.i < verb.i) and verb.tag in ("VBD", "VBZ")
    return is_bare and source is not None and has_a_voice(source) and is_set_apart(quotation)
