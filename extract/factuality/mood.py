"""What a clause's own words leave open: modals, hedges, conditions, questions and commands."""

from extract.clauses.clause import Clause, enclosing
from extract.factuality.governors import first_word, tense_of
from extract.lexicon import words
from extract.lexicon.classes import REPORTING
from extract.tree import Token, Tree

_HEDGES = words("hedges")
_CONDITIONS = words("conditions")
_CONDITIONAL_OPENINGS = words("conditional-openings")
_TIME_OPENINGS = words("time-openings")
_MODALS = {"ca": "can", "wo": "will", "'ll": "will", "'d": "would", "sha": "shall"}
_SUBORDINATE = frozenset({"advcl", "acl", "relcl", "ccomp", "pcomp", "parataxis"})
_LOOKING_AHEAD = ("until", "till", "once", "before", "so that")
_PRESENT_TAGS = ("VBZ", "VBP")


def apply_mood(clause: Clause, clauses: dict[Token, Clause], is_governed: bool) -> None:
    """Weaken a clause by all but the modal of `deniable_modal`."""
    leader = clause.verb.first_conjunct()
    is_main = leader.head is leader
    if modal := _modal(clause):
        if modal in ("will", "shall") or _is_foretold(clause, modal):
            clause.weaken("Planned", None)
        elif not deniable_modal(clause):
            clause.weaken("Possible", modal)
    if clause.is_infinitive and not is_governed and leader.dep != "advcl":
        if (
            is_main and clauses.get(leader, clause).is_infinitive
        ):  # A headline's "Norvik to buy Halden".
            clause.weaken("Planned", "plan")
        else:
            clause.weaken("Possible", None)
    for child in clause.verb.children:
        adverb = first_word(child) if child.lower == "ever" else child  # "Hardly ever"
        if child.dep == "advmod" and adverb.lower in _HEDGES:
            clause.weaken("Possible", adverb.lower)
    if first := _hedged_partner(clause, clauses):
        clause.weaken(first.factuality, first.modality)
    if _is_either(clause, leader):
        clause.weaken("Possible", "either")
    if _rests_on_condition(clause, leader):
        clause.weaken("Possible", "if")
    if leader.dep in _SUBORDINATE and (leader.i == 0 or first_word(leader) is not leader):
        opening = _opening(clause.tree, leader)
        if condition := _condition(leader, opening):
            clause.weaken("Possible", condition)
        elif leader.dep != "ccomp" and _is_awaited(clauses.get(leader, clause), opening, clauses):
            clause.weaken("Possible", "when")
    if _is_asked(clause, leader) or _has_question_order(clause):
        clause.weaken("Possible", "question")
    elif is_main and leader.tag == "VB" and not clause.subject:
        clause.weaken("Possible", "command")


def deniable_modal(clause: Clause) -> str | None:
    """ "Cannot pay" and "would not pay" deny. "May not pay" and "would not have paid" do not."""
    modal = _modal(clause)
    if modal not in ("can", "could", "would") or _is_foretold(clause, modal):
        return None
    return None if modal == "would" and _is_perfect(clause) else modal


def _modal(clause: Clause) -> str | None:
    for word in clause.auxiliaries:
        if word.tag == "MD":
            return _MODALS.get(word.lower, word.lower)
    return None


def _is_perfect(clause: Clause) -> bool:
    return any(word.lower in ("have", "'ve") for word in clause.auxiliaries)


def _is_foretold(clause: Clause, modal: str) -> bool:
    return modal == "would" and clause.speaker is not None and not _is_perfect(clause)


def _is_either(clause: Clause, leader: Token) -> bool:
    """ "Either sold it or leased it" tells neither."""
    for token in (leader, *clause.objects):
        word = token.child("preconj")
        if word and word.lower == "either":
            return not leader.child("neg")
    return False


def _hedged_partner(clause: Clause, clauses: dict[Token, Clause]) -> Clause | None:
    """ "Allegedly stole it and fled" and "may have stolen it and fled" hedge both."""
    verb = clause.verb
    first = clauses.get(verb.head) if verb.dep == "conj" else None
    if not first or first.factuality not in ("Possible", "Planned"):
        return None
    if verb.child("nsubj", "nsubjpass"):  # "The cap can be removed and a new one fitted"
        has_no_tense = verb.tag in ("VBN", "VB") and not clause.auxiliaries
        return first if has_no_tense and _modal(first) and verb.tag == first.verb.tag else None
    if verb.head.has_word(("but",)):
        return None
    is_hedged = first.modality in _HEDGES and first.modality not in ("almost", "nearly")
    is_perfect = _modal(first) and _is_perfect(first) and verb.tag == "VBD"
    return first if is_hedged or is_perfect else None


def _opening(tree: Tree, verb: Token) -> set[str]:
    """The runs of up to three words that end at a clause's conjunction, or just before its start."""
    first = first_word(verb)
    if first.lower == "that" and first.dep in ("nsubj", "nsubjpass") and verb.dep == "relcl":
        return set()  # "An event that changed it" is no "in the event that".
    marks = [c for c in verb.children if c.i < verb.i and (c.dep == "mark" or c.tag == "WRB")]
    if first.lower in ("once", "that", "so") and not marks:
        marks = [first]
    end = marks[-1].i + 1 if marks else first.i
    lowers = [token.lower for token in tree.tokens[max(end - 3, 0) : end]]
    shortest = 1 if marks or first.i == 1 else 2
    return {" ".join(lowers[-n:]) for n in range(shortest, len(lowers) + 1)}


