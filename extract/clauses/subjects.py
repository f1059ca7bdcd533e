"""Find the subject of a verb that has none of its own."""

from extract.clauses.actors import ACTOR_NOUNS, can_act
from extract.clauses.clause import Clause, Oblique, enclosing
from extract.clauses.relatives import OBJECT_CONTROL, predicated
from extract.coref.empty import is_empty_it
from extract.lexicon import words
from extract.lexicon.classes import REPORTING
from extract.tree import NOUN_TAGS, Token

_INSTRUMENTS = words("instruments") - {"ability", "power", "opportunity", "right"}
_OF_THE_WILL = words("planning", "instruments", "nouns-of-the-will")
_ANSWERING = frozenset("receive weigh reject accept oppose review study block dismiss get".split())
_SUBJECT_CONTROL = words("subject-control-verbs")
AGENT_PARTICIPLES = words("participles-of-agents")
_OCCASIONS = frozenset("trouble difficulty time problem fun challenge success luck job".split())
INTRANSITIVE = words("never-with-objects")
_RESULT_PARTICIPLES = words("participles-of-result")
_TOOLS = frozenset("software tool device system method technique equipment machine service".split())
_BLAMING = words("blaming-verbs")
_SETTINGS = words("settings")
_AIMS = words("aims") | _OF_THE_WILL
_CALLING_ON = frozenset("call wait arrange ask rely appeal turn look count depend".split())
_TOUGH = words("tough-adjectives")
_APPOINTING = words("appointing-verbs")
_QUANTITIES = frozenset("more much less little enough all most".split())


def find_subject(clause: Clause, clauses: dict[Token, Clause]) -> None:
    verb = clause.verb
    above = enclosing(verb, clauses)
    participle = verb.tag == "VBN" and not clause.auxiliaries
    if verb.dep == "conj" and verb.head in clauses:
        _coordinated(clause, clauses[verb.head])
    elif verb.dep in ("acl", "relcl") and not clause.is_infinitive:
        clause.subject, clause.rule = _participle_subject(clause, above), "participle"
        clause.passive |= participle or (verb.tag == "VBD" and bool(verb.child("agent")))
    elif verb.dep in ("acl", "relcl"):
        clause.subject = (
            verb.head
            if clause.passive and verb.head.lemma not in _OF_THE_WILL | _SETTINGS
            else _planner(verb.head, above)
        )
        if clause.passive and clause.tree.before(clause.auxiliaries[0]) == ",":
            clause.subject = verb.head  # "Drew up plans, to be shown in May"
        clause.rule = "noun infinitive"
    elif above and verb.dep in ("xcomp", "ccomp", "advcl", "pcomp", "conj", "dep", "acomp", "oprd"):
        clause.subject = _controller(clause, above)
        clause.rule = (
            "purpose" if verb.dep == "advcl" and clause.is_infinitive else f"open {verb.dep}"
        )
        clause.passive |= participle and not clause.objects
        if verb.head.lemma in _TOUGH and clause.subject and _lacks_its_object(clause):
            clause.subject = None  # What is "hard to sell" sells nothing.
    elif participle and not clause.objects:
        clause.passive = True
    if verb.head is verb and not clause.subject and verb.tag in ("VBD", "VBZ", "VBP"):
        # A parse that hangs the subject's own clause on the verb.
        before = [c for c in verb.children if c.dep in ("ccomp", "parataxis")]
        clause.subject = next(
            (s for c in before if c.i < verb.i and (s := c.child("nsubj", "nsubjpass"))), None
        )
        clause.rule = "guessed" if clause.subject else clause.rule


def _lacks_its_object(clause: Clause) -> bool:
    return clause.is_infinitive and not (clause.passive or clause.complement or clause.objects)


def _coordinated(clause: Clause, first: Clause) -> None:
    clause.subject = first.subject
    verb = clause.verb
    if first.subject and first.subject.head is not first.verb and first.rule != "conj":
        clause.rule = first.rule  # Its subject is as much of a guess.
    same_form = verb.tag == first.verb.tag or (
        {verb.tag, first.verb.tag} == {"VBN", "VBD"} and not clause.objects and first.passive
    )
    is_active = first.passive and (
        verb.child("dobj", "xcomp", "ccomp") or verb.lemma in INTRANSITIVE
    )
    if not clause.auxiliaries and same_form and not is_active:
        clause.auxiliaries, clause.passive = first.auxiliaries, first.passive
    elif (
        verb.tag == "VBN"
        and not clause.auxiliaries
        and first.verb.lemma == "be"
        and not clause.objects
    ):
        clause.passive = True


