"""Which phrases a pronoun could stand for, and what speaks for each."""

from typing import Literal

from extract.lexicon import words
from extract.lexicon.known import known_name
from extract.tree import Phrase, Referent, Token
from extract.weights import bucket, those_that_hold

Class = Literal["person", "it", "they"]

GENDERS = dict.fromkeys(("he", "him", "his", "himself"), "male")
GENDERS |= dict.fromkeys(("she", "her", "hers", "herself"), "female")
CLASSES: dict[str, Class] = dict.fromkeys(GENDERS, "person")
CLASSES |= dict.fromkeys(("it", "its", "itself"), "it")
CLASSES |= dict.fromkeys(("they", "them", "their", "theirs", "themselves"), "they")

_MALE, _FEMALE = words("male-nouns"), words("female-nouns")
_PEOPLE = words("roles", "person-nouns") | _MALE | _FEMALE
_BODIES = words("organisation-nouns")
_ORGANISATION_WORDS = words("organisation-words", "legal-forms")
_REPORTING = words("reporting-verbs")
_FIRST_NAMES = words("male-names", "female-names")
_SUBJECTS = ("nsubj", "nsubjpass")
_NOBODY: frozenset[Class] = frozenset()


def classes_for(phrase: Phrase) -> frozenset[Class] | set[Class]:
    """The pronouns that agree with a phrase. The model's types are noisy, so few are ruled out."""
    head = phrase.head
    if phrase.form == "pronoun":
        return {CLASSES[head.lower]} if phrase.referent and head.lower in CLASSES else _NOBODY
    if phrase.form == "noun":
        if head.tag in ("NNS", "NNPS"):
            return {"they"}
        if head.lemma in _BODIES:
            return {"it", "they"}
        if head.lemma in _PEOPLE:
            return (
                {"person", "it"}
                if head.lemma in ("head", "star", "forward", "player")
                else {"person"}
            )
        return (
            {"it", "person"} if head.lemma.endswith(("ist", "man", "er", "or", "ian")) else {"it"}
        )
    referent = phrase.referent
    if phrase.form != "name" or not referent or head.dep == "amod":
        return _NOBODY
    if referent.type == "Person":
        return {"person"} if referent.gender or " " in referent.key else {"person", "it", "they"}
    if referent.type == "Group" or head.tag == "NNPS":
        return {"they", "it"}
    is_thing = phrase.last.lower.rstrip(".") in _ORGANISATION_WORDS or (
        known_name(referent.label) and not _speaks(referent)
    )
    if len(referent.phrases) > 2 and referent.type == "Organization":
        is_thing = is_thing or all(other.type == "Organization" for other in referent.phrases[:8])
    return {"it", "they"} if is_thing else {"person", "it", "they"}


def _speaks(referent: Referent) -> bool:
    """A city's name that "claims" or "says" may well be a person's."""
    heads = [phrase.head for phrase in referent.phrases[:20]]
    is_city = all(known.sort in ("cities", "states") for known in known_name(referent.label))
    return is_city and any(head.dep == "nsubj" and head.head.lemma in _REPORTING for head in heads)


def gender_of(phrase: Phrase) -> str | None:
    if phrase.form == "noun" and not phrase.antecedent:
        lemma = phrase.head.lemma
        return "male" if lemma in _MALE else "female" if lemma in _FEMALE else None
    return phrase.referent.gender if phrase.referent else None


def _slot(token: Token) -> Token:
    while token.dep in ("conj", "appos"):
        token = token.head
    return token