def _condition(verb: Token, opening: set[str]) -> str | None:
    for child in verb.children:
        if child.dep in ("mark", "advmod") and child.lower in _CONDITIONS:
            return "whether" if child.lower == "whether" else "if"
    if not opening.isdisjoint(_CONDITIONAL_OPENINGS) or not opening.isdisjoint(_CONDITIONS):
        # "Stayed as long as the money lasted" tells a time.
        is_past = (verb.child("aux", "auxpass") or verb).tag == "VBD"
        return (
            None if is_past and "long as" in opening and not verb.head.head.child("aux") else "if"
        )
    return "if" if _is_inverted_condition(verb) else None


def _is_inverted_condition(verb: Token) -> bool:
    """ "Had it sold", "should it sell" and "were it to sell" are conditions with no "if"."""
    if verb.dep not in ("advcl", "parataxis", "ccomp"):
        return False
    is_fronted = verb.i < verb.head.i and verb.head.lemma not in REPORTING
    if not (verb.dep == "advcl" or is_fronted) or not verb.child("nsubj", "nsubjpass"):
        return False
    first = verb.children[0]
    if verb.lower == "were":
        return verb.i == 0
    return first.dep == "aux" and first.lower in ("had", "should", "were")


def _rests_on_condition(clause: Clause, leader: Token) -> bool:
    verb = clause.verb
    first = verb.children[0] if verb.children else verb
    if first.i < verb.i and first.lower in ("assuming", "supposing"):
        return True
    if _modal(clause) and (first.lower == "otherwise" or _follows_or_else(clause)):
        return True
    below = [child for child in verb.children if child.dep in _SUBORDINATE]
    if not below and leader is verb:
        return False
    if any(map(_is_inverted_condition, below)):
        return True
    conditions = [child for child in below if child.dep == "advcl"]
    if verb.tag == "VBD" and not clause.auxiliaries:  # It happened, but for "faced ruin unless".
        return any(child.has_word(("unless",)) for child in conditions)
    if leader is not verb and _modal(clause):  # "If it sinks, Marr will go and Berg will stay"
        conditions += [c for c in leader.children if c.dep == "advcl" and c.i < leader.i]
    return any(
        _condition(child, set()) and not child.has_word(("even", "as")) for child in conditions
    )


def _follows_or_else(clause: Clause) -> bool:
    """ "Pay, or the yard will close" """
    verb = clause.verb
    if verb.dep != "conj" or not verb.child("nsubj", "nsubjpass"):
        return False
    return any(c.dep == "cc" and c.lower == "or" and c.i < verb.i for c in verb.head.children)


def _is_awaited(clause: Clause, opening: set[str], clauses: dict[Token, Clause]) -> bool:
    """English tells a time still to come in the present: "will go once it has paid"."""
    openers = opening & _TIME_OPENINGS
    above = enclosing(clause.verb, clauses) if openers else None
    if not above or (clause.verb.dep != "advcl" and all("the " not in run for run in openers)):
        return False
    tag = tense_of(clause)
    if tag == "VBD":  # Reported speech shifts that present into the past.
        is_shifted = _modal(above) in ("would", "could") and above.speaker is not None
        if above.is_infinitive and above.factuality in ("Planned", "Possible"):
            return not openers.isdisjoint(("as soon as", "once", "until"))
        return is_shifted and not openers <= {"after", "as", "so", "where"}
    if tag in _PRESENT_TAGS and not openers.isdisjoint(_LOOKING_AHEAD):
        return True
    if openers == {"where"}:  # "Where the buyer defaults, the seller may"
        return tag in _PRESENT_TAGS and _modal(above) is not None and clause.verb.i < above.verb.i
    if tag == "VBN" and not openers.isdisjoint(("when", "once")):  # "Once sold, it is scrapped"
        return above.state != "Completed" and above.verb.lemma not in REPORTING
    if openers == {"as"}:  # It more often gives a reason.
        is_simple = tag in _PRESENT_TAGS and not clause.auxiliaries
        is_simple = is_simple and clause.verb.lemma not in ("be", "have")
        return is_simple and above.factuality == "Planned" and clause.verb.i < above.verb.i
    if tag == "VBG" and "after" in openers:
        return False
    is_open = above.factuality == "Possible" and above.state != "Completed"
    return above.state == "Future" or (is_open and tag in _PRESENT_TAGS)


def _is_asked(clause: Clause, leader: Token) -> bool:
    """The main verb of what ends in a question mark, also inside a quotation."""
    if (
        leader.dep not in ("ROOT", "ccomp", "parataxis")
        or "?" not in clause.tree.reading[leader.end : clause.tree.end]
    ):
        return False
    # "Norvik sold the yard, but who bought it?" asks only its last part.
    if leader.tag in ("VBD", "VBZ", "VBP", "VBN") and leader.child("conj") and _tells(clause):
        return False
    return not (leader.lemma in REPORTING and leader.child("ccomp") and not clause.auxiliaries)


def _has_question_order(clause: Clause) -> bool:
    """ "Why has it not paid", with no question mark."""
    subject, helpers = clause.subject, clause.auxiliaries
    if not subject or not helpers or not helpers[0].i < subject.i < clause.verb.i:
        return False
    return clause.tree.before(helpers[0]) in ("why", "how", "when", "where", "what")


def _tells(clause: Clause) -> bool:
    """The word order of a statement, and a later clause with a subject of its own."""
    subject, later = clause.subject, clause.verb.child("conj")
    if not subject or not later or not later.child("nsubj", "nsubjpass", "expl"):
        return False
    opening = [t for t in clause.tree.tokens[: clause.verb.i] if t.tag.startswith("W")]
    return not opening and all(subject.i < verb.i for verb in (clause.verb, *clause.auxiliaries))