def _planner(noun: Token, above: Clause | None) -> Token | None:
    """Who is to act in "Norvik's plan to buy" and "Norvik signed an agreement to buy"."""
    for child in noun.children:
        if child.dep == "poss" or (
            child.dep == "compound" and child.phrase and child.phrase.type == "Organization"
        ):
            return child
        if child.dep == "prep" and child.lower in ("by", "for", "from", "between"):
            inner = child.child("pobj")
            if (
                inner
                and inner.phrase
                and (inner.phrase.form == "name" or inner.lemma in ACTOR_NOUNS)
            ):
                return inner
    if noun.lemma in _SETTINGS:
        return None  # "The only way to win"
    if noun.phrase and (noun.phrase.form == "name" or noun.has_word(("first", "last", "only"))):
        return predicated(noun, above)
    if noun.tag not in NOUN_TAGS:  # "The first to sign", but not "more to do"
        return None if noun.lower in _QUANTITIES or noun.tag == "JJS" else noun
    holder = noun.first_conjunct()
    if (
        noun.lemma in _INSTRUMENTS
        and above
        and above.verb.lemma not in ("have", "hold", "get", "receive")
    ):
        # "Granted Halden an option to buy": whoever holds it would act, not whoever gave it.
        is_given = above.verb.lemma in ("grant", "give", "offer")
        return next(
            (t for t in above.objects if is_given and t is not holder and t.tag in NOUN_TAGS), None
        )
    if above and above.verb.lemma in _ANSWERING and noun.lemma in ("offer", "bid", "proposal"):
        return None
    if not above and holder.dep == "pobj" and holder.head.head.dep == "ROOT":
        return holder.head.head  # "Norvik in pact to buy Halden"
    if not above or not above.subject or holder.dep in ("nsubj", "nsubjpass", "attr"):
        return None
    # In "gave Marr a chance to win" the chance is Marr's, and "funds to build it" are nobody's.
    if receiver := above.verb.child("dative") or (above.objects[1:] and above.objects[0]):
        return receiver.child("pobj") or receiver
    is_had = above.verb.lemma == "have" and noun.lemma in _OF_THE_WILL | {"potential", "capacity"}
    is_own = noun.lemma in _OF_THE_WILL and can_act(above.subject) and not above.passive
    return above.subject if is_had or is_own else None


def _participle_subject(clause: Clause, above: Clause | None) -> Token | None:
    noun, verb = clause.verb.head, clause.verb
    if verb.tag == "VBG" and noun.lemma in _OCCASIONS:
        return above.subject if above else None
    before = clause.tree.tokens[verb.i - 1]
    if verb.tag == "VBG" and before.tag == "PRP":  # "Concern over him signing"
        return before
    is_one_of_many = verb.lower == "facing" and noun.dep == "attr"  # "Is the worst problem facing"
    return noun if is_one_of_many else predicated(noun, above)


def _controller(clause: Clause, above: Clause) -> Token | None:
    """The doer of a verb that hangs on another clause."""
    verb = clause.verb
    if above.verb.lemma in _ANSWERING and above.rule == "relcl" and clause.is_infinitive:
        return next((o.head for o in _after(above, "from")), None)
    if clause.is_infinitive and above.verb.lemma in _CALLING_ON:
        asked = [o.head for o in _after(above, "for", "on", "upon", "to") if o.head.i < verb.i]
        if asked:  # "Call for Norvik to buy"
            return asked[-1]
    if _leaves_doer_unsaid(clause, above):
        return None
    if verb.head.tag[0] == "J" and verb.head.first_conjunct() not in above.objects:
        return above.subject if above.verb.lemma == "find" else _described_by(verb.head)
    if _has_no_doer(verb, above):
        return None
    if above.subject and _is_spelt_out(clause, above):
        return _holder_of_aim(above.subject)
    if verb.head.lower == "against" and above.verb.lemma in ("warn", "advise", "caution", "argue"):
        return next(iter(above.objects), None)
    target = next((o for o in above.objects if o.dep in ("dobj", "dative")), None)
    if verb.lower in ("replacing", "succeeding") and above.verb.lemma in _APPOINTING:
        return above.subject if above.passive else target
    if doer := _object_that_acts(clause, above, target):
        return doer
    if verb.dep == "pcomp" and verb.head.tag not in ("IN", "TO"):
        return None
    if verb.dep == "pcomp" and verb.head.head.tag in NOUN_TAGS:
        return _holder_of_noun(verb, above)
    if verb.dep in ("advcl", "pcomp") and not clause.passive and verb.tag != "VBN":
        return _actor_of_adjunct(clause, above)
    return above.subject


def _after(clause: Clause, *prepositions: str) -> list[Oblique]:
    return [o for o in clause.obliques if o.preposition and o.preposition.lower in prepositions]


def _leaves_doer_unsaid(clause: Clause, above: Clause) -> bool:
    verb = clause.verb
    is_opened_by_as = any(child.lower == "as" and child.i < verb.i for child in verb.children)
    if verb.tag == "VBN" and is_opened_by_as and not clause.auxiliaries:
        return True  # "As provided by law" is said of the whole clause.
    if above.passive and above.verb.lemma == "use" and not above.agent:
        return True  # "The money was used to buy it" does not say by whom.
    # "Knows how to sell" tells of no sale.
    return clause.is_infinitive and any(child.tag[0] == "W" for child in verb.children)


