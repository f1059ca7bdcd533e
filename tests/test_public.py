"""The public namespace, and the options that the library, the commands and the server share."""

import ast
import inspect
import subprocess
import sys
from datetime import date
from typing import get_args, get_type_hints

import pytest
import rdflib
from conftest import ROOT
from pyoxigraph import Triple
from typer.main import get_command

import kg
from kg.cli import app
from kg.server import create_app

EXPORTED = {name: getattr(kg, name) for name in kg.__all__}
METHODS = [name for name in dir(kg.Graph) if not name.startswith("_") and name != "snapshot"]
# For each method and command: its group of options, and the keywords that are its own.
GROUPS = {
    "ask": (kg.AskOptions, set()),
    "summarize": (kg.SummaryOptions, {"save"}),
    "facts": (kg.FactFilter, {"limit", "offset"}),
    "relations": (kg.RelationFilter, {"limit", "offset"}),
    "quotes": (kg.QuoteFilter, {"limit", "offset"}),
    "search": (kg.SearchFilter, {"limit", "offset"}),
    "extract": (kg.ReadOptions, {"model", "accurate", "on_skip"}),
    "ingest": (
        kg.ReadOptions,
        set("workers cluster prune replace confirm dry_run model accurate base progress".split()),
    ),
}


def keywords(method):
    parameters = inspect.signature(getattr(kg.Graph, method)).parameters.values()
    return {one.name: one for one in parameters if one.kind == one.KEYWORD_ONLY}


def module_of(method):
    return inspect.getmodule(inspect.unwrap(getattr(kg.Graph, method)))


def resolved(method, annotation):
    """An annotation of `Graph`, where some names are imported only for type checkers."""
    return eval(
        annotation, EXPORTED | vars(module_of(method)) | {"rdflib": rdflib, "Triple": Triple}
    )


def own_types(kind, found):
    """The project's classes in a type, and in their fields."""
    for argument in get_args(kind):
        own_types(argument, found)
    is_own = isinstance(kind, type) and kind.__module__.startswith(("kg.", "extract."))
    if is_own and kind not in found:
        found.add(kind)
        for part in (*get_type_hints(kind).values(), *getattr(kind, "__orig_bases__", ())):
            own_types(part, found)
    return found


def test_type_checkers_see_the_names_that_are_exported():
    nodes = ast.walk(ast.parse((ROOT / "kg/__init__.py").read_text()))
    imported = {
        alias.asname: node.module
        for node in nodes
        if isinstance(node, ast.ImportFrom)
        for alias in node.names
        if alias.asname
    }
    assert imported == kg._MODULE_OF


@pytest.mark.parametrize("method", METHODS)
def test_every_result_type_is_exported(method):
    result = resolved(method, getattr(kg.Graph, method).__annotations__["return"])
    assert [k for k in own_types(result, set()) if EXPORTED.get(k.__name__) is not k] == []


def test_every_public_name_is_in_the_manual():
    manual = (ROOT / "docs/python.md").read_text()
    assert [n for n in kg.__all__ if f"`{n}`" not in manual and f"`kg.{n}" not in manual] == []


def test_importing_the_package_loads_nothing_else():
    program = "import sys, kg; print(*sorted(m for m in sys.modules if m.startswith('kg')))"
    assert subprocess.check_output([sys.executable, "-c", program]) == b"kg kg.version\n"


@pytest.mark.parametrize("method", METHODS)
def test_a_misspelt_keyword_names_its_method(graph, method):
    with pytest.raises(TypeError, match=rf"Graph\.{method}\(\) got an unexpected keyword"):
        getattr(graph, method)(wrods=5)


@pytest.mark.parametrize("name", GROUPS)
def test_the_keywords_are_the_declared_options(name):
    group, own = GROUPS[name]
    assert {
        one.name: (resolved(name, one.annotation), one.default)
        for one in keywords(name).values()
        if one.name not in own
    } == {
        option.name: (date | str | None if option.parse else option.type, option.default)
        for option in kg.declared_options(group)
    }


def test_the_keywords_of_publish_are_a_publications_fields():
    assert keywords("publish").keys() == {*kg.Publication.__struct_fields__, "replace", "notify"}


@pytest.mark.parametrize("name", GROUPS)
def test_every_keyword_is_passed_on(name, graph, monkeypatch):
    group = GROUPS[name][0]
    given = {
        option.name: date(2024, 3, day) if option.parse else object()
        for day, option in enumerate(kg.declared_options(group), 1)
    }

    def receive(query="", question="", **options):
        assert options == given
        raise InterruptedError

    monkeypatch.setattr(module_of(name), group.__name__, receive)
    with pytest.raises(InterruptedError):
        getattr(graph, name)(*([] if name in ("facts", "relations") else ["x"]), **given)


@pytest.mark.parametrize("name", GROUPS)
def test_a_command_has_a_flag_for_each_option(name):
    flags = {one.name: one for one in get_command(app).commands[name].params}
    for option in kg.declared_options(GROUPS[name][0]):
        assert flags[option.name].opts == ["--" + option.flag.replace("_", "-")]
        assert flags[option.name].help.startswith(option.help)


def test_the_server_offers_no_option_that_reads_a_file_or_writes(examples):
    paths = create_app(examples).openapi()["paths"]
    offered = {one["name"] for one in paths["/api/summarize"]["get"]["parameters"]}
    assert offered == set(
        """query words method doc collection since until entity speaker expand timeline opinions
        explain known known_until narrative focus antonyms min_confidence""".split()
    )
    offered = {one["name"] for one in paths["/api/facts"]["get"]["parameters"]}
    assert offered == keywords("facts").keys()
