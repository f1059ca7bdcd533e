"""Whose view a sentence gives: its speaker's, its subject's, or nobody's who can be named."""

from typing import NamedTuple

from extract.annotations import StoredFact
from extract.clauses.actors import ACTOR_NOUNS
from extract.lexicon import words
from extract.lexicon.classes import PERSON_NOUNS
from extract.tree import Token
from kg.quotes.parses import Parse, stem_of, stems_of
from kg.quotes.speakers import bodies_of, has_a_name
from kg.quotes.utterances import can_speak, is_second_hand
from kg.read.certainty import is_sure_reference, is_sure_speaker

_VAGUE = stems_of("vague-holders")
_PARTISANS = stems_of("partisans-for", "partisans-against")
_ACTORS = frozenset(map(stem_of, ACTOR_NOUNS)) | _PARTISANS
_MESSENGERS = stems_of("messengers")
_NEWSPAPERS = words("ends-of-newspaper-names")
_OWN_BODIES = frozenset({"party", "government", "administration"})
_LONGEST_TITLE = 20
FIRST_PERSON = frozenset({"i", "we", "my", "our"})


class Holder(NamedTuple):
    """With no `mention`, the view is the author's."""

    mention: int | None
    is_sure: bool


def utterer_of(fact: StoredFact, parse: Parse) -> Holder | None:
    record, sentence = parse.record, parse.sentence
    speaker, is_guess = fact.speaker, fact.speaker_is_guess
    is_the_tag = speaker is None and sentence.stored.speaker in fact.subjects
    if is_the_tag or (speaker is not None and record.mention_text(speaker).lower() in FIRST_PERSON):
        speaker, is_guess = sentence.stored.speaker, sentence.stored.speaker_is_guess
    if speaker is None:
        return Holder(None, is_sure=True) if fact.modality != "quoted" else None
    mention = record.annotations.mentions[speaker]
    if _is_doubtful(speaker, parse) or is_second_hand(record.annotations, speaker):
        return None
    is_sure = is_sure_speaker(mention, sentence.number, is_guess=is_guess)
    return Holder(speaker, is_sure) if _is_somebody(speaker, parse) else None


def actor_of(fact: StoredFact, verb: Token, parse: Parse) -> Holder | None:
    """The verb's subject, unless it is another who says what that one thinks."""
    is_state = verb.lower in ("opposed", "committed") and verb.has_word(("to",))
    actors = fact.objects if is_state and fact.is_passive else fact.subjects
    if not actors or verb.has_word(("should", "must")):
        return None
    actor, annotations = actors[0], parse.record.annotations
    # "Members who oppose it" are only those that do.
    is_defining = verb.dep in ("acl", "relcl") and not verb.child("agent")
    types = {annotations.entities[n].type for n in annotations.speaking(actor)}
    is_of_the_noun = is_defining and not _is_own_party(actor, parse)
    if is_of_the_noun and (not has_a_name(annotations, actor) or "Group" in types):
        return None
    # In "those around Marr who oppose it", the verb is plural.
    if is_defining and verb.tag == "VBP" and types == {"Person"} and verb.has_word(("who",)):
        return None
    # "Which" is often taken for the nearest name.
    if any(c.lower == "which" and c.dep == "nsubj" for c in verb.children) and types != {
        "Organization"
    }:
        return None
    return holder_at(actor, fact, parse)


def holder_at(actor: int, fact: StoredFact, parse: Parse) -> Holder | None:
    record = parse.record
    annotations = record.annotations
    if record.mention_text(actor).lower() in FIRST_PERSON:
        return utterer_of(fact, parse)
    if fact.speaker is not None:
        if _is_the_speaker(actor, fact.speaker, parse):
            return utterer_of(fact, parse)
        is_passed_on = stem_of(record.mention_text(fact.speaker)).rpartition(" ")[2] in _MESSENGERS
        is_passed_on |= annotations.mentions[actor].entity in bodies_of(
            parse.sentence.document, fact.speaker
        )
        is_passed_on &= annotations.mentions[actor].form == "name"
        if not is_passed_on and not _is_own_party(actor, parse, fact.speaker):
            return None
    mention = annotations.mentions[actor]
    if _is_doubtful(actor, parse) or fact.modality == "quoted" or not _is_somebody(actor, parse):
        return None
    return Holder(actor, is_sure_reference(mention))


