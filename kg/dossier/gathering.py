"""Find an entity's reports: in leads, in headlines and in passing."""

from collections.abc import Iterator

from kg.dossier.material import Material
from kg.dossier.prominence import is_lead, prominence_in
from kg.dossier.reports import Report
from kg.read.listing import Listing
from kg.read.reader import FactPlace, places_in
from kg.retrieve.sentence import PoolSentence
from kg.stemming import content_stems

_MANY = 200


def reports_in(material: Material, listing: Listing) -> Iterator[Report]:
    """Where there are many, only those of main clauses and leads."""
    found = list(_all_reports(material, listing))
    # A headline stands in only for a lead that tells nothing of the entity.
    led = {r.hit.document for r in found if r.is_lead and not r.is_headline}
    found = [r for r in found if not r.is_headline or r.hit.document not in led]
    main = [report for report in found if report.is_main or report.is_lead]
    return iter(main if len(main) > _MANY else found)


def _all_reports(material: Material, listing: Listing) -> Iterator[Report]:
    label = material.entity.profile.label
    for sentence in material.sentences:
        is_headline = sentence.stored.kind == "Title" and material.is_well_known
        if sentence.stored.kind != "Prose" and not is_headline:
            continue
        places = list(places_in(sentence.document.record, sentence.number))
        standing = is_lead(material, sentence), prominence_in(material, sentence.document)
        found = []
        for place in places:
            fact = place.stored
            own = material.among(sentence, fact.subjects + fact.objects)
            is_description = fact.rule in ("role", "apposition")
            if own and not is_description and listing.admits(fact):
                found.append(Report(sentence, place, own[0], label, *standing))
        if not found and material.is_well_known and standing[0]:
            found = _concerning(material, sentence, [p for p in places if listing.admits(p.stored)])
        yield from (report for report in found if not is_headline or report.is_headline)


def _concerning(material: Material, lead: PoolSentence, places: list[FactPlace]) -> list[Report]:
    """A lead that names it in any way tells of something in its affairs: "Aid reached ports in Chile"."""
    mentions = lead.document.record.annotations.mentions
    names = (n for n, m in enumerate(mentions) if m.sentence == lead.number and m.form == "name")
    # "An Indian firm" tells nothing of India.
    own = [
        n
        for n in material.among(lead, names)
        if material.name_stems.intersection(content_stems(lead.document.record.mention_text(n)))
    ]
    label = material.entity.profile.label
    prominence = prominence_in(material, lead.document)
    main = [place for place in places if place.stored.rule == "main"]
    reports = [Report(lead, main[0], own[0], label, True, prominence)] if own and main else []
    return [report for report in reports if report.is_whole_sentence]
