"""What a noun or a preposition makes of the clause under it."""

from extract.clauses.clause import Clause
from extract.factuality.governors import (
    ASKING,
    CANCELLING,
    CLAIM_NOUNS,
    DENYING,
    FALSE,
    IMPLYING,
    NEGATING,
    PLANNING,
    UNGOVERNED,
    Effect,
    Government,
)
from extract.lexicon import words
from extract.tree import NOUN_TAGS, Token

_ACCUSING = words("accusing")
_ACQUITTING = words("acquitting")
_EVIDENCE = words("evidence-nouns")
_BRINGING_ABOUT = words("bringing-about")
_CREATING = words("creating")
_CALLED_OFF = words("called-off")
_UNSURE = words("unsure")
_HAVING_DONE = frozenset("convict admit responsible history record habit process".split())
_SEEKING = frozenset("call demand propose seek want need recommend advocate".split())
_NO_THING = frozenset("anything anyone anybody none nobody".split())


def is_definite(noun: Token) -> bool:
    return bool(noun.child("poss")) or noun.has_word(("the", "this", "that", "these", "those"))


def holder_of(noun: Token, around: Clause | None) -> Clause | None:
    """`around`, if the noun is its subject or object, or follows one of its prepositions."""
    head = noun.first_conjunct().head
    if head.head.lower in ("away", "out"):  # "Walked away from the deal"
        head = head.head
    return around if around and around.verb in (head, head.head) else None


def is_acted_on(noun: Token, clause: Clause) -> bool:
    noun = noun.first_conjunct()
    if noun.dep == "pobj":  # "Pulled out of the deal"
        return noun.head.lower in ("of", "from") and not clause.objects and not clause.passive
    return noun.dep != "nsubj" or not clause.objects


def overruled(noun: Token, around: Clause | None) -> Government | None:
    """A plan that is dropped, or a claim that is denied, takes with it what it was about."""
    if noun.has_word(_CALLED_OFF):
        return Government(None, "fail", "cancel")
    holder = holder_of(noun, around)
    if not holder:
        return None
    action = _with_adverb(holder)
    if action in CANCELLING and is_acted_on(noun, holder):
        return None if holder.factuality == "Denied" else Government(holder, action, "cancel")
    if action in DENYING and noun.first_conjunct().dep in ("dobj", "nsubjpass"):
        return Government(holder, action, "negate")
    if action == "dismiss" and noun.head.lower == "as":  # "Dismissed as nonsense reports that"
        return Government(holder, action, "negate")
    if holder.subject is noun and holder.verb.lemma in ("be", "prove"):
        verdict = holder.objects[0].lemma if holder.objects else ""
        if verdict in FALSE or verdict == "wrong":
            return Government(holder, verdict, "negate")
        if verdict == "true" and holder.negated:
            return Government(holder, verdict, "imply")
    return None


def _with_adverb(clause: Clause) -> str:
    """The parser does not see a particle in "fell through" and "walked away"."""
    phrasal = f"{clause.verb.lemma} {clause.tree.after(clause.verb)}"
    return phrasal if phrasal in CANCELLING else clause.action


def over_noun(noun: Token, clause: Clause, around: Clause | None) -> Government:
    """ "An agreement to buy", "claims that it sold": the noun governs, under its own verb."""
    word = noun.lemma
    is_content = clause.is_infinitive or word in CLAIM_NOUNS or word in _EVIDENCE
    if word in NEGATING:
        if noun.has_word(_UNSURE):
            return Government(None, "possible", "suppose", is_negative=True)
        return _under_holder(noun, around, "negate")
    if is_content and (government := overruled(noun, around)):
        return government
    if not clause.is_infinitive:
        if word == "fact":
            return _under_holder(noun, around, "grant")
        if noun.dep == "attr" and (word == "case" or word in FALSE):
            return Government(around, word, "imply" if word == "case" else "negate")
        is_doubted = word in CLAIM_NOUNS or noun.has_word(("no", "any", "little"))
        if word == "doubt" and noun.has_word(("no", "little")):
            return UNGOVERNED
        if is_doubted or word in _EVIDENCE:
            effect: Effect = "suppose" if is_doubted else "imply"
            government = _under_holder(noun, around, effect)
            is_lacking = government.parent and government.parent.factuality == "Denied"
            return government._replace(effect="suppose") if is_lacking else government
        return UNGOVERNED
    if noun.head is noun and clause.tree.kind == "Title":  # "Norvik to buy Halden"
        return Government(None, "plan", "plan")
    if noun.has_word(("first", "last", "only")) or noun.lower in ("first", "last"):
        holder = holder_of(noun, around)
        return Government(holder, word, "suppose" if holder and holder.negated else "imply")
    return _under_holder(noun, around, "plan" if word in PLANNING else "suppose")


