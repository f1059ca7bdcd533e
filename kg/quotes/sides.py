"""Who is for a subject and who against, where a sentence plainly says so."""

from collections.abc import Iterator
from typing import NamedTuple

from tantivy import Query

from extract.annotations import StoredFact
from extract.clauses.actors import ACTOR_NOUNS
from extract.lexicon.classes import REPORTING
from extract.tree import Token
from kg.index.sentences import Hit
from kg.index.table import all_of, some_of
from kg.quotes.parses import Parse, stem_of, stems_of
from kg.quotes.search import richest_documents
from kg.quotes.speakers import has_a_name
from kg.quotes.stances import CUES, PLAIN_CUES, Stance, is_hedged, stances_on
from kg.quotes.subject import STAND_INS, head_stem, head_term
from kg.quotes.targets import TargetFinder
from kg.quotes.utterances import can_speak, is_second_hand
from kg.read.certainty import is_sure_reference, is_sure_speaker
from kg.retrieve.candidates import SentencePool
from kg.retrieve.sentence import PoolDocument, PoolSentence

_SAYING = frozenset(map(stem_of, REPORTING)) - stems_of("granting-verbs") | {
    "said",
    "told",
    "wrote",
}
_HOLDING = stems_of("holding-verbs")
_UNDERTAKING = stems_of("undertaking-verbs")
_VAGUE = stems_of("vague-holders")
_UNSETTLED = frozenset("may might could can if unless whether once soon eventually".split())
_GRANTED = frozenset({"although", "though", "while", "because", "after"})
_ACTORS = frozenset(map(stem_of, ACTOR_NOUNS)) | stems_of("partisans-for", "partisans-against")
_MESSENGERS = stems_of("messengers")
# Of each kind of candidate, and the documents in which "the plans" are looked for.
_MOST_READ, _MOST_DOCUMENTS = 150, 80
_FIRST_PERSON = frozenset({"i", "we", "my", "our"})


class Side(NamedTuple):
    """`sign` is 1 for and -1 against. `holder` is a mention; with none, the view is the author's."""

    sentence: PoolSentence
    sign: int
    holder: int | None
    is_sure: bool


def sides_in(pool: SentencePool) -> Iterator[Side]:
    """At most one for each sentence."""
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
    keys = dict.fromkeys(hit.document for hit in hits) | dict.fromkeys(richest_documents(pool))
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
    fact = next((parse.facts[t] for t in (word, *word.ancestors()) if t in parse.facts), None)
    if not fact:
        holder = _bare_subject(word, parse)
        return None if holder is None else Side(sentence, sign * stance.sign, holder, is_sure=True)
    if word.tag[0] == "N":  # What a noun takes for granted holds whatever is said of it.
        if stance.is_judgement:
            held = _utterer(fact, parse) if sentence.stored.speaker is not None else None
        else:
            holder = parse.mentions.get(stance.holder) if stance.holder else None
            held = None if holder is None else _holder(holder, fact, parse)
        return None if held is None else Side(sentence, sign * stance.sign, *held)
    is_own = word in parse.facts or stance.is_judgement
    if not is_own or not _is_stated(word, parse) or fact.factuality == "Cancelled":
        return None
    if fact.negated or fact.factuality == "Denied":
        # Not to support is to be against, but not to oppose is not yet to be for.
        if stance.sign < 0 or sign < 0 or not fact.negated or is_hedged(stance.verb):
            return None
        sign = -sign
    held = _utterer(fact, parse) if stance.is_judgement else _actor(fact, stance.verb, parse)
    return None if held is None else Side(sentence, sign * stance.sign, *held)


def _bare_subject(verb: Token, parse: Parse) -> int | None:
    """The name in "Marr called for it to be dropped", where the verb gives no fact."""
    subject = verb.child("nsubj")
    if verb.dep != "ROOT" or not subject or subject.tag not in ("NNP", "NNPS"):
        return None
    is_plain = all(child.tag != "MD" and child.dep != "neg" for child in verb.children)
    holder = parse.mentions.get(subject)
    if holder is None or not is_plain or parse.sentence.stored.speaker is not None:
        return None
    return holder if _is_somebody(holder, parse) else None


def _is_stated(verb: Token, parse: Parse) -> bool:
    """It is a main clause, or what somebody says in one; no condition, purpose or mere chance."""
    while True:
        if verb.has_word(_UNSETTLED) or any(c.has_word(("if", "unless")) for c in verb.children):
            return False
        first = verb.first_conjunct()
        above = first.head
        if first.dep in ("ROOT", "parataxis"):
            return True
        if first.dep == "relcl":
            is_purpose = first.has_word(("to",)) and above.head.lemma == "use"
            return is_purpose or any(child.tag in ("WP", "WDT") for child in first.children)
        if first.dep == "advcl":
            is_participle = first.tag == "VBG" and not first.child("mark", "aux", "advmod")
            return first.has_word(_GRANTED) or (is_participle and _is_stated(above, parse))
        if first.dep == "pcomp":
            return above.lower in ("despite", "after")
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
    is_own = subject is not None and subject.lower in (*_FIRST_PERSON, "he", "she")
    return not is_own and (fact is None or fact.speaker is not None)


