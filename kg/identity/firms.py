"""Part a firm from what shares its name once the legal form is left out."""

from collections import Counter
from collections.abc import Iterator, Mapping

from extract.annotations import Entity
from extract.keys import legal_form, name_key
from extract.lexicon import words
from kg.rdf.terms import slug

FIRM = "as_firm"
# A fuller name is shortened to this one. No document of the name itself has this guise.
SHORTENED = "as_short"
_REGISTERED = "firm_"
_AMERICAN = words("american-legal-forms")
# Firms of many countries have these, and writers use them loosely.
_LOOSE = {"co", "ltd"}


def firm_guise(entity: Entity) -> str | None:
    """The most telling word of its legal form."""
    forms = legal_form(entity.label).replace("cos", "co").split()
    if not forms:
        return None
    telling = [form for form in forms if form not in _LOOSE] or forms
    return _REGISTERED + telling[-1].replace("/", "")


def shortenings(entity: Entity) -> Iterator[str]:
    """The single words that a document calls a body by, beside its fuller name."""
    for key in sorted({name_key(form) for form in entity.forms if not legal_form(form)}):
        if " " not in key and key != entity.key:
            yield slug(key)


def firm_namesakes(name: str, counts: Mapping[str, int], others: int) -> dict[str, str]:
    """`others` is how many more documents have the bare name for a person or place than for a body."""
    firms = {guise: count for guise, count in counts.items() if guise.startswith(_REGISTERED)}
    is_shared = not counts.keys() <= {SHORTENED, *firms}
    if is_shared and max(counts.get(SHORTENED, 0), others) >= sum(firms.values()):
        return dict.fromkeys(firms, f"{name}-{FIRM}")
    forms = {guise: guise.removeprefix(_REGISTERED) for guise in firms}
    kinds: Counter[str] = Counter()
    for guise, form in forms.items():
        kinds[_kind(form)] += firms[guise]
    usual = min(kinds, key=lambda kind: (-kinds[kind], kind), default="ltd")
    # "Halden Co" may be "Halden Co Plc" cut short, and so may "Halden Corp".
    if usual == "ltd" or (usual == "inc" and _AMERICAN.isdisjoint(forms.values())):
        return {}
    alike = {*_LOOSE, "corp"} if usual == "plc" else _LOOSE
    return {
        guise: f"{name}-as_{_kind(form)}"
        for guise, form in forms.items()
        if _kind(form) != usual and form not in alike
    }


def _kind(form: str) -> str:
    return "inc" if form in _AMERICAN or form == "co" else form
