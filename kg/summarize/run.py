"""The one path of every summary: retrieve, score, select, order, build."""

from kg.retrieve.candidates import Pool, fill, open_pool
from kg.retrieve.request import Request
from kg.store.snapshot import Snapshot
from kg.summarize.methods import method_module
from kg.summarize.selection import Choice, in_reading_order
from kg.summarize.summary import Section, Summary, build


def summarize(snapshot: Snapshot, request: Request) -> Summary:
    pool = open_pool(snapshot, request)
    method = method_module(request.method)

    def choose(part: Pool) -> Choice:
        choice: Choice = method.choose(part) if part.sentences else Choice([])
        if not choice.is_ordered:
            choice.sentences = in_reading_order(choice.sentences)
        return choice

    if request.timeline:
        from kg.summarize.modes.timeline import timeline

        return build(pool, timeline(pool, choose))
    fill(pool)
    if request.opinions:
        from kg.summarize.modes.opinions import opinions

        return build(pool, opinions(pool, choose))
    return build(pool, [Section(choose(pool))])
