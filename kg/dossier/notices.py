"""Sentences that were of use on their day only: routine notices and diaries."""

import re

from extract.lexicon import words
from kg.dossier.reports import Report

_OF_PRICES, _OF_ROUTINE = words("verbs-of-prices"), words("words-of-routine")
_OF_TRADE, _OF_CARGO = words("verbs-of-cargoes"), words("measures-of-cargoes")
_OF_MOMENT, _OF_DIARIES = words("words-of-moment"), words("verbs-of-diaries")
_OF_TRAVEL = words("verbs-of-travel")
_MARKET_NOTICE = re.compile(
    r"\b(?:(?:at|a|new|buying|export|import|\w+'s)(?: [a-z]+)? tenders?\b(?! offer)|tenders (?:are|for)"
    r"|repurchase (?:pact|agreement)|lead manager|Treasury (?:bills|notes)|notes due|bond issue"
    r"|-year (?:bonds|notes)|will be dated|(?:last|first|second|third|fourth) week of [A-Z]|unchanged from"
    r"|certificates of deposit|declined to (?:confirm|comment|say)"
    r"|convertible bond|(?:broker|base) (?:loan|lending) rate|contract modification"
    r"|week end(?:ed|ing)|seasonally adjusted|in answer to enquiries)"
)
_COMPARISON = re.compile(
    r"\b(?:compared (?:with|to)|(?:up|down) from|pct (?:up|down) on) [a-z ]{0,25}\d"
)
_LESSER_OFFICE = re.compile(r"\b(?:vice[ -](?:president|chairman)|treasurer|controller)\b")
_STAFFING = re.compile(r"\b(?:named|elected|appointed|promoted|retire)\b")
_WEEKDAY = re.compile(
    r"\b(?:(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day|tomorrow|tonight|(?:next|this) week)"
)
_ENGAGEMENT = re.compile(
    r"\b(?:(?:is|are|was|were) (?:meeting|testifying|speaking|addressing|visiting|attending)"
    r"|(?:will|would|is to|is due to) (?:not )?(?:testify|address|attend|visit|hold a \w+ conference))\b"
)


def is_routine(report: Report, written: list[str]) -> bool:
    """A cargo, a price, the month's figures, a sale of bonds or a lesser appointment."""
    text, verb = report.sentence.text, report.verb
    is_cargo = (verb in _OF_TRADE or "tender" in written) and not _OF_CARGO.isdisjoint(written)
    is_figure = (report.figures > 1 and verb in _OF_PRICES) or bool(_COMPARISON.search(text))
    is_staffing = (
        report.type == "Organization" and _LESSER_OFFICE.search(text) and _STAFFING.search(text)
    )
    return (
        is_cargo
        or (is_figure and _OF_MOMENT.difference(["billion", "bn"]).isdisjoint(written))
        or not _OF_ROUTINE.isdisjoint(written)
        or bool(is_staffing or _MARKET_NOTICE.search(text))
    )


def is_diary(report: Report, is_ahead: bool) -> bool:
    """It tells where somebody is or will be, and not what came of it."""
    text = report.sentence.text
    if _ENGAGEMENT.search(text):
        return True
    if report.type == "Person" and report.is_subject and report.verb in _OF_TRAVEL:
        return not report.is_of_moment and not report.fact.action.endswith(" as")
    is_dated = report.verb in _OF_DIARIES or bool(_WEEKDAY.search(text))
    return is_ahead and is_dated and (not report.is_of_moment or report.verb == "join")
