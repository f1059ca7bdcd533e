"""Who is for a subject and who against, where a sentence plainly says so."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from tantivy import Query

from extract.lexicon.classes import REPORTING
from extract.tree import Token
from kg.index.sentences import Hit
from kg.index.table import all_of, some_of
from kg.quotes.holders import (
    FIRST_PERSON,
    actor_of,
    bare_subject,
    holder_at,
    partners_of,
    utterer_of,
)
from kg.quotes.parses import Parse, stem_of, stems_of
from kg.quotes.search import richest_documents
from kg.quotes.stances import CUES, PLAIN_CUES, Stance, is_hedged, stances_on
from kg.quotes.subject import STAND_INS, head_stem, head_term
from kg.quotes.targets import TargetFinder
from kg.quotes.utterances import can_speak
from kg.quotes.wholes import UNDOING
from kg.retrieve.candidates import SentencePool
from kg.retrieve.question import Question
from kg.retrieve.sentence import PoolDocument, PoolSentence

_SAYING = frozenset(map(stem_of, REPORTING | {"said", "told", "wrote"})) - stems_of(
    "granting-verbs"
)
_HOLDING = stems_of("holding-verbs")
_UNDERTAKING = stems_of("undertaking-verbs")
_OCCASIONS = stems_of("occasions-to-speak")
_CONSENTING = stems_of("consenting-verbs")
_ONE_OFF_ACTS = stems_of("one-off-acts")
_UNSETTLED = frozenset(
    "may might could can if unless whether once soon eventually provided providing".split()
)
_GRANTED = frozenset({"although", "though", "while", "because", "after"})
# Of each kind of candidate, and the documents in which "the plans" are looked for.
_MOST_READ, _MOST_DOCUMENTS = 150, 80


class Side(NamedTuple):
    """`sign` is 1 for and -1 against. `holder` is a mention; with none, the view is the author's."""

    sentence: PoolSentence
    sign: int
    holder: int | None
    is_sure: bool
    # The others who are joined to the holder's by "and".
    partners: tuple[int, ...] = ()


def sides_in(pool: SentencePool) -> Iterator[Side]:
    """At most one for each sentence. Who is for "scrapping tolls" is against tolls."""
    question = pool.question
    first, *rest = question.terms
    if not rest or first.phrases[0] not in UNDOING or not first.text.lower().endswith("ing"):
        return _sides_on(pool)
    text = question.text.partition(first.text)[2].strip().removeprefix("of ")
    undone = replace(pool, question=Question(text, rest, question.related, question.keywords))
    return (side._replace(sign=-side.sign) for side in _sides_on(undone))


def _sides_on(pool: SentencePool) -> Iterator[Side]:
    finders: dict[PoolDocument, TargetFinder] = {}
    for sentence in _candidates(pool):
        if sentence.document not in finders:
            finders[sentence.document] = TargetFinder(pool.question, sentence.document)
        finder = finders[sentence.document]
        parse = finder.parse(sentence)
        found = [
            side
            for target, sign in finder.targets(sentence).items()
            for stance in stances_on(target, is_a_name=_is_a_name(target, parse))
            if (side := _side_of(stance, sign, parse))
            and (side.sign > 0 or target not in finder.kinds(sentence))
        ]
        if found and all(s.sign == found[0].sign for s in found if s.holder == found[0].holder):
            yield found[0]


def _candidates(pool: SentencePool) -> list[PoolSentence]:
    """Sentences with a word of opinion, and the subject or a word that may stand for it."""
    index, question = pool.snapshot.sentences, pool.question
    judging = all_of([pool.scope, index.any_of("text", CUES)])
    head = head_term(question).query(pool.snapshot)
    naming = all_of([judging, *(term.query(pool.snapshot) for term in question.terms)])
    hits = _plainest(pool, naming)
    if pool.options.speakers:  # It may be others who name the subject.
        richest = richest_documents(replace(pool, scope=Query.all_query()), judging)
    else:
        richest = richest_documents(pool)
    keys = dict.fromkeys([*(hit.document for hit in hits), *richest])
    within = index.in_documents(list(keys)[:_MOST_DOCUMENTS])
    pointing = some_of([head, index.any_of("text", [*STAND_INS, head_stem(question)])])
    hits += _plainest(pool, all_of([judging, pointing, within]))
    return [sentence for sentence in pool.load(hits) if "?" not in sentence.text]


def _plainest(pool: SentencePool, query: Query) -> list[Hit]:
    index = pool.snapshot.sentences
    plain = all_of([query, index.any_of("text", PLAIN_CUES)])
    return index.leading(plain, _MOST_READ) + index.leading(query, _MOST_READ)


def _is_a_name(token: Token, parse: Parse) -> bool:
    return token in parse.mentions and can_speak(parse.record.annotations, parse.mentions[token])


