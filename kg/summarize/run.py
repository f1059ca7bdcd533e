"""The one path of every summary: retrieve, score, select, order, build."""

from kg.errors import KgError
from kg.options import SummaryOptions
from kg.registry import in_one_line
from kg.retrieve.candidates import SentencePool, fill, open_pool
from kg.retrieve.sentence import PoolSentence
from kg.store.snapshot import Snapshot
from kg.summarize.methods import BUILT_IN_METHODS, SummaryMethod, summary_method
from kg.summarize.selection import Choice, in_reading_order
from kg.summarize.summary import Section, Summary, build


def summarize(snapshot: Snapshot, options: SummaryOptions) -> Summary:
    method = summary_method(options.method)
    if options.method not in BUILT_IN_METHODS:
        method = _guarded(method, options.method)
    pool = open_pool(snapshot, options)

    def choose(part: SentencePool) -> Choice:
        choice = method(part) if part.sentences else Choice([])
        if not choice.is_ordered:
            choice.sentences = in_reading_order(choice.sentences)
        return choice

    if options.timeline:
        from kg.summarize.modes.timeline import timeline

        return build(pool, timeline(pool, choose))
    fill(pool)
    if options.opinions:
        from kg.summarize.modes.opinions import opinions

        return build(pool, opinions(pool, choose))
    return build(pool, [Section(choose(pool))])


def _guarded(plugin: SummaryMethod, name: str) -> SummaryMethod:
    """A plugin's method, with its failures told in one line."""

    def choose(pool: SentencePool) -> Choice:
        try:
            choice = plugin(pool)
            if not isinstance(choice, Choice):
                raise TypeError("it must return a kg.Choice")
            if not all(isinstance(sentence, PoolSentence) for sentence in choice.sentences):
                raise TypeError("it must choose from pool.sentences")
        except KgError:
            raise
        except Exception as error:
            raise KgError(f"The method {name!r} failed ({in_one_line(error)}).") from error
        return choice

    return choose
