"""What a web page leaves inside its story: time stamps, datelines and credits."""

import re

from extract.lexicon import words
from extract.structure.page import Page

_ZONES = "|".join(sorted(zone.upper() for zone in words("time-zones")))
_MONTH = r"(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]{0,6}\.?"
_WEEKDAY = r"(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun)[a-z]{0,6},? "
_DAY = rf"(?:{_WEEKDAY})?(?:\d\d? {_MONTH}|{_MONTH} \d\d?),? \d{{4}}"
_PLACE = rf"[A-Z]{{3,20}}(?:[ /][A-Z.]{{2,20}}){{0,3}}(?:, [A-Z][\w.]{{1,20}}(?: [A-Z]\w{{1,20}})?)?(?:,? {_MONTH} \d\d?)?"
_CLOCK = re.compile(rf"\d[.:]\d\d(?:(?: ?[ap]m| [AP]M)? (?:{_ZONES})| [AP]M)(?= [\"A-Z]|$)")
_BEFORE_CLOCK = re.compile(rf"(?:{_PLACE} \| )?(?P<day>{_DAY}[;,]? )?\d?$")
_AGENCY = re.compile(r"\([A-Z][A-Za-z ]{1,20}\) (?:--?|[–—]) ")
_BEFORE_AGENCY = re.compile(rf"(?:{_PLACE}|{_MONTH} \d\d?) $")
_DATELINE = re.compile(rf"{_PLACE} (?:--|[–—]) ?(?=[\"A-Z])")
_CREDIT = re.compile(
    r"(?:Photo(?:graph)?|Picture|Image|Credit): (?:[\w.'-]{1,20} ){0,3}[\w.'-]{1,20}"
    r"(?:/[\w-]{1,20}(?: Images| Press| Features)?){1,3}"
)
_POSTED = re.compile(
    rf"Posted by:? \S{{1,30}}(?: \S{{1,30}}){{0,3}}? (?:\||on) {_MONTH} \d\d?, \d{{4}},? (?:at )?"
    r"\d\d?:\d\d(?: ?[AaPp][Mm])?\.?(?: \| [A-Z][a-z]{3,12}(?: [a-z]{3,12}(?= |$))?)?"
)
_TIME = rf"\d\d?[.:]\d\d(?: ?[ap]m| [AP]M)?(?: (?:{_ZONES}|UK))?"
_BUTTON = "|".join(sorted(map(str.title, words("page-buttons"))))
_UPDATED = re.compile(
    rf"(?:{_DAY} )?(?:Page l|L)ast [Uu]pdated(?: at|:) {_TIME}(?:,? (?:on )?{_DAY}(?: {_TIME})?)?"
    rf"(?: (?:{_BUTTON})(?= [\"A-Z])){{0,3}}"
)
_LINKING = words("linking-words")


def find_stamps(page: Page) -> None:
    reading = page.reading
    if "ast updated" in reading or "ast Updated" in reading:
        for stamp in _UPDATED.finditer(reading):
            page.set_apart(*stamp.span())
    for clock in _CLOCK.finditer(reading):
        lead = _BEFORE_CLOCK.search(reading, max(clock.start() - 100, 0), clock.start())
        before = reading[max(lead.start() - 12, 0) : lead.start()].split() if lead else []
        if lead and (not before or before[-1].lower() not in _LINKING):
            if lead["day"] or clock.group()[-2:] not in ("AM", "PM"):
                page.set_apart(lead.start(), clock.end())
    for agency in _AGENCY.finditer(reading):
        if place := _BEFORE_AGENCY.search(reading, max(agency.start() - 80, 0), agency.start()):
            page.set_apart(place.start(), agency.end())
    if dateline := _DATELINE.match(reading):
        page.set_apart(*dateline.span())
    for signature in _POSTED.finditer(reading):
        page.set_apart(*signature.span())
    if "/" in reading and ": " in reading:
        for credit in _CREDIT.finditer(reading):
            page.set_apart(*credit.span())
