"""Hang words where they belong, once phrases are marked."""

from extract.clauses.actors import can_act
from extract.clauses.subjects import AGENT_PARTICIPLES
from extract.ellipsis.gapping import repair_gap
from extract.ellipsis.verb_phrases import repair_inversion
from extract.facts.standing import OF_THE_MIND
from extract.lexicon import words
from extract.lexicon.classes import REPORTING
from extract.lexicon.events import EVENT_NOUNS
from extract.repair.appositions import repair_apposition
from extract.repair.coordination import join, repair_coordination
from extract.repair.reports import repair_report
from extract.tree import FINITE_TAGS, NOUN_TAGS, Token, Tree

_ADDRESSING = words("addressing-verbs")
_GOVERNING_NOUNS = words("planning", "instruments", "nouns-of-the-will")
_CONTROLLING = words("object-control-verbs", "subject-control-verbs")
_TWO_OBJECTS = words("two-object-verbs")
_PAPERS = words("papers")
_TELLING = REPORTING | {"disclose", "ask", "urge", "seek", "request", "demand", "propose"}
_HOLDINGS = words("holdings")
_OF_CHANGES = frozenset({"caused", "triggered", "sparked", "prompted", "driven", "fuelled"})
_CHANGES = frozenset("rise fall drop increase decline surge jump slump loss shortage delay".split())
_JOINING_TAGS = frozenset({"CC", ",", ":"})


def repair_attachments(tree: Tree) -> None:
    for token in tree.tokens:
        if token.tag in _JOINING_TAGS:
            repair_gap(tree, token)
        elif token.dep == "acl" and token.head.lower == "order" and token.head.head.lower == "in":
            token.attach(token.head.head.head, "advcl")  # "In order to" is a purpose.
        elif token.dep == "prep" and token.head.tag[0] == "V":
            _phrase_of_noun(token)
        elif token.dep in ("nmod", "compound") and token.head.head.lemma in _TWO_OBJECTS:
            _receiver_of_money(token)
        elif token.lower == "back" and token.dep == "advmod" and token.head.i + 1 == token.i:
            token.dep = "prt" if token.head.child("dobj") else token.dep
        elif token.dep == "advmod" and token.head.lemma == "step" and token.lower == "down":
            token.dep = "prt"
        elif token.dep == "appos":
            repair_apposition(token)
        elif token.dep == "prt" and token.head.i + 1 < token.i and token.has_word(("of",)):
            _particle_of_noun(tree, token)
        if token.tag[0] != "V" or token.phrase:
            continue
        if token.dep in ("conj", "aux"):
            repair_inversion(tree, token)
        if token.dep in ("conj", "advcl"):
            repair_coordination(tree, token)
        if token.tag == "VBG" and token.lemma in _TELLING:
            _participle_of_paper(tree, token)
        if token.lemma in REPORTING:
            _inverted_speaker(tree, token)
            repair_report(tree, token)
        if token.dep == "conj" and token.tag in FINITE_TAGS and _cannot_join(token.head):
            _verb_joined_wrongly(token)
        elif token.dep in ("advcl", "xcomp") and token.tag == "VB" and token.has_word(("to",)):
            _infinitive_of_noun(tree, token)
            _purpose_after_object(token)
        elif token.dep == "ccomp" and token.i < token.head.i:
            _spliced_sentence(tree, token)
        elif token.dep == "acl" and token.lower in AGENT_PARTICIPLES and not can_act(token.head):
            _participle_of_clause(token)
        elif token.dep == "acl" and token.lower in _OF_CHANGES:
            _participle_of_change(token)


def _receiver_of_money(name: Token) -> None:
    """In "fined Norvik 3 crore rupees", Norvik is no part of the amount."""
    money, verb = name.head, name.head.head
    if name.phrase and money.phrase and money.phrase.type == "Money" and money.dep == "dobj":
        if name.phrase.form == "name" and name.phrase.first.i == verb.i + 1:
            name.attach(verb, "dative")
            money.phrase.of = None


def _inverted_speaker(tree: Tree, verb: Token) -> None:
    """In `"...," said Marr`, Marr is the subject, though she stands where an object would."""
    if tree.before(verb) in (",", '"', "''") and not verb.child("nsubj", "nsubjpass"):
        speaker = verb.child("dobj", "npadvmod", "attr", "dep")
        if speaker and speaker.phrase and speaker.i > verb.i and verb.tag in ("VBD", "VBZ"):
            speaker.dep = "nsubj"


def _spliced_sentence(tree: Tree, verb: Token) -> None:
    """ "It is not leadership, it is posturing": the first clause is no complement of the second."""
    second = verb.head
    between = tree.tokens[verb.i : second.i]
    if any(token.tag == "''" for token in between):
        return
    is_parted = any(token.text == ";" for token in between)
    if second.lemma in OF_THE_MIND:
        is_spliced = _has_own_words(second, is_parted)
    else:
        is_complete = second.child("dobj", "attr", "acomp", "xcomp", "prep", "expl", "auxpass")
        is_spliced = bool(is_complete) or second.lemma == "be" or is_parted
    if is_spliced:
        verb.dep = "parataxis"


