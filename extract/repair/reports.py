"""Hang reported words on their verb of saying, where the parser has put them elsewhere."""

from extract.clauses.actors import can_act
from extract.lexicon import words
from extract.repair.coordination import join
from extract.speakers.quote_marks import MARKS
from extract.tree import Token, Tree

_ALWAYS_WITH_CONTENT = words("verbs-with-content")
_SPEECH = words("reporting-verbs", "speech-acts", "withholding-verbs")
_ACTS_OF_PEOPLE = words("speech-acts") | {"accept", "offer", "refuse", "agree", "warn", "ask"}
_PAPERS = words("papers")
_PARTICULARS = words("particulars")
_ADDRESSING = words("addressing-verbs")
_CLAUSE_LABELS = frozenset({"relcl", "acl", "advcl", "ccomp", "conj", "appos", "dep"})


def repair_report(tree: Tree, verb: Token) -> None:
    """`verb` is a reporting verb."""
    if verb.lemma not in _ALWAYS_WITH_CONTENT:
        return
    if verb.dep == "conj" and tree.after(verb) == ",":
        _tag_after_conjunction(tree, verb)
    for child in list(verb.children):
        if child.dep == "conj" and _has_that(child) and verb.child("ccomp"):
            child.dep = "ccomp"  # "Said that it sank, and that nobody drowned"
        elif child.dep == "conj" and (
            content := _goes_on_from(tree, verb, child) or _interrupted(tree, verb, child)
        ):
            join(child, content)
        elif child.dep == "ccomp" and child.i > verb.i and verb.tag == "VBD":
            for later in child.conjuncts()[1:]:
                if _is_speakers_act(later) or _needs_the_speaker(later, child):
                    join(later, verb)
    if verb.lemma == "tell" and not verb.child("dobj", "dative", "auxpass"):
        _addressee(verb)
    if verb.child("ccomp", "xcomp", "auxpass"):
        return
    if verb.dep == "parataxis" or (verb.child("dobj") and verb.lemma not in _ADDRESSING):
        return
    if content := _after_that(tree, verb) or _directly_after(verb):
        content.attach(verb, "ccomp")


def _tag_after_conjunction(tree: Tree, verb: Token) -> None:
    """ "Closed the yard and, Marr said, dumped the oil": Marr tells only of the dumping."""
    subject = verb.child("nsubj")
    start = min(token.i for token in subject.subtree()) if subject else 0
    if start < 2 or tree.tokens[start - 1].text != "," or tree.tokens[start - 2].tag != "CC":
        return
    told = (c for c in verb.children if c.i > verb.i and c.tag[0] == "V" and not c.phrase)
    if content := next(told, None):
        content.attach(verb.head, "conj")
        verb.attach(content, "parataxis")


def _goes_on_from(tree: Tree, verb: Token, later: Token) -> Token | None:
    """ "Said profit fell but sales rose". After ", but" it may be the writer who goes on."""
    content, subject = verb.child("ccomp"), later.child("nsubj", "nsubjpass", "expl")
    if not content or not verb.i < content.i < later.i or later.lemma in _SPEECH:
        return None
    between = tree.tokens[content.i : later.i]
    if later.tag[0] != "V" or any(token.text in MARKS or token.text == ";" for token in between):
        return None
    is_foretold = verb.tag == "VBD" and later.has_word(("would", "will", "might"))
    if not subject:
        is_unlike = (
            verb.tag == "VBD" and later.tag in ("VB", "VBG") and not later.has_word(("did",))
        )
        return content if is_foretold or (is_unlike and not later.has_word(("could",))) else None
    joint = next((token for token in reversed(between) if token.dep == "cc"), None)
    has_same_subject = subject.tag == "PRP" and content.has_word((subject.lower,))
    # After "had claimed", a plain past tense is the writer's story again.
    is_run_on = (not joint or tree.before(joint).isalnum()) and not verb.has_word(("had",))
    return content if is_foretold or has_same_subject or is_run_on else None


def _interrupted(tree: Tree, verb: Token, later: Token) -> Token | None:
    """ "The figure is rough, Marr said, and could rise": the figure could."""
    content = verb.child("ccomp")
    if not content or content.i > verb.i or later.child("nsubj", "nsubjpass"):
        return None
    joint = next((c for c in verb.children if c.dep == "cc" and c.i > verb.i), None)
    if not joint or tree.before(joint) != "," or any(t.text in MARKS for t in tree.tokens):
        return None
    is_speakers = later.tag == verb.tag and (later.lemma in _SPEECH or content.tag != later.tag)
    return None if is_speakers else content


def _needs_the_speaker(later: Token, content: Token) -> bool:
    """ "Said the policy was wrong and accepted the blame": a policy accepts nothing."""
    subject = content.child("nsubj", "nsubjpass")
    if not subject or later.child("nsubj", "nsubjpass", "aux", "auxpass") or later.tag != "VBD":
        return False
    is_thing = subject.tag in ("NN", "NNS") and not can_act(subject)
    return is_thing and later.lemma in _ACTS_OF_PEOPLE and subject.lemma not in _PAPERS


def _addressee(tell: Token) -> None:
    """In "told the Courier changes were made", the Courier is told, and is no kind of change."""
    content = tell.child("ccomp")
    subject = content.child("nsubj", "nsubjpass") if content and content.i > tell.i else None
    name = subject.child("compound", "nmod") if subject else None
    if subject and name and name.phrase and name.phrase.form == "name":
        if min(word.i for word in subject.subtree()) == tell.i + 1:
            for article in [c for c in subject.children if c.dep == "det" and c.i < name.i]:
                article.attach(name, "det")
            name.attach(tell, "dobj")
            if subject.phrase and subject.phrase.of is name.phrase:
                subject.phrase.of = None


def _is_speakers_act(verb: Token) -> bool:
    """ "Said it had lost money but declined to give figures", "and added that": the writer goes on."""
    if verb.child("nsubj", "nsubjpass"):
        return False
    if verb.lower == "added":
        return verb.child("ccomp") is not None
    if verb.lower in ("declined", "refused"):
        withheld = verb.child("xcomp")
        return withheld is not None and withheld.lemma in _SPEECH
    is_withheld = verb.child("neg") is not None and verb.has_word(("would", "did"))
    told = verb.child("dobj")
    is_about_telling = told.lemma in _PARTICULARS if told else verb.lemma in ("say", "elaborate")
    return is_withheld and is_about_telling and verb.lemma in _SPEECH


def _has_that(verb: Token) -> bool:
    return any(child.dep == "mark" and child.lower == "that" for child in verb.children)


def _after_that(tree: Tree, verb: Token) -> Token | None:
    """ "Said at a rally that Norvik sank it": the clause does not describe the rally."""
    for token in tree.tokens[verb.i + 1 :]:
        content = token.head
        if token.lower != "that" or content.i <= token.i or content.dep not in _CLAUSE_LABELS:
            continue
        subject = content.child("nsubj", "nsubjpass", "expl")
        above = next((t for t in content.ancestors() if t.tag[0] == "V" and not t.phrase), None)
        if subject and subject is not token and above is verb:
            token.dep, token.tag = "mark", "IN"
            return content
    return None


def _directly_after(verb: Token) -> Token | None:
    """ "Says hackers are taking aim": a whole clause with no conjunction is no circumstance."""
    for child in verb.children:
        if child.i > verb.i and child.dep in ("advcl", "conj", "dep"):
            subject = child.child("expl", "nsubj", "nsubjpass")
            if subject and min(token.i for token in subject.subtree()) == verb.i + 1:
                return child
    return None
