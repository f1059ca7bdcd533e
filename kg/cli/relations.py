"""`kg relations`: deals, offices and other typed relations, one row for each."""

from typing import Annotated, Any

import typer

from kg import RelationFilter
from kg.cli.app import RowFormat, Store, app, open_graph
from kg.cli.options import with_options
from kg.cli.output import print_array, print_rows, say, say_names
from kg.display import sheet_layout, table_layout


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
    found = open_graph(store).stream(RelationFilter(**options), limit=limit)
    say_names(found.names)
    if format == "json":
        print_array(found)
    else:
        columns, row_of = (sheet_layout if format == "csv" else table_layout)(found.samples())
        print_rows(columns, map(row_of, found), format)
    say("1 relation" if found.count == 1 else f"{found.count:,} relations")
