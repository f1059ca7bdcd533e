"""The wordings that plainly take a side on a word in their sentence."""

from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from extract.tree import Token
from kg.quotes.parses import stems_of
from kg.quotes.wholes import ENACTING, UNDOING


def _signs(praise: str, blame: str) -> dict[str, int]:
    return dict.fromkeys(stems_of(praise), 1) | dict.fromkeys(stems_of(blame), -1)


_VERBS = _signs("verbs-for", "verbs-against")
_PHRASES = _signs("phrases-for", "phrases-against")
_ATTITUDES = _signs("attitudes-for", "attitudes-against")
_PARTISANS = _signs("partisans-for", "partisans-against")
_JUDGEMENTS = _signs("praise", "blame")
_EFFECTS = _signs("helping-verbs", "harming-verbs")
_REMEDYING = stems_of("remedying-verbs")
_WITHDRAWING = stems_of("withdrawing-verbs")
_EFFORTS = stems_of("efforts")
_FORCE = stems_of("verbs-of-force")
_VOICING = stems_of("voicing-verbs")
_URGING = stems_of("urging-verbs")
_UNDERTAKING = stems_of("undertaking-verbs") - stems_of("mere-intentions")
_DESCRIBING = stems_of("describing-verbs")
_JUDGED = stems_of("judged-nouns")
_HEDGING = stems_of("hedging-words")
_EXTREMES = stems_of("extreme-praise")
_LITERAL_ACTS = stems_of("literal-acts")
_IN_PART = frozenset({"partly", "partially"})
_BEING = frozenset("be is are was were been 's 're remain remains remained".split())
_SELVES = ("i", "we", "he", "she", "they")
_NECESSITY = ("have", "has", "need", "needs")
_FAVOUR = ("favour", "favor", "support")
# A sentence with none of the cues takes no side, and one with a plain cue often does.
PLAIN_CUES = frozenset(entry.split()[0] for entry in (*_VERBS, *_ATTITUDES)) | {"against"}
CUES = PLAIN_CUES.union(
    (entry.split()[0] for entry in _PHRASES),
    (
        *_EFFORTS,
        *_PARTISANS,
        *_JUDGEMENTS,
        *_EFFECTS,
        *ENACTING,
        *UNDOING,
        "need",
        "want",
        "help",
        "rid",
        "away",
        "come",
    ),
)


class Stance(NamedTuple):
    """`sign` is 1 for and -1 against, before any negation of `verb`, whose subject holds the view.

    A judgement is the view of whoever utters it. `holder` is set where no verb has it as subject.
    """

    sign: int
    verb: Token
    is_judgement: bool = False
    holder: Token | None = None


def stances_on(target: Token, *, is_a_name: bool) -> Iterator[Stance]:
    """`is_a_name` holds for a person, a body or a place, which may be attacked with no opinion."""
    word = target if target.tag[0] == "V" else target.first_conjunct()
    if word is not target and (word.tag[0] == "V" or any(c.child("neg") for c in word.conjuncts())):
        return  # "Backs fares, not tolls"
    owner, is_for_something = word.child("poss"), word.child("acl") or word.lemma != "bid"
    if word.lemma in _EFFORTS and owner and is_for_something:
        yield Stance(1, word, holder=owner)
    elif word.has_word(("this", "these")) and not is_a_name:  # "This disastrous law"
        if any(_JUDGEMENTS.get(c.lemma) == -1 for c in word.children if c.dep == "amod"):
            yield Stance(-1, word, is_judgement=True)
    for verb in _verbs_with_object(word):
        particle = verb.child("prt")
        action = f"{verb.lemma} {particle.lower}" if particle else verb.lemma
        is_literal = is_a_name and verb.lemma in _FORCE
        is_literal |= f"{verb.lemma} {word.lemma}" in _LITERAL_ACTS
        if action in _VERBS and not is_literal and not verb.has_word(_IN_PART):
            yield Stance(_VERBS[action], verb)
        elif verb.lemma in _DESCRIBING and (sign := _sign_of_description(verb)):
            yield Stance(sign, verb)
        elif verb.lemma in ("want", "need") and not is_a_name and _is_wanted(word, verb):
            yield Stance(1, verb)
    if word.dep in ("pobj", "pcomp"):
        yield from _after_preposition(word.head, is_a_name)
    elif word.dep == "nsubj" and word.head.tag[0] in "JN":  # "Branded the toll a waste"
        quality = word.head
        if quality.head.lemma in _DESCRIBING and (sign := _sign_of_quality(quality)):
            yield Stance(sign, quality.head)
    elif word.dep == "nsubj" and not (is_a_name and word.tag == "PRP"):
        yield from _judgements(word.head)
    if word.tag[0] == "V":
        yield from _commitments(word)