def own_features(phrase: Phrase) -> list[str]:
    """How prominent a phrase is, whatever the pronoun."""
    head, tree = phrase.head, phrase.tree
    slot = _slot(head)
    kind = phrase.referent.type if phrase.form == "name" and phrase.referent else phrase.form
    kind = kind if kind in ("Person", "Location", "Organization", "noun", "pronoun") else "name"
    features = [
        f"kind={kind}",
        f"role={slot.dep}",
        f"depth={bucket(sum(1 for _ in slot.ancestors()))}",
    ]
    if slot.dep in _SUBJECTS:
        features.append(f"subject of={slot.head.first_conjunct().dep}")
        if slot.head.lemma in _REPORTING:
            features.append("says")
    elif slot.dep == "pobj":
        word = slot.head.lower
        features.append(f"after={word if word in ('of', 'by', 'in', 'with', 'to') else 'other'}")
    elif slot.dep == "poss":
        features.append(f"owner in={_slot(slot.head).dep}")
    if head.dep == "conj" or head.child("conj"):
        features.append("coordinated")
    if head.dep == "appos":
        features.append("apposition")
    if head.child("relcl"):
        features.append("has relative")
    if tree.before(phrase.first) in ("(", "`", "``", '"'):
        features.append("bracketed")
    if phrase.form == "noun":
        determiner = head.child("det", "poss")
        features.append(
            f"determiner={determiner.dep == 'poss' or determiner.lower == 'the' if determiner else None}"
        )
        features += those_that_hold(
            {
                "human noun": head.lemma in _PEOPLE,
                "body noun": head.lemma in _BODIES,
                "plural": head.tag == "NNS",
                "described": phrase.antecedent,
            }
        )
    elif phrase.form == "name":
        features.append(f"name words={min(phrase.last.i - phrase.first.i, 2)}")
        referent = phrase.referent
        assert referent
        features.append(f"in document={bucket(len(referent.phrases))}")
        others = referent.phrases[:8]
        features += those_that_hold(
            {
                "has first name": referent.key.split(" ")[0] in _FIRST_NAMES,
                "shortened": phrase.first is phrase.last and " " in referent.key,
                "ever a subject": any(p.head.dep in ("nsubj", "nsubjpass", "poss") for p in others),
                "with article": any(p.tree.before(p.first) in ("the", "a") for p in others),
                "ever a place": any(p.preposition in ("in", "at", "on", "from") for p in others),
                "introduced": phrase is others[0],
                "titled": phrase.role or phrase.honorific,
            }
        )
    return features


def pair_features(
    pronoun: Phrase,
    above: list[Token],
    phrase: Phrase,
    rank: int,
    mentions: int,
    called: str | None,
) -> list[str]:
    """`above` is the pronoun's ancestors, and `rank` counts the candidates that stand nearer.

    `mentions` counts those of the referent so far, and `called` is the gender of its last pronoun.
    """
    assert phrase.referent
    word, head = pronoun.head, phrase.head
    slot = _slot(head)
    case = "own" if word.dep == "poss" else "subject" if word.dep in _SUBJECTS else "object"
    case = "self" if word.lower.endswith(("self", "selves")) else case
    back = pronoun.tree.number - phrase.tree.number
    features = [
        f"rank={bucket(rank)}",
        f"back={min(back, 4)} {case}",
        f"mentions={bucket(mentions)}",
    ]
    is_subject = slot.dep in _SUBJECTS
    if is_subject:
        features.append(f"subject back={min(back, 2)} {case}")
    if slot.dep == word.dep:
        features.append(f"parallel {min(back, 1)} {case}")
    if slot.head.lemma == word.head.lemma and slot.head is not word.head:
        features.append("same verb")
    if back:
        # The first pronoun of a sentence looks back; a later one has nearer things to mean.
        features.append(f"opens {word.i < 4} {is_subject} {min(back, 2)}")
        if is_subject and slot.head.dep == "ROOT":
            features.append(f"main subject back={min(back, 3)}")
        if pronoun.tree.paragraph != phrase.tree.paragraph:
            features.append("other paragraph")
        if phrase is pronoun.tree.speaker and word.dep != "nsubj":
            features.append("speaker")
    elif head in above:
        features.append("contains it")
    else:
        if head.i > word.i:
            features.append(f"ahead {is_subject} {case}")
        else:
            features.append(f"gap={bucket((word.i - head.i) // 2)} {case}")
        if slot.head in above:
            path = above[: above.index(slot.head)]
            clauses = sum(1 for token in path if token.tag[0] == "V")
            own_subjects = any(token.child(*_SUBJECTS) not in (None, word) for token in path)
            features.append(
                f"commands {slot.dep if is_subject or slot.dep == 'dobj' else 'other'} {case} {min(clauses, 1)} {own_subjects}"
            )
        between = pronoun.tree.tokens[head.i + 1 : word.i]
        features.append(
            f"commas={min(sum(1 for token in between if token.text in ',;'), 2)} {is_subject}"
        )
        if word.dep == "poss" and word.head.dep == "conj" and word.head.head is head:
            features.append("and his")
    if wanted := GENDERS.get(word.lower):
        if gender_of(phrase):
            features.append("gender known")
        elif called:
            features.append(f"gender as before={called == wanted}")
        elif phrase.form == "name" and " " in phrase.referent.key:
            ending = phrase.referent.key.split(" ")[0][-1]
            features.append(f"{wanted} -{ending if ending in 'aeioy' else 'consonant'}")
    return features
