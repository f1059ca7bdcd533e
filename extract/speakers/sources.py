"""Who speaks, where a verb or a noun says that something was said."""

from extract.clauses.actors import is_person
from extract.clauses.clause import Clause
from extract.clauses.participants import participant
from extract.lexicon import words
from extract.tree import Phrase, Token, Tree

SPEECH_NOUNS = words("speech-nouns")
DOCUMENTS = SPEECH_NOUNS | words("documents")
_BODIES = words("organisation-nouns", "public-bodies")
# Those who are speaking or listening now.
PRESENT = frozenset({"i", "we", "you"})
_NOBODY = frozenset("nobody none anyone anybody nothing everything there".split())
# "One of the pilots" is somebody.
_NOBODY_ALONE = frozenset("this that which what all one".split())
_INFERRED_SUBJECT = ("open", "purpose", "guessed", "noun infinitive")
_ADDRESSING = words("addressing-verbs")
_CITING = frozenset({"quote", "cite", "report"})
_UTTERING = frozenset(
    {"make", "write", "issue", "give", "release", "repeat", "publish", "send", "deliver"}
)


def source_of(clause: Clause) -> Phrase | None:
    """Who says or thinks what is under this clause."""
    who = _cited(clause.verb) or clause.agent or _inverted_subject(clause)
    if who and clause.rule in ("participle", "relative"):
        who = _able_to_speak(who, clause)
        if who.lemma in DOCUMENTS and (author := source_of_noun(clause.tree, who)):
            return author  # "Marr issued a statement saying that"
    if not who or _is_nobody(who):
        return None
    source = _named_in_apposition(clause, who) or participant(clause.tree, who)
    is_inferred = clause.rule.startswith(_INFERRED_SUBJECT)
    if source.form == "date" or (is_inferred and who.tag == "NN" and not can_be_cited(source)):
        return None
    return source


def source_of_noun(tree: Tree, noun: Token) -> Phrase | None:
    """Marr, in "Marr's claim", "a claim by Marr" and "Marr made a claim"."""
    who = noun.child("poss")
    for child in noun.children:
        if child.dep == "prep" and child.lower in ("by", "from"):
            who = who or child.child("pobj")
    if not who and noun.dep == "dobj" and noun.head.lemma in _UTTERING:
        who = noun.head.child("nsubj")
    if who and who.phrase and who.phrase.form not in ("date", "amount"):
        return participant(tree, who)
    return None


def has_a_voice(phrase: Phrase) -> bool:
    """A person or a body, which a figure, a result or a phrase is not."""
    return is_person(phrase.head) or phrase.form == "name" or phrase.head.lemma in _BODIES


def can_be_cited(phrase: Phrase) -> bool:
    return has_a_voice(phrase) or phrase.head.lemma in DOCUMENTS


def _is_nobody(who: Token) -> bool:
    is_bare = who.lower in _NOBODY_ALONE and not who.child("prep")
    return is_bare or who.lower in _NOBODY or who.has_word(("no",))


def _named_in_apposition(clause: Clause, who: Token) -> Phrase | None:
    """In "a spokesman for Norvik, Ilse Marr, said", the parser may take Marr for Norvik's name."""
    is_named = who.phrase is not None and who.phrase.form == "name"
    if is_named or who.tag == "NNS" or who.i > clause.verb.i:
        return None
    for token in who.subtree():
        name = token.phrase
        if token.dep == "appos" and name and name.form == "name" and not token.child("conj"):
            is_last = clause.tree.after(name.last) == "," and name.last.i + 2 == clause.verb.i
            if is_last and (who.lower == "one" or (name.type == "Person" and is_person(who))):
                return name
    return None


def _cited(verb: Token) -> Token | None:
    """ "The agency quoted Marr as saying", and ", the agency quoted Marr" after her words."""
    if verb.lemma == "quote":
        quoted = verb.child("dobj", "nsubjpass")
        return quoted if quoted and quoted.phrase and has_a_voice(quoted.phrase) else None
    if verb.tag != "VBG":
        return None
    citing = verb.head.head if verb.head.lower == "as" else verb.head
    if verb.head.lower != "as" and not verb.has_word(("as",)):
        return None
    for above in (citing, *citing.ancestors()):
        if above.tag[0] == "V" and not above.phrase:
            return above.child("dobj", "nsubjpass") if above.lemma in _CITING else None
    return None


def _inverted_subject(clause: Clause) -> Token | None:
    """ "Sighed Marr" after a quotation, where the parser sees an object."""
    verb = clause.verb
    if verb.tag not in ("VBD", "VBZ") or clause.tree.before(verb) not in (",", '"', "''", "'"):
        return None
    if verb.lemma in _ADDRESSING:
        return None
    return next((word for word in clause.objects if word.phrase and word.i > verb.i), None)


def _able_to_speak(noun: Token, clause: Clause) -> Token:
    """In "called for calm arguing that", and "voters in Ohio who say", the nearest noun is silent."""
    phrase, verb = noun.phrase, clause.verb
    if not phrase or is_person(noun) or noun.lemma in DOCUMENTS:
        return noun
    if clause.rule == "relative":
        is_setting = noun.dep == "pobj" and noun.head.lower in ("in", "on", "at", "from", "across")
        is_setting = is_setting and noun.tag in ("NN", "NNP") and verb.has_word(("who",))
        return noun.head.head if is_setting and noun.head.head.phrase else noun
    if verb.tag != "VBG" or (has_a_voice(phrase) and phrase.type != "Location"):
        return noun
    for above in noun.ancestors():
        if above.lemma in DOCUMENTS and above.phrase:
            return above
        if subject := above.child("nsubj"):
            return subject
    return noun