def is_hedged(word: Token) -> bool:
    return any(child.lemma in _HEDGING for child in word.children)


def _verbs_with_object(word: Token) -> Iterator[Token]:
    if word.dep in ("dobj", "nsubjpass") or (word.dep == "xcomp" and word.tag == "VBG"):
        yield word.head
    for clause in word.children:
        if clause.dep == "acl" and clause.child("agent"):  # "The toll, backed by Marr"
            yield clause
        elif clause.dep == "relcl" and clause.tag[0] == "V":
            pronoun = next((c for c in clause.children if c.lower in ("which", "that")), None)
            if pronoun and pronoun.dep in ("dobj", "nsubjpass"):
                yield clause


def _is_wanted(word: Token, verb: Token) -> bool:
    """Not "wants the toll reviewed". And only "we" need something as an opinion."""
    has_more = verb.child("xcomp", "ccomp", "oprd") or word.child("acl", "relcl")
    return not has_more and (verb.lemma == "want" or verb.has_word(("we",)))


def _after_preposition(preposition: Token, is_a_name: bool) -> Iterator[Stance]:
    above = preposition.head
    phrase = f"{above.lemma} {preposition.lower}"
    if above.lemma in _VOICING and (given := above.child("dobj")) and preposition.lower == "to":
        above, phrase = given, f"{given.lemma} to"  # "Gave her backing to"
    if above.lower in _FAVOUR and above.head.lower == "in":
        verb = above.head.head
        if verb.lower in _BEING or f"{verb.lemma} against" in _PHRASES:
            yield Stance(1, verb)
    elif above.lower in _BEING and preposition.lower == "against" and not is_a_name:
        if not above.child("acomp", "attr"):
            yield Stance(-1, above)
    elif phrase in _PHRASES and above.tag[0] in "VJ":
        is_literal = is_a_name and (above.lemma in _FORCE or _PHRASES[phrase] > 0)
        # "Called for the toll to be dropped", and "for it to go to schools"
        later = [t for t in above.subtree() if t.i > preposition.i]
        goes_on = any(t.lemma in UNDOING and t.tag == "VBN" for t in later)
        goes_on |= preposition.lower == "for" and any(map(_is_another_demand, later))
        is_literal |= above.lemma in _FORCE and above.has_word(("back",))
        if not is_literal and not goes_on and not is_hedged(above):
            yield Stance(_PHRASES[phrase], above.head if above.dep == "acomp" else above)
    elif preposition.lower == "for" and _is_time_for(above):
        yield Stance(1, above, is_judgement=True)
    elif phrase in _ATTITUDES and above.lower not in ("back", "backs"):  # No "backing"
        yield from _attitudes(above, _ATTITUDES[phrase])
    elif above.lemma in _PARTISANS and above.tag in ("NN", "NNS") and preposition.lower == "of":
        if any(word.lower in ("when", "until") for word in above.subtree()):
            return
        if (
            above.dep == "appos"
            and above.tag == "NN"
            and not above.has_word(("former", "no", "once"))
        ):
            yield Stance(_PARTISANS[above.lemma], above, holder=above.head)
        elif above.dep == "attr" and not above.has_word(("former", "no")):
            yield Stance(_PARTISANS[above.lemma], above.head)


def _is_another_demand(verb: Token) -> bool:
    """Not a purpose, as in "called for tolls to cut traffic"."""
    if verb.tag not in ("VB", "VBN") or not verb.has_word(("to",)) or verb.lemma in ENACTING:
        return False
    return verb.child("dobj", "ccomp", "xcomp") is None


def _is_time_for(above: Token) -> bool:
    return above.lower == "come" and above.has_word(("time",)) and above.has_word(("has",))


