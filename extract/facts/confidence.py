"""How likely a statement is to be right."""

from extract.facts.statements import Statement


def confidence_of(statement: Statement) -> float:
    clause = statement.clause
    complete = bool(clause.subject and (clause.objects or clause.obliques))
    return (0.9 if clause.rule == "main" else 0.7) - 0.3 * (not complete)