def _side_of(stance: Stance, sign: int, parse: Parse) -> Side | None:
    sentence, word = parse.sentence, stance.verb
    near = (word, word.child("xcomp") or word, *word.ancestors())
    fact = next((parse.facts[token] for token in near if token in parse.facts), None)
    if not fact:
        holder = bare_subject(word, parse)
        if holder is None:
            return None
        return Side(sentence, sign * stance.sign, holder, True, partners_of(holder, parse))
    if word.tag[0] == "N":  # What a noun takes for granted holds whatever is said of it.
        if stance.is_judgement:
            held = utterer_of(fact, parse) if sentence.stored.speaker is not None else None
        else:
            holder = parse.mentions.get(stance.holder) if stance.holder else None
            held = None if holder is None else holder_at(holder, fact, parse)
        return None if held is None else Side(sentence, sign * stance.sign, *held)
    is_own = word in parse.facts or stance.is_judgement or _is_use_of_words(word)
    if not is_own or not _is_stated(word, parse) or fact.factuality == "Cancelled":
        return None
    if fact.negated or fact.factuality == "Denied":
        # Not to support is to be against, but not to oppose is not yet to be for.
        if stance.sign < 0 or sign < 0 or not fact.negated or is_hedged(stance.verb):
            return None
        if word.lemma in _ONE_OFF_ACTS and word.has_word(("has", "have", "had", "did")):
            return None
        sign = -sign
    held = utterer_of(fact, parse) if stance.is_judgement else actor_of(fact, stance.verb, parse)
    if held is None:
        return None
    # In "Marr, who opposed it, and Rell left", only one has a view.
    partners = () if word.dep in ("relcl", "acl") else partners_of(held.mention, parse)
    return Side(sentence, sign * stance.sign, *held, partners)


def _is_use_of_words(verb: Token) -> bool:
    """As "denounce" is, in "used her speech to denounce it"."""
    using = verb.head.head if verb.dep in ("relcl", "acl") else verb.head
    means = using.child("dobj") if using.lemma == "use" else None
    return means is not None and means.lemma in _OCCASIONS and verb.has_word(("to",))


def _is_unsettled(verb: Token) -> bool:
    """But "cannot support it" is a refusal."""
    words = {child.lower for child in verb.children}
    if verb.lemma in _CONSENTING and verb.child("neg") and "more" not in words:
        words -= {"can", "could"}
    is_unreal = {"would", "have"} <= words
    # "Does not back it or not back it"
    is_either = verb.dep == "conj" and verb.head.lemma == verb.lemma and verb.head.has_word(("or",))
    is_either |= "or" in words and any(child.lemma == verb.lemma for child in verb.children)
    has_condition = any(map(_is_a_condition, verb.children))
    has_condition |= "must" in words and any(c.has_word(("where", "when")) for c in verb.children)
    return is_unreal or is_either or has_condition or not _UNSETTLED.isdisjoint(words)


def _is_a_condition(word: Token) -> bool:
    is_as_long_as = word.lower == "long" and word.has_word(("as", "so"))
    return (
        is_as_long_as
        or word.has_word(("if", "unless"))
        or (word.lower == "much" and word.has_word(("however",)))
    )


def _may_go_on_a_claim(verb: Token) -> bool:
    """As in "repeated her claim that it was fair, and Rell had backed it"."""
    if verb.dep != "conj" or not verb.child("nsubj") or not verb.has_word(("had",)):
        return False
    return any(
        word.lower == "that" and word.dep == "mark" and word.i < verb.i and before.tag[0] == "N"
        for before, word in pairwise(sorted(verb.head.subtree(), key=lambda token: token.i))
    )


def _is_stated(verb: Token, parse: Parse) -> bool:
    """It is a main clause, or what somebody says in one; no condition, purpose or mere chance."""
    while True:
        if _is_unsettled(verb) or _may_go_on_a_claim(verb):
            return False
        first = verb.first_conjunct()
        above = first.head
        if first.dep in ("ROOT", "parataxis"):
            return True
        if _is_use_of_words(first):
            return _is_stated(above if above.tag[0] == "V" else above.head, parse)
        if first.dep == "relcl":
            return any(child.tag in ("WP", "WDT") for child in first.children)
        if first.dep == "advcl":
            is_participle = first.tag == "VBG" and not first.child("mark", "aux", "advmod")
            is_participle = is_participle and not above.child("auxpass")
            return (first.has_word(_GRANTED) or is_participle) and _is_stated(above, parse)
        if first.dep == "pcomp":
            is_alleged = any(t.dep == "acl" and t.has_word(("that",)) for t in above.ancestors())
            return above.lower in ("despite", "after", "by") and not is_alleged
        if first.dep == "acl":
            return first.tag == "VBN"
        if first.dep == "xcomp" and above.lower in ("is", "are"):  # "Are to back"
            return True
        governors = _UNDERTAKING if first.dep == "xcomp" else _SAYING | _HOLDING
        if first.dep not in ("xcomp", "ccomp") or above.lemma not in governors:
            return False
        if above.child("neg") and above.lemma not in _HOLDING:
            return False
        if above.lemma in _HOLDING and _is_anothers_thought(above, parse):
            return False
        verb = above.head if above.dep == "acomp" else above


def _is_anothers_thought(verb: Token, parse: Parse) -> bool:
    """As in "Marr said that most voters think so"."""
    fact, subject = parse.facts.get(verb), verb.child("nsubj")
    is_own = subject is not None and subject.lower in (*FIRST_PERSON, "he", "she")
    return not is_own and (fact is None or fact.speaker is not None)