def _attitudes(noun: Token, sign: int) -> Iterator[Stance]:
    """ "Voiced support for", and "Marr's opposition to"."""
    owner = noun.child("poss")
    if noun.dep == "dobj" and noun.head.lemma in _VOICING:
        if not noun.has_word(("no", "little")) and (not owner or owner.tag == "PRP$"):
            yield Stance(sign, noun.head)
    elif owner:
        governors = takewhile(lambda word: word.lower != "because", noun.ancestors())
        if not any(word.lemma in _WITHDRAWING for word in governors):
            yield Stance(sign, noun, holder=owner)


def _judgements(verb: Token) -> Iterator[Stance]:
    """ "The toll is unfair", and "would harm trade"."""
    if verb.lower in _BEING:
        signs = {
            _sign_of_quality(word)
            for child in verb.children
            if child.dep in ("acomp", "attr")
            for word in child.conjuncts()
        }
        if len(signs - {0}) == 1:
            yield Stance(sum(signs), verb, is_judgement=True)
    elif verb.lemma in _EFFECTS and verb.has_word(("will", "would")) and not verb.child("neg"):
        # That it "will benefit Norvik" is a forecast.
        if not any(child.dep == "dobj" and child.tag.startswith("NNP") for child in verb.children):
            yield Stance(_EFFECTS[verb.lemma], verb, is_judgement=True)
    elif verb.lemma == "help" and any(child.lemma in _REMEDYING for child in verb.children):
        yield Stance(1, verb, is_judgement=True)


def _sign_of_description(verb: Token) -> int:
    """ "Called it unfair", and "described it as a mistake"."""
    qualities = [child for child in verb.children if child.dep == "oprd"]
    if described := verb.child("dobj"):
        qualities += [child for child in described.children if child.dep == "appos"]
    for child in verb.children:
        if child.lower == "as":
            qualities += [c for c in child.children if c.dep in ("pobj", "amod", "pcomp", "acomp")]
    return next(filter(None, map(_sign_of_quality, qualities)), 0)


def _sign_of_quality(word: Token) -> int:
    is_extreme = any(t.tag == "JJS" or t.lemma in _EXTREMES for t in (word, *word.children))
    is_not_the_best = is_extreme and word.head.child("neg")
    if (
        is_hedged(word)
        or word.head.has_word(("sometimes",))
        or word.has_word(("no", "less"))
        or is_not_the_best
    ):
        return 0
    if word.lemma in _JUDGEMENTS:
        # "Was right to say" judges something else, and so does "good for smugglers".
        is_relative = word.tag[0] == "J" and word.child("xcomp", "ccomp") is not None
        is_relative |= _JUDGEMENTS[word.lemma] > 0 and _is_for_somebody(word)
        return 0 if is_relative else _JUDGEMENTS[word.lemma]
    signs = {_JUDGEMENTS.get(c.lemma, 0) for c in word.children if c.dep == "amod"} - {0}
    if word.lower == "news" and _is_for_somebody(word):
        return 0
    return signs.pop() if signs == {-1} or (signs == {1} and word.lemma in _JUDGED) else 0


def _is_for_somebody(quality: Token) -> bool:
    return quality.has_word(("for",)) or quality.head.has_word(("for",))


def _commitments(verb: Token) -> Iterator[Stance]:
    """Who would bring a thing in, or asks for that, is for it."""
    above = verb.head
    if verb.has_word(("should", "must", "ought")):
        yield Stance(1, verb, is_judgement=True)
    elif verb.has_word(("will", "would", "'ll")) and verb.has_word(_SELVES):
        yield Stance(1, verb)
    elif verb.dep == "xcomp" and above.lower in _NECESSITY and verb.child("auxpass"):
        yield Stance(1, above, is_judgement=True)
    elif _is_asked_or_promised(verb) and not above.child("neg"):
        yield Stance(-1 if verb.child("neg") else 1, above)


def _is_asked_or_promised(verb: Token) -> bool:
    above = verb.head.lemma
    if verb.dep == "advcl":  # "Called on them to", "called for it to be"
        return above == "call" and verb.has_word(("to",))
    return (verb.dep in ("xcomp", "ccomp") and above in _URGING) or (
        verb.dep == "xcomp" and above in _UNDERTAKING
    )