def _has_own_words(saying: Token, is_parted: bool) -> bool:
    """In "it rained; Marr says it is spring", the first words are not Marr's."""
    if saying.child("dobj") and saying.child("nsubj") and saying.lemma not in _ADDRESSING:
        return saying.dep != "relcl"
    return is_parted and any(
        c.i > saying.i and c.dep in ("ccomp", "xcomp") for c in saying.children
    )


def _purpose_after_object(verb: Token) -> None:
    """In "left Miami to teach", Miami does not teach."""
    above = verb.head
    if verb.dep == "xcomp" and above.tag[0] == "V" and above.lemma not in _CONTROLLING:
        if (thing := above.child("dobj")) and above.i < thing.i < verb.i:
            verb.dep = "advcl"


def _participle_of_paper(tree: Tree, verb: Token) -> None:
    """In "a filing with the SEC disclosing its stake", the SEC only gets the filing."""
    name = tree.tokens[verb.i - 1] if verb.i else verb
    is_attached = verb.head is name or name.head is verb
    if not is_attached or not name.phrase or name.phrase.form != "name":
        return
    word = verb.head if name.head is verb else name.head
    is_sent = word.lower in ("with", "to") and any(
        t.lemma in _PAPERS or t.lemma in ("file", "write") for t in word.ancestors()
    )
    above = next((t for t in word.ancestors() if t.tag[0] == "V" and t.dep != "xcomp"), None)
    if is_sent and above:
        name.attach(word, "pobj")
        verb.attach(above, "advcl")


def _participle_of_clause(verb: Token) -> None:
    """In "reported a loss citing low prices", the loss cites nothing."""
    above = next((t for t in verb.ancestors() if t.tag[0] == "V" and not t.phrase), None)
    if above and above.i < verb.head.i:
        verb.attach(above, "advcl")


def _participle_of_change(verb: Token) -> None:
    """In "a rise in prices caused by drought", the rise is caused."""
    preposition = verb.head.head
    if verb.head.dep == "pobj" and preposition.lower in ("in", "of"):
        if preposition.head.lemma in _CHANGES and preposition.head.tag in NOUN_TAGS:
            verb.attach(preposition.head, "acl")


def _particle_of_noun(tree: Tree, particle: Token) -> None:
    """ "Cancelled the spin off of Halden" cancels nothing off."""
    noun = tree.tokens[particle.i - 1]
    if noun.dep == "dobj" and noun.tag == "NN" and particle.lower in ("off", "up"):
        for word in list(particle.children):
            word.attach(noun, word.dep)
        particle.attach(noun, "flat")


def _cannot_join(token: Token) -> bool:
    """A verb with a tense is coordinated with no noun, and with no infinitive."""
    if token.dep == "ccomp" and token.head.i < token.i and token.has_word(("would", "will")):
        later = token.child("conj")  # "Said that Marr would sign, and played down the rumours"
        if (
            later
            and later.tag == token.head.tag
            and later.lemma != "be"
            and not later.child("nsubj")
        ):
            return True
    return (
        token.tag[0] != "V"
        or bool(token.phrase)
        or any(c.tag == "TO" and c.dep == "aux" for c in token.children)
    )


def _verb_joined_wrongly(verb: Token) -> None:
    """ "Resigns after the trial and moves to Florida": it is the resigning that it goes with."""
    partner = next((t for t in verb.ancestors() if not _cannot_join(t)), None)
    if partner and partner.i < verb.i:
        join(verb, partner)


def _infinitive_of_noun(tree: Tree, verb: Token) -> None:
    """ "Ended an agreement for Fujitsu to buy it": the infinitive tells what was agreed."""
    to = next(child for child in verb.children if child.lower == "to")
    for noun in (tree.tokens[max(to.i - 1, 0)], verb.head.child("dobj")):
        if noun and noun.i < verb.i and noun.tag in NOUN_TAGS and noun.lemma in _GOVERNING_NOUNS:
            if not noun.child("acl", "relcl") and verb not in noun.ancestors():
                verb.attach(noun, "acl")
                return


def _phrase_of_noun(word: Token) -> None:
    """ "Bought shares in Halden", "approved the sale of X by Y": the phrase belongs to the noun."""
    verb, inner = word.head, word.child("pobj")
    noun = verb.child("dobj")
    if not noun and word.lower == "by" and word.head.tag != "VBN":  # "Vote on the sale of X by Y"
        first = verb.child("prep")
        noun = first and first.child("pobj")
    if noun and inner and inner.phrase and inner.phrase.form == "name" and noun.i < word.i:
        is_holding = word.lower == "in" and noun.lemma in _HOLDINGS and noun.i + 1 == word.i
        if (is_holding and inner.phrase.type != "Location") or (
            word.lower == "by" and noun.lemma in EVENT_NOUNS
        ):
            word.attach(noun, "prep")