def _has_no_doer(verb: Token, above: Clause) -> bool:
    if verb.dep == "advcl" and verb.lower in _RESULT_PARTICIPLES:
        return True  # "Sold at $9, representing a premium": the whole sale does.
    if above.verb.child("expl") and verb.lemma == "be":
        return True  # "There are going to be"
    if not above.subject:
        return False
    is_consequence = verb.lower in ("leading", "prompting") and verb.child("xcomp", "ccomp")
    # "It is hard to sell" does not say for whom.
    return bool(is_consequence and not can_act(above.subject)) or is_empty_it(above.subject)


def _object_that_acts(clause: Clause, above: Clause, target: Token | None) -> Token | None:
    """Halden, in "urged Halden to sell" and "blamed Halden for selling"."""
    verb = clause.verb
    if verb.head.lower == "for" and (blamed := _blamed(verb, above, target)):
        return blamed
    if above.rule == "relcl" and above.verb.head in above.objects:
        target = above.verb.head
    if target and target.i < verb.i:
        if verb.dep in ("xcomp", "ccomp") and above.verb.lemma not in _SUBJECT_CONTROL:
            return target
        if verb.dep == "pcomp" and above.verb.lemma in _BLAMING:
            return target
    is_enabled = clause.is_infinitive and above.verb.lemma in ("entitle", "allow", "enable")
    return target if verb.dep == "advcl" and is_enabled else None


def _holder_of_noun(gerund: Token, above: Clause) -> Token | None:
    """Norvik, in "Norvik's hope of winning" and "Norvik has no hope of winning"."""
    noun = gerund.head.head
    is_held = noun.dep == "dobj" or (noun.dep == "pobj" and noun.head.head is above.verb)
    # "Released software for finding photos" does not say who finds them.
    is_tool = gerund.head.lower == "for" and noun.dep == "dobj" and noun.lemma in _TOOLS
    is_anyones = noun.dep == "pobj" and noun.lemma in _SETTINGS  # "Asked about ways of"
    is_own = is_held and not (is_tool or is_anyones)
    return noun.child("poss") or (above.subject if is_own else None)


def _is_spelt_out(clause: Clause, above: Clause) -> bool:
    """ "The aim is to buy it" tells what the aim is, unlike "Norvik is to buy it"."""
    subject = above.subject
    if not subject or above.verb.lemma != "be" or clause.verb.head is not above.verb:
        return False
    if clause.verb.dep != "xcomp" or clause.passive or above.objects:
        return False
    return subject.lemma in _AIMS or subject.lower == "all" or subject.dep == "csubj"


def _holder_of_aim(aim: Token) -> Token | None:
    """Who is to act in "Norvik's aim", "the aim of Norvik" and "all that Norvik has to do"."""
    if doer := doer_in(aim):
        return doer
    of = aim.child("prep")
    holder = aim.child("poss") or (of.child("pobj") if of and of.lower == "of" else None)
    return holder if holder and (holder.dep == "poss" or can_act(holder)) else None


def doer_in(subject: Token) -> Token | None:
    """Marr, in "all that Marr did", "the thing Marr is doing" and "what Marr must do"."""
    if subject.dep != "csubj" and subject.lower not in ("all", "thing"):
        return None
    deed = subject if subject.dep == "csubj" else subject.child("relcl")
    is_doing = deed and "do" in (deed.lemma, (deed.child("xcomp") or deed).lemma)
    return deed.child("nsubj") if deed and is_doing else None


def _blamed(gerund: Token, above: Clause, target: Token | None) -> Token | None:
    """Whoever is defended, or shouted at, for doing something has done it."""
    at = (o.head for o in above.obliques if o.word in ("at", "to", "on", "against"))
    other = target or next(at, None)
    is_party = other and other.i < gerund.i and gerund.head.head is above.verb and can_act(other)
    return other if is_party and not above.passive else None


def _described_by(adjective: Token) -> Token | None:
    """ "Made buyers reluctant to pay", "output, likely to reach". In "made it hard to pay", nobody."""
    noun = adjective.child("nsubj") or (adjective.head if adjective.head.phrase else None)
    return None if not noun or noun.lower == "it" else noun


def _actor_of_adjunct(clause: Clause, above: Clause) -> Token | None:
    """A purpose or a means is that of whoever acts, and a thing has neither."""
    verb, subject = clause.verb, above.subject
    is_means = verb.head.lower == "by" or verb.lower in AGENT_PARTICIPLES
    if not clause.is_infinitive and not is_means:
        return above.agent if above.agent and verb.lemma in REPORTING else subject
    is_appointed = clause.is_infinitive and above.verb.lemma in OBJECT_CONTROL
    if above.passive and above.agent and not is_appointed:
        return above.agent
    if subject and not can_act(subject) and (above.passive or verb.i < above.verb.i):
        return None
    return subject
