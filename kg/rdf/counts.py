"""The counts that spare a query the counting, as Turtle under `turtle_header`."""

# An entity with fewer mentions has no count in the graph: they are quick to count, and most are such.
COUNTED_FROM = 10


def mentions_turtle(name: str, mentions: int) -> str:
    return f"entity:{name} kg:mentions {mentions} .\n" if mentions >= COUNTED_FROM else ""
