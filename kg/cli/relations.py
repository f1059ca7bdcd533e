"""`kg relations`: deals, offices and other typed relations, one row for each."""

from typing import Annotated, Any

import typer

from kg import RelationFilter
from kg.cli.app import RowFormat, Store, app, open_graph
from kg.cli.options import with_options
from kg.cli.output import print_json, print_rows, say, say_names
from kg.display import relation_sheet, relation_table


@app.command()
@with_options(RelationFilter)
def relations(
    limit: Annotated[int | None, typer.Option(min=1, help="Default: all.")] = None,
    format: RowFormat = "table",
    store: Store = None,
    **options: Any,
) -> None:
    """List deals, offices and other relations: one row for each, with its history and sources.

    Those that most documents tell of come first. A row is listed whole if one source matches.
    """
    found = open_graph(store).relations(limit=limit, **options)
    say_names(found.names)
    if format == "json":
        print_json(found)
    else:
        print_rows(*(relation_sheet if format == "csv" else relation_table)(found), format)
    say("1 relation" if len(found) == 1 else f"{len(found):,} relations")