def _under_holder(noun: Token, around: Clause | None, effect: Effect) -> Government:
    """ "Its decision to sell" was taken, whatever is said of it. "A decision" need not have been."""
    holder, word = holder_of(noun, around), noun.lemma
    is_lacking = noun.has_word(("no",))
    if is_lacking and effect == "plan" and not (holder and holder.negated):
        return Government(None, word, "negate")  # "With no plans to sell"
    if not holder or holder.factuality == "Asserted":
        return Government(holder, word, effect)
    is_made = holder.verb.lemma in _BRINGING_ABOUT and (
        noun.first_conjunct().dep in ("dobj", "nsubjpass") or holder.rule == "existential"
    )
    if is_definite(noun) or (noun.dep == "nsubj" and not is_lacking):
        is_open = is_made and effect == "plan" and holder.verb.lemma not in ("announce", "receive")
        return Government(None, word, "suppose" if is_open else effect)
    if is_made or is_lacking or noun.has_word(("any",)):
        return Government(holder, word, effect)
    return Government(None, word, "suppose")


def over_description(noun: Token, clause: Clause, around: Clause | None) -> Government:
    """A relative clause or a participle holds, unless there may be no such thing as it describes."""
    if noun.has_word(("any", "no")) or noun.lower in _NO_THING:
        return Government(None, "any", "suppose")
    holder = holder_of(noun, around)
    if (
        holder
        and noun.dep in ("dobj", "pobj")
        and noun.tag in ("NN", "NNS")
        and not is_definite(noun)
    ):
        word, is_close = holder.verb.lemma, not noun.has_word((",",))
        if word in ("avoid", "prevent", "stop") and clause.verb.tag == "VBG" and is_close:
            return Government(holder, word, "negate")  # "To avoid children catching it"
        if word in _SEEKING and is_close and clause.verb.tag != "VBD":
            return Government(None, word, "suppose")  # "Called for laws governing it"
    if not holder or holder.factuality == "Asserted":
        return UNGOVERNED
    if _shares_its_fate(noun, clause, holder):
        return Government(None, holder.modality or "plan", "suppose")
    if _picks_out_whoever(noun, clause, holder):
        return Government(None, "any", "suppose")
    is_any_one = noun.has_word(("a", "an")) and not noun.has_word((",",))
    if holder.modality == "if" and not is_definite(noun) and noun.tag in ("NN", "NNS"):
        return UNGOVERNED if noun.has_word((",",)) else Government(None, "if", "suppose")
    is_past = clause.verb.tag == "VBD" or (clause.verb.tag == "VBN" and not clause.passive)
    if (
        not is_any_one
        or is_past
        or any(o.head.phrase and o.head.phrase.form == "date" for o in clause.obliques)
    ):
        return UNGOVERNED
    role = noun.first_conjunct().dep
    is_imagined = (
        role == "attr"  # "Is not a man who lies"
        or (role == "dobj" and holder.verb.lemma in _CREATING)
        or (role == "nsubj" and holder.verb.has_word(("would",)))
    )
    return Government(None, holder.modality or "any", "suppose") if is_imagined else UNGOVERNED