def _utterer(fact: StoredFact, parse: Parse) -> tuple[int | None, bool] | None:
    """With whether that is sure."""
    record, sentence = parse.record, parse.sentence
    speaker, is_guess = fact.speaker, fact.speaker_is_guess
    if speaker is not None and record.mention_text(speaker).lower() in _FIRST_PERSON:
        speaker, is_guess = sentence.stored.speaker, sentence.stored.speaker_is_guess
    if speaker is None:
        return (None, True) if fact.modality != "quoted" else None
    mention = record.annotations.mentions[speaker]
    if _is_doubtful(speaker, parse) or is_second_hand(record.annotations, speaker):
        return None
    is_sure = is_sure_speaker(mention, sentence.number, is_guess=is_guess)
    return (speaker, is_sure) if _is_somebody(speaker, parse) else None


def _actor(fact: StoredFact, verb: Token, parse: Parse) -> tuple[int | None, bool] | None:
    """The verb's subject, unless it is another who says what that one thinks."""
    is_state = verb.lower in ("opposed", "committed") and verb.has_word(("to",))
    actors = fact.objects if is_state and fact.is_passive else fact.subjects
    if not actors or verb.has_word(("should", "must")):
        return None
    actor, annotations = actors[0], parse.record.annotations
    # "Members who oppose it" are only those that do.
    if verb.dep in ("acl", "relcl") and not has_a_name(annotations, actor):
        return None
    # "Which" is often taken for the nearest name.
    types = {annotations.entities[n].type for n in annotations.speaking(actor)}
    if any(c.lower == "which" and c.dep == "nsubj" for c in verb.children) and types != {
        "Organization"
    }:
        return None
    return _holder(actor, fact, parse)


def _holder(actor: int, fact: StoredFact, parse: Parse) -> tuple[int | None, bool] | None:
    record = parse.record
    annotations = record.annotations
    if record.mention_text(actor).lower() in _FIRST_PERSON:
        return _utterer(fact, parse)
    if fact.speaker is not None:
        if _is_the_speaker(actor, fact.speaker, parse):
            return _utterer(fact, parse)
        is_passed_on = stem_of(record.mention_text(fact.speaker)).rpartition(" ")[2] in _MESSENGERS
        if not is_passed_on or annotations.mentions[actor].form != "name":
            return None
    mention = annotations.mentions[actor]
    if _is_doubtful(actor, parse) or fact.modality == "quoted" or not _is_somebody(actor, parse):
        return None
    return actor, is_sure_reference(mention)


def _is_the_speaker(actor: int, speaker: int, parse: Parse) -> bool:
    annotations = parse.record.annotations
    mention, speaking = annotations.mentions[actor], annotations.mentions[speaker]
    if mention.entity is not None and mention.entity == speaking.entity:
        # Nobody calls herself "the minister", and "their" has often a nearer antecedent.
        is_unlikely = mention.form == "noun" or parse.record.mention_text(actor) == "their"
        return actor == speaker or not is_unlikely
    # In "the Greens say they would", nobody else is likely to be meant.
    is_open = mention.entity is None or mention.is_guess
    is_plural = parse.record.mention_text(speaker).endswith("s")
    is_they = parse.record.mention_text(actor) == "they"
    return is_open and is_they and is_plural and speaking.sentence == mention.sentence


def _is_doubtful(number: int, parse: Parse) -> bool:
    """A wrong "they" is as often as not the other side."""
    mention = parse.record.annotations.mentions[number]
    is_plural = parse.record.mention_text(number).lower() in ("they", "their")
    return mention.is_guess or (is_plural and not is_sure_reference(mention))


def _is_somebody(number: int, parse: Parse) -> bool:
    """A name, or a description that tells the reader who: not "many", "a poll" or "the group"."""
    annotations = parse.record.annotations
    mention = annotations.mentions[number]
    if has_a_name(annotations, number):
        return can_speak(annotations, number)
    if mention.form != "noun" or mention.quantifier:
        return False
    written = parse.record.mention_text(number).lower()
    noun = stem_of(written).rpartition(" ")[2]
    is_told_apart = " " in written or mention.of is not None or bool(mention.attributes)
    is_told_apart |= written == "government" or written.endswith("s")
    return is_told_apart and noun in _ACTORS and noun not in _VAGUE
