"""The text of shapes and diagrams, which Word and PowerPoint store alike."""

from collections.abc import Sequence

from kg.sources.office.parts import Element, Package, children, name_of, select, value
from kg.sources.office.prose import LEAST_RAISE, Look, Prose


def write_text(body: Element, prose: Prose, inherited: Sequence[Element] = ()) -> None:
    """`inherited` are the lists of styles behind the body's own, with the nearest first."""
    lists = [*select(body, "a:lstStyle"), *inherited]
    for paragraph in select(body, "a:p"):
        level = min(max(int(value(paragraph, "a:pPr/@lvl") or 0), 0), 8)
        styles = [style for each in lists for style in select(each, f"a:lvl{level + 1}pPr")]
        defaults = [look for style in styles for look in select(style, "a:defRPr")]
        for run in children(paragraph):
            if name_of(run) == "a:br":
                prose.break_line({})
            elif text := value(run, "a:t"):
                prose.write(text, _look(text, [*select(run, "a:rPr"), *defaults]))
        has_marker = _has_marker([*select(paragraph, "a:pPr"), *styles])
        prose.end_paragraph(level=level if has_marker else None)


def write_diagram(links: Element, package: Package, part: str, prose: Prose) -> None:
    """SmartArt keeps its words in a part of their own."""
    diagram = package.xml(package.target(part, value(links, "@r:dm")))
    for body in select(diagram, "dgm:ptLst/dgm:pt/dgm:t"):
        write_text(body, prose)


def _look(text: str, settings: list[Element]) -> Look:
    def nearest(path: str) -> str:
        return next(filter(None, (value(each, path) for each in settings)), "")

    font = nearest("a:sym/@typeface" if "\uf000" <= text[0] <= "\uf0ff" else "a:latin/@typeface")
    lift = nearest("@baseline")
    return {
        "struck": nearest("@strike") in ("sngStrike", "dblStrike"),
        "raised": (float(lift[:-1]) if "%" in lift else int(lift or 0) / 1000) >= LEAST_RAISE,
        "symbols": font == "Symbol",
    }


def _has_marker(styles: list[Element]) -> bool:
    for style in styles:
        if markers := select(style, "a:buNone | a:buChar | a:buAutoNum | a:buBlip"):
            return name_of(markers[0]) != "a:buNone"
    return False
