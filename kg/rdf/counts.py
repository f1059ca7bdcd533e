"""The counts that spare a query the counting, as Turtle under `turtle_header`."""

from kg.records import digest

# An entity with fewer mentions has no count in the graph: they are quick to count, and most are such.
COUNTED_FROM = 10


def mentions_turtle(name: str, mentions: int) -> str:
    return f"entity:{name} kg:mentions {mentions} .\n" if mentions >= COUNTED_FROM else ""


def pairing_turtle(name: str, other: str, sentences: int) -> str:
    return (
        f"pairing:{digest(name, other)} a kg:Pairing;kg:named entity:{name};"
        f"kg:namedWith entity:{other};kg:sentences {sentences} .\n"
    )
