"""The pages and the Turtle file of each entity, which hold all its relations and facts."""

from collections import Counter
from contextlib import closing
from pathlib import Path
from typing import Any

from pyoxigraph import NamedNode

from kg.dossier.entity import EntityView, view_entity
from kg.pages import render
from kg.publish.description import Edition
from kg.publish.disclosure import Disclosure
from kg.publish.entity_turtle import EntityTurtle
from kg.publish.ledger import Account, Item, Ledger
from kg.rdf.terms import KG, PREFIXES, local_name
from kg.read.facts import Citation, Fact, is_name_type
from kg.read.reader import Reader
from kg.read.relation_lines import line_of
from kg.records import Profile
from kg.store.snapshot import Snapshot

ITEMS_A_PAGE = 100
_DOSSIER_LINES = 10


def page_name(number: int) -> str:
    return "index.html" if number == 1 else f"page-{number}.html"


class EntityPages:
    def __init__(self, snapshot: Snapshot, edition: Edition, disclosure: Disclosure) -> None:
        self._snapshot, self._edition = snapshot, edition
        self._turtle = EntityTurtle(snapshot, edition.base, disclosure)

    def write(self, folder: Path) -> None:
        folder.mkdir()
        snapshot = self._snapshot
        with closing(Ledger(snapshot, self._shown)) as ledger:
            for quad in snapshot.graph.quads_for_pattern(None, NamedNode(KG + "canonical"), None):
                if quad.subject == quad.object:
                    slug = local_name(str(quad.subject)[1:-1])
                    self._write_entity(folder, slug, ledger.account(slug))

    def _write_entity(self, folder: Path, slug: str, account: Account) -> None:
        members = self._snapshot.entities.members(slug)
        merged = [entry.slug for entry in members[1:]]
        profiles = [entry.profile for entry in members if entry.profile] or [self._value(slug)]
        names = [self._snapshot.iri("entity", name) for name in (slug, *merged)]
        turtle = self._turtle.of(names, account.facts)
        for name in (slug, *merged):
            (folder / name).mkdir()
            (folder / f"{name}.ttl").write_bytes(turtle)
        for name in merged:
            page = self._render("static_alias", label=profiles[0].label, slug=slug)
            (folder / name / page_name(1)).write_text(page, "utf-8")
        for number, page in enumerate(self._pages(slug, profiles, account), 1):
            (folder / slug / page_name(number)).write_text(page, "utf-8")

    def _pages(self, slug: str, profiles: list[Profile], account: Account) -> list[str]:
        main, iri = profiles[0], self._snapshot.iri("entity", slug)
        is_name = is_name_type(main.type) or (main.type == "iMisc" and not main.label.islower())
        dossier = view_entity(self._snapshot, iri, _DOSSIER_LINES) if is_name else None
        items = [*self._other_relations(slug, dossier), *account.items]
        starts = range(0, len(items) or 1, ITEMS_A_PAGE)
        first_pages: dict[str, int] = {}
        for place, item in enumerate(items):
            first_pages.setdefault(item.section, place // ITEMS_A_PAGE + 1)
        names = {form for profile in profiles for form in (profile.label, *profile.aliases)}
        values = {
            "slug": slug,
            "profile": main,
            "aliases": sorted(names - {main.label}),
            "linked": next((profile.link for profile in profiles if profile.link), None),
            "dossier": dossier,
            "account": account,
            "sizes": Counter(item.section for item in items),
            "first_pages": first_pages,
            "pages": len(starts),
            "page_name": page_name,
        }
        return [
            self._render(
                "static_entity", page=number, items=items[start : start + ITEMS_A_PAGE], **values
            )
            for number, start in enumerate(starts, 1)
        ]

    def _other_relations(self, slug: str, dossier: EntityView | None) -> list[Item]:
        """Those that are not among the dossier's main ones."""
        snapshot, reader = self._snapshot, Reader(self._snapshot)
        main = {local_name(line.iri) for line in dossier.relations} if dossier else set()
        rows = (row for row in snapshot.relations.about([slug]) if row.slug not in main)
        return [
            Item("related", self._render("static_relation", line=line_of(snapshot, reader, row)))
            for row in rows
        ]

    def _value(self, slug: str) -> Profile:
        """An amount or an unanchored date is in the graph, though not in the table of entities."""
        node = NamedNode(self._snapshot.iri("entity", slug))
        said = {
            quad.predicate.value: value
            for quad in self._snapshot.graph.quads_for_pattern(node, None, None)
            if (value := getattr(quad.object, "value", "")) != KG + "Entity"
        }
        kind = local_name(said[PREFIXES["rdf"] + "type"])
        return Profile(said[PREFIXES["rdfs"] + "label"], kind, slug)

    def _shown(self, told: Fact | Citation) -> str:
        fact, source = (told, told.source) if isinstance(told, Fact) else (None, told)
        return self._render("static_item", fact=fact, source=source)

    def _render(self, template: str, **values: Any) -> str:
        base = self._snapshot.settings.base
        return render(
            template, base=base, root="../../", is_static=True, edition=self._edition, **values
        )
