"""The tools that start from names: entity, relations and path."""

from typing import Any

from kg import Claim, Hop, Relation, RelationFilter, RelationSource
from kg.mcp.citing import Citer, notes_on, place_of
from kg.mcp.sizes import MOST_COUNTED, page
from kg.mcp.tool import Argument, Call, Json, declared, limit, offset, tool

_NAME = "A name, an alias, or an id such as entity:norvik."
_MOST_CLAIMS = 6


@tool(
    "Look up an entity",
    "Give the dossier of one person, organisation, place or other named thing: what it is, its other"
    " names, its main relations and events, who is named with it, and the documents that say most on"
    " it. The notes tell of namesakes. Its `id` works as a name in every tool, and as an IRI in SPARQL.",
    Argument("name", str, _NAME),
    limit("items in each list", 5, 15),
)
def entity(call: Call, name: str, limit: int) -> Json:
    view = call.graph.entity(name, limit=limit)
    told = [one.source for one in view.descriptions] + [one.source for one in view.relations]
    told += (event.sources[0] for event in view.events)
    # Where nothing else tells of the entity, the sentences that name it do.
    named = [] if view.events else [one.source for one in view.named_in]
    cite = Citer(call.graph, told + named)
    months = list(view.months)
    return {
        "id": view.match.taken.short_iri,
        "label": view.label,
        "type": ", ".join(view.types),
        "summary": view.summary or None,
        "aliases": view.aliases[:20] or None,
        "same_as": view.same_as or None,
        "total_sentences": view.sentences,
        "total_documents": view.documents,
        "total_relations": view.relation_count,
        "period": " to ".join(dict.fromkeys(months[:1] + months[-1:])) or None,
        "described_as": [
            {"words": one.text, "documents": one.documents, "source": cite(one.source)}
            for one in view.descriptions
        ],
        "relations": list(map(cite.relation, view.relations)),
        "events": [
            {
                "statement": None if one.text.split() == one.sources[0].text.split() else one.text,
                "note": one.note,
                "documents": one.documents,
                "source": cite(one.sources[0]),
            }
            for one in view.events
        ],
        "named_with": [{"label": one.label, "sentences": one.sentences} for one in view.neighbours],
        "named_in": [
            (cite if named else place_of)(one.source) | {"sentences": one.sentences}
            for one in view.named_in
        ],
        "notes": notes_on([view.match]),
    }


@tool(
    "List relations",
    "List typed relations, one row for each deal, office or other tie, the most reported first. Types:"
    " acquisition, ownership, affiliation (offices, jobs, membership), founding, headquarters, lawsuit,"
    " payment, education, marriage, parenthood, birth, death, and any that the user has added."
    " Always read `status`: a row may be only possible, planned, offered, denied or called off."
    " Several values of one filter are alternatives, and all filters hold. `subject` is the type's"
    " first role (buyer, owner, plaintiff, payer) and `object` its second.",
    *declared(RelationFilter),
    Argument("sources", int, "The most source sentences for each row.", 2, 1, 20),
    limit("rows", 10, 50),
    offset(),
)
def relations(call: Call, sources: int, limit: int, offset: int, **filters: Any) -> Json:
    most = max(MOST_COUNTED, offset + limit + 1)
    found = call.graph.relations(limit=most, **filters)
    rows = [_relation(row, sources) for row in found[offset : offset + limit]]
    return {
        **page("relations", rows, offset, len(found), is_all=len(found) < most),
        "notes": notes_on(found.names),
    }


def _relation(row: Relation, most_sources: int) -> Json:
    # However many repeat one side of a dispute, the others must show.
    sides = [list({one.says: one for one in dispute.claims}.values()) for dispute in row.disputes]
    return {
        "type": row.type,
        "statement": row.statement,
        "status": row.status,
        "mutual": row.mutual or None,
        "partial": row.partial or None,
        "documents": row.documents,
        "history": _claims(row.history) if len(row.history) > 1 else None,
        "disputes": [
            {"about": one.about, "claims": _claims(claims)}
            for one, claims in zip(row.disputes, sides, strict=True)
        ],
        "total_sources": len(row.sources),
        "sources": list(map(_source, _telling_first(row, sides)[:most_sources])),
    }


def _telling_first(row: Relation, sides: list[list[Claim]]) -> list[RelationSource]:
    """One that bears out the status, then those that dispute it, then the history's and the rest."""
    numbers = [*(step.source for step in reversed(row.history)), *range(len(row.sources))]
    standings = [
        "denied" if one.factuality == "Denied" else one.stage or one.factuality.lower()
        for one in row.sources
    ]
    first = next((number for number in numbers if standings[number] == row.status), numbers[0])
    disputed = [claim.source for claims in sides for claim in claims]
    disputed.sort(key=lambda n: (standings[n] == row.status, standings[n] != "denied"))
    return [row.sources[number] for number in dict.fromkeys([first, *disputed, *numbers])]


def _claims(claims: list[Claim]) -> list[Json]:
    return [
        {"says": one.says, "speaker": one.speaker, "document": one.document, "date": one.date}
        for one in claims[-_MOST_CLAIMS:]
    ]


def _source(source: RelationSource) -> Json:
    return {
        "document": source.document,
        "date": source.date,
        "text": " ".join(source.text.split()),
        "stage": source.stage,
        "factuality": source.factuality,
        "speaker": source.speaker and source.speaker + " (a guess)" * source.speaker_is_guess,
    }


@tool(
    "Connect two entities",
    "Show how two named people, organisations or places are connected, best paths first, with a"
    " sentence for each hop. A hop is a typed relation, a fact, or only a sentence that names both."
    " A path through `hubs`, which are tied to nearly everything, means little.",
    Argument("start", str, _NAME),
    Argument("end", str, _NAME),
    Argument("hops", int, "The most hops in a path.", 3, 1, 5),
    limit("paths", 3, 10),
)
def path(call: Call, start: str, end: str, hops: int, limit: int) -> Json:
    found = call.graph.path(start, end, hops=hops, limit=limit)
    cite = Citer(call.graph, ((h.relation or h).source for one in found for h in one.hops))

    def shown(hop: Hop) -> Json:
        ends = {"from": hop.start, "to": hop.end}
        if hop.relation:
            return ends | cite.relation(hop.relation)
        if hop.fact:
            return ends | {"fact": " ".join(map(str, hop.fact.steps)), "source": cite(hop.source)}
        return ends | {"note": "only named together", "source": cite(hop.source)}

    nothing = [] if found else [f"No path of up to {hops} hops was found."]
    return {
        "paths": [
            {"entities": one.entities, "hubs": one.hubs, "hops": list(map(shown, one.hops))}
            for one in found
        ],
        "notes": [*notes_on(found.names), *nothing, *found.notes],
    }
