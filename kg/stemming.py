"""How text becomes index terms. Queries and summaries use the same stems."""

from tantivy import Filter, TextAnalyzerBuilder, Tokenizer

ANALYZER = (
    TextAnalyzerBuilder(Tokenizer.simple())
    .filter(Filter.remove_long(60))
    .filter(Filter.lowercase())
    .filter(Filter.ascii_fold())
    .filter(Filter.stemmer("english"))
    .build()
)
stems = ANALYZER.analyze

STOP_WORDS = frozenset(
    """a about above after again against all also am an and any are as at be because been before
    being below between both but by can could d did do does doing don down during each few for from
    further had has have having he her here hers herself him himself his how i if in into is it its
    itself just ll m may me might more most mr mrs ms much must my myself no nor not now of off on
    once only or other our ours out over own re s said same say says shall she should so some such t
    than that the their theirs them themselves then there these they this those through to too under
    until up upon us ve very was we were what when where whether which while who whom whose why will
    with would you your yours""".split()
)
STOP_STEMS = frozenset(stem for word in STOP_WORDS for stem in stems(word))


def content_stems(text: str) -> list[str]:
    return [stem for stem in stems(text) if stem not in STOP_STEMS]
