"""The words of SPARQL, and those that people bring to it from SQL and elsewhere."""

from difflib import get_close_matches

UPDATES = "INSERT DELETE LOAD CLEAR DROP CREATE COPY MOVE ADD WITH".split()
KEYWORDS = """SELECT CONSTRUCT DESCRIBE ASK WHERE PREFIX BASE DISTINCT REDUCED AS FROM NAMED GRAPH
OPTIONAL UNION MINUS LATERAL FILTER BIND VALUES UNDEF NOT IN EXISTS GROUP ORDER BY HAVING ASC DESC
LIMIT OFFSET SEPARATOR""".split()
AGGREGATES = "COUNT SUM MIN MAX AVG SAMPLE GROUP_CONCAT".split()
FUNCTIONS = (
    AGGREGATES
    + """STR LANG LANGMATCHES DATATYPE BOUND IRI URI BNODE RAND ABS CEIL FLOOR ROUND CONCAT STRLEN
    UCASE LCASE ENCODE_FOR_URI CONTAINS STRSTARTS STRENDS STRBEFORE STRAFTER YEAR MONTH DAY HOURS
    MINUTES SECONDS TIMEZONE TZ NOW UUID STRUUID MD5 SHA1 SHA256 SHA384 SHA512 COALESCE IF STRLANG
    STRDT SAMETERM ISIRI ISURI ISBLANK ISLITERAL ISNUMERIC REGEX SUBSTR REPLACE""".split()
)
CASTS = "integer decimal double float boolean string date dateTime".split()
FOREIGN = {
    "AND": "&&",
    "OR": "||",
    "==": "=",
    "<>": "!=",
    "LIKE": "CONTAINS or REGEX",
    "LOWER": "LCASE",
    "LOWERCASE": "LCASE",
    "UPPER": "UCASE",
    "UPPERCASE": "UCASE",
    "LEN": "STRLEN",
    "LENGTH": "STRLEN",
    "SUBSTRING": "SUBSTR",
    "STARTSWITH": "STRSTARTS",
    "ENDSWITH": "STRENDS",
    "AVERAGE": "AVG",
    "SORT": "ORDER",
}


def nearest(word: str, known: list[str], likeness: float = 0.7) -> str | None:
    """The known word that is most like it, whatever the case."""
    by_capitals = {one.upper(): one for one in known}
    found = get_close_matches(word.upper(), by_capitals, 3, likeness)
    found.sort(key=lambda one: sorted(one) != sorted(word.upper()))  # Swapped letters go first.
    return by_capitals[found[0]] if found else None
