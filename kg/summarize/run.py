"""The one path of every summary: retrieve, score, select, order, build."""

from kg.errors import KgError
from kg.options import SummaryOptions
from kg.registry import in_one_line
from kg.retrieve.candidates import SentencePool, fill, open_pool
from kg.retrieve.sentence import PoolSentence
from kg.store.snapshot import Snapshot
from kg.summarize.methods import BUILT_IN_METHODS, SummaryMethod, summary_method, thesaurus_of
from kg.summarize.selection import Choice, by_passage, in_reading_order, with_neighbours
from kg.summarize.summary import Section, Summary, build


def summarize(snapshot: Snapshot, options: SummaryOptions) -> Summary:
    method = summary_method(options.method)
    if options.method not in BUILT_IN_METHODS:
        method = _guarded(method, options.method)
    pool = open_pool(snapshot, options, thesaurus_of(options.method, snapshot))

    def choose(part: SentencePool) -> Choice:
        choice = method(part) if part.sentences else Choice([])
        choice.sentences = with_neighbours(choice.sentences, part.budget)
        in_order = by_passage if choice.is_ordered else in_reading_order
        choice.sentences = in_order(choice.sentences)
        return choice

    if options.timeline:
        from kg.summarize.modes.timeline import timeline

        return build(pool, timeline(pool, None if options.method == "auto" else choose))
    fill(pool)
    if options.opinions:
        from kg.summarize.modes.opinions import opinions

        return build(pool, opinions(pool, choose))
    choice = choose(pool)
    if pool.sentences and not choice.sentences and all(s.passage != [s] for s in pool.sentences):
        pool.notes.append("What matches leans on other sentences, and is too long with them.")
        pool.explains_emptiness = True
    return build(pool, [Section(choice)])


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