def bare_subject(verb: Token, parse: Parse) -> int | None:
    """The name in "Marr called for it to be dropped", where the verb gives no fact."""
    subject = verb.child("nsubj")
    if verb.dep != "ROOT" or not subject or subject.tag not in ("NNP", "NNPS"):
        return None
    is_plain = all(child.tag != "MD" and child.dep != "neg" for child in verb.children)
    holder = parse.mentions.get(subject)
    if holder is None or not is_plain or parse.sentence.stored.speaker is not None:
        return None
    return holder if _is_somebody(holder, parse) else None


def partners_of(holder: int | None, parse: Parse) -> tuple[int, ...]:
    """Rell, in "Marr and Rell oppose it"."""
    first = next((token for token, n in parse.mentions.items() if n == holder), None)
    if not first or not (first.dep.startswith("nsubj") or first.head.dep == "agent"):
        return ()
    joined = first.conjuncts()
    if {child.lower for word in joined for child in word.children if child.dep == "cc"} != {"and"}:
        return ()
    others = (parse.mentions[word] for word in joined[1:] if word in parse.mentions)
    return tuple(n for n in others if _is_somebody(n, parse) and not _is_doubtful(n, parse))


def _is_own_party(actor: int, parse: Parse, leader: int | None = None) -> bool:
    """ "Her party", where it is known whose, and she is the `leader` if one is given."""
    annotations = parse.record.annotations
    owner = annotations.mentions[actor].of
    if owner is None or parse.record.mention_text(actor) not in _OWN_BODIES:
        return False
    is_hers = leader is None or annotations.speaking(owner) == annotations.speaking(leader)
    return is_hers and has_a_name(annotations, owner) and not annotations.mentions[owner].is_guess


def _is_the_speaker(actor: int, speaker: int, parse: Parse) -> bool:
    annotations = parse.record.annotations
    mention, speaking = annotations.mentions[actor], annotations.mentions[speaker]
    is_they = parse.record.mention_text(actor) == "they"
    if is_they and parse.record.mention_text(speaker).lower().rpartition(" ")[2] in _NEWSPAPERS:
        return False
    if mention.entity is not None and mention.entity == speaking.entity:
        # Nobody calls herself "the minister", and "their" has often a nearer antecedent.
        is_unlikely = mention.form == "noun" or parse.record.mention_text(actor) == "their"
        return actor == speaker or not is_unlikely
    # In "the Greens say they would", nobody else is likely to be meant.
    is_open = mention.entity is None or mention.is_guess
    is_plural = parse.record.mention_text(speaker).endswith("s")
    return is_open and is_they and is_plural and speaking.sentence == mention.sentence


def _is_doubtful(number: int, parse: Parse) -> bool:
    """A wrong "they" is as often as not the other side."""
    mention = parse.record.annotations.mentions[number]
    is_plural = parse.record.mention_text(number).lower() in ("they", "their")
    is_sure = is_sure_reference(mention) or _has_no_rival(number, parse)
    return mention.is_guess or (is_plural and not is_sure)


def _has_no_rival(pronoun: int, parse: Parse) -> bool:
    """Its sentence names only one party before it, and that is what it stands for."""
    annotations = parse.record.annotations
    mention = annotations.mentions[pronoun]
    before = [n for n in parse.mentions.values() if annotations.mentions[n].start < mention.start]
    parties = [n for n in before if can_speak(annotations, n) or _is_somebody(n, parse)]
    return {annotations.mentions[n].entity for n in parties} == {mention.entity}


def _is_in_a_title(number: int, parse: Parse) -> bool:
    """As "Ports and Roads" is, in "Ports and Roads Minister Marr"."""
    end = parse.record.annotations.mentions[number].end
    word = (
        parse.record.document.text[end : end + _LONGEST_TITLE].removeprefix(" ").partition(" ")[0]
    )
    return word.istitle() and word.lower() in PERSON_NOUNS


def _is_somebody(number: int, parse: Parse) -> bool:
    """A name, or a description that tells the reader who: not "many", "a poll" or "the group"."""
    annotations = parse.record.annotations
    mention = annotations.mentions[number]
    if has_a_name(annotations, number):  # "Most Visbyans" are not Visby.
        return (
            can_speak(annotations, number)
            and not mention.quantifier
            and not _is_in_a_title(number, parse)
        )
    if mention.form != "noun" or mention.quantifier:
        return False
    written = parse.record.mention_text(number).lower()
    noun = stem_of(written).rpartition(" ")[2]
    is_told_apart = " " in written or mention.of is not None or bool(mention.attributes)
    is_told_apart |= written == "government" or written.endswith("s")
    # That "opponents of the toll" are against it tells nothing.
    is_told_apart &= noun not in _PARTISANS or " " in written or bool(mention.attributes)
    return is_told_apart and noun in _ACTORS and noun not in _VAGUE
