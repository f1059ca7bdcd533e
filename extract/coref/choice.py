"""Choose among an anaphor's candidates, or leave it unresolved."""

from extract.coref.anaphor import Anaphor
from extract.coref.candidates import ALSO_THINGS, is_reporter
from extract.coref.ranker import Decision, Feature, Observer, ranker
from extract.tree import Phrase, Referent

# Below this chance, an antecedent is worse than none.
THRESHOLDS = {"person": 0.25, "it": 0.3, "they": 0.3, "the": 0.5}
# A wrong speaker spoils each fact that is reported, and not just one.
_SPEAKER_THRESHOLD = 0.6
# The ranker is fitted on chains that are mostly right, so it trusts an unsure one too much.
_INHERITED_DOUBT = 0.3
# It also trusts a candidate that merely has no good rival. These bound its chances.
_UNSUITED_CHANCE, _CONTESTED_CHANCE, _TOSS_UP_CHANCE = 0.6, 0.9, 0.65
# Features of a candidate that nothing in the text shows to be of the right sort.
_UNSUITED: frozenset[Feature] = frozenset({("known", "person", False), ("known", "body", False)})


def choose(
    anaphor: Anaphor,
    candidates: list[Phrase | None],
    options: list[list[Feature]],
    observer: Observer | None,
) -> None:
    """`options` has each candidate's features. A candidate of None stands for several things."""
    if not any(candidates):
        return
    phrase, kind, shared = anaphor.phrase, anaphor.kind, anaphor.features()
    nothing: list[Feature] = ["nothing", *[("nothing", feature) for feature in shared]]
    decision = Decision(phrase, kind, shared, [nothing, *options], [None, *candidates])
    if observer:
        observer(decision)
    chances = ranker().chances(decision)
    totals: dict[Referent | None, float] = {}
    best: dict[Referent | None, tuple[float, Phrase | None]] = {}
    for candidate, chance in zip(decision.candidates, chances, strict=True):
        referent = candidate.referent if candidate else None
        doubt = _INHERITED_DOUBT * (1 - candidate.reference_chance) if candidate else 0
        totals[referent] = totals.get(referent, 0) + chance * (1 - doubt)
        if referent not in best or chance > best[referent][0]:
            best[referent] = chance, candidate
    several = totals.pop(None) - chances[0]
    referent = max(totals, key=totals.__getitem__)
    chosen = best[referent][1]
    is_speaker = kind == "person" and is_reporter(phrase.head)
    least = _SPEAKER_THRESHOLD if is_speaker else THRESHOLDS[kind]
    if chosen and totals[referent] >= max(least, several):
        ceiling = _ceiling(decision, chosen)
        if chosen.form == "pronoun":  # An unsure chain does not become sure by going on.
            ceiling = min(ceiling, max(chosen.reference_chance, _CONTESTED_CHANCE))
        phrase.referent, phrase.reference_chance = referent, min(totals[referent], ceiling)
        is_link = chosen.form == "pronoun" or (kind == "the" and chosen.antecedent)
        phrase.antecedent = chosen.antecedent if is_link else chosen


def _ceiling(decision: Decision, chosen: Phrase) -> float:
    number, referent = decision.candidates.index(chosen), chosen.referent
    assert referent
    is_no_person = chosen.form == "name" and referent.type != "Person"
    is_no_person |= chosen.head.lemma in ALSO_THINGS and chosen.head.has_word(("its", "his", "her"))
    if (decision.kind == "person" and is_no_person) or _UNSUITED & set(decision.options[number]):
        return _UNSUITED_CHANCE
    # In "Holt wrote to Solberg. She ...", a name of the same sort stands nearer.
    nearer = (p.referent for p in decision.candidates[:number] if p and p.form == "name")
    is_contested = any(r and r is not referent and r.type == referent.type for r in nearer)
    if not is_contested or chosen.tree is decision.anaphor.tree:
        return 1
    is_bare = decision.kind != "the" or referent.type == "Organization"
    return _TOSS_UP_CHANCE if is_bare and _acts_on_its_like(chosen) else _CONTESTED_CHANCE


def _acts_on_its_like(name: Phrase) -> bool:
    """After "Holt hired Rell", grammar does not settle who "he" is."""
    target = name.head.head.child("dobj") if name.head.dep == "nsubj" else None
    other = target and target.phrase and target.phrase.referent
    if not other or not name.referent or other.scope == "term":
        return False
    return other.type == name.referent.type and other.gender in (None, name.referent.gender)
