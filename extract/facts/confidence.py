"""How likely a statement is to be right, from the shape of its clause."""

from extract.facts.statements import Statement
from extract.weights import bucket, probability


def features_of(statement: Statement) -> list[str]:
    clause = statement.clause
    verb, subject = clause.verb, clause.subject
    filler = "object" if clause.objects else "oblique" if clause.obliques else "none"
    features = [
        "bias",
        f"rule={clause.rule}",
        f"filler={filler}",
        f"sentence={bucket(len(clause.tree.tokens) // 8)}",
    ]
    if clause.complement:
        features.append(f"complement={clause.complement.dep}")
    if not subject:
        features.append("no subject")
    else:
        kind = subject.phrase.form if subject.phrase else "other"
        features += [f"subject={kind}", f"distance={bucket(abs(verb.i - subject.i) // 3)}"]
        if subject.lower in ("it", "that", "which", "what", "who"):
            features.append("vague subject")
        if subject.i > verb.i:
            features.append("inverted")
    if not clause.implied:
        features.append(f"verb={verb.tag}{' passive' if clause.passive else ''}")
        if verb.child("mark"):
            features.append("subordinate")
        if verb.child("dep"):
            features.append("unlabelled child")
        if verb.dep != "ROOT":
            features.append(f"depth={bucket(sum(1 for _ in verb.ancestors()))}")
    if statement.subjects[:1] != [subject] or (
        statement.objects and statement.objects[0].dep == "conj"
    ):
        features.append("later conjunct")
    return features


def confidence_of(statement: Statement) -> float:
    return round(probability("facts", features_of(statement)), 2)