def _picks_out_whoever(noun: Token, clause: Clause, holder: Clause) -> bool:
    """ "Holders who accept the offer will get cash" does not say that any accept."""
    is_anyone = noun.lower == "those" or (noun.tag == "NNS" and not is_definite(noun))
    is_simple = clause.verb.tag == "VBP" and not clause.auxiliaries and clause.verb.dep == "relcl"
    is_ahead = any(word.tag == "MD" for word in holder.auxiliaries)
    return is_anyone and is_simple and is_ahead and not noun.has_word((",",))


def _shares_its_fate(noun: Token, clause: Clause, holder: Clause) -> bool:
    """ "Would have it sold", "would be cut, with limits imposed", "would make a bank worth more"."""
    if clause.rule != "participle" or holder.state == "Completed":
        return False
    if any(o.head.phrase and o.head.phrase.type in ("Date", "Person") for o in clause.obliques):
        return False
    if noun.dep == "pobj":
        return noun.head.lower == "with" and clause.tree.before(noun.head) == ","
    is_wished = holder.verb.lemma in ("have", "want") and not is_definite(noun)
    return noun.dep == "dobj" and (is_wished or holder.verb.lemma in ("create", "form"))


def over_gerund(preposition: Token, around: Clause | None) -> Government:
    word, head = preposition.lower, preposition.head
    is_alternative = word in ("of", "than") and preposition.has_word(("instead", "rather"))
    if word == "without" or is_alternative:
        is_real = not around or around.factuality == "Asserted"
        return Government(None if is_real else around, word, "negate")
    if word == "from" and (head.lemma in NEGATING or head.lemma in ("keep", "far")):
        return Government(around, head.lemma, "negate")
    if word == "of" and head.lemma in _ACQUITTING:
        return Government(around, head.lemma, "negate")
    if head.tag in NOUN_TAGS and word in ("of", "for") and _is_about_something(head):
        if government := overruled(head, around):
            return government
    if (head.lemma in _ACCUSING or head.lower in _ACCUSING) and word in ("of", "with", "for"):
        return Government(around, head.lemma, "believe")
    if word == "with" and around and around.state == "Future" and head is around.verb:
        return Government(around, word, "imply")  # "Will be cut, with new limits imposed in May"
    if word == "for" and around and around.passive and around.negated and head is around.verb:
        return Government(None, word, "suppose")  # "Was not fired for stealing"
    if _is_circumstance(word, head):
        return UNGOVERNED
    if word in ("by", "before", "while", "in", "through", "upon", "as") and head.tag[0] == "V":
        if head.lemma != "interest":
            return _alongside(word, head, around)
    if head.lemma == "guilty" or head.lemma in _HAVING_DONE:
        is_open = around and around.factuality == "Denied" and head.lemma != "guilty"
        return Government(around, head.lemma, "suppose" if is_open else "imply")
    if head.tag in NOUN_TAGS and head.lemma in PLANNING:
        return _under_holder(head, around, "plan")
    return Government(around, head.lemma, "plan" if head.lemma in PLANNING else "suppose")


def _is_about_something(noun: Token) -> bool:
    return noun.lemma in CLAIM_NOUNS or noun.lemma in PLANNING or noun.lemma == "count"


def _is_circumstance(word: str, head: Token) -> bool:
    if word == "for":  # "Thanked her for coming", but not "called for closing it"
        is_sought = head.lemma in ASKING or head.lemma in ("vote", "argue", "be", "provide")
        return head.tag[0] == "V" and not is_sought
    return word in ("after", "despite", "since", "with") or (word == "by" and head.tag in NOUN_TAGS)


def _alongside(word: str, verb: Token, around: Clause | None) -> Government:
    """A means shares the fate of what is done by it. A time holds even if nothing was done in it."""
    plan = around.complement if around and word == "before" else None
    if plan and plan.has_word(("to",)) and verb.lemma not in IMPLYING:
        return Government(around, word, "suppose")  # "Is due to speak before flying home"
    if not around or around.factuality != "Denied":
        return Government(around, word, "imply")
    if verb.lemma == "succeed":
        return Government(around, word, "imply")
    return (
        UNGOVERNED if word in ("before", "while", "upon") else Government(around, word, "suppose")
    )
