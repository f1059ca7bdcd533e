"""How many of the words that a browser shows of a page's body does kg keep?

    python -m benchmarks.html_pages FOLDER [--pages 30] [--seed 0] [--browser /usr/bin/chromium]

FOLDER has a subfolder for each documentation package, as `dpkg -x` unpacks it. Pages are drawn
at random from the packages in turn. The browser runs no scripts and loads only local files.
"""

import argparse
import re
from collections import Counter
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from benchmarks.kept_words import FEWEST_WORDS, drawn, kept_text, words
from kg.sources.language import is_foreign

# The body is what the page's generator marks as its content, without the generator's menus.
_BODIES = ("[role=main]", "main", "#page-content", "#content", "body")
_MENUS = "nav, footer, .navheader, .navfooter, .nav-panel, #footer, .footer, .nosearch, #quickview"
_REDIRECT = re.compile(rb"(?i)http-equiv=.?refresh")
_SHOWN = """([bodies, menus]) => {
    // Else the browser leaves out what is below the window.
    for (const part of document.querySelectorAll("section, div, article"))
        if (getComputedStyle(part).contentVisibility == "auto") part.style.contentVisibility = "visible";
    const whole = document.body.innerText;
    document.querySelectorAll(menus).forEach(menu => menu.remove());
    const body = bodies.map(selector => document.querySelector(selector)).find(Boolean);
    const shown = [...body.querySelectorAll("p")].filter(p => p.checkVisibility());
    return [whole, body.innerText, shown.map(p => p.innerText)];
}"""


def count_split(paragraphs: list[str], text: str) -> int:
    """Those whose words are kept in order, but with a line end where the browser has none."""
    lines = "|".join(f" {' '.join(found)} " for line in text.split("\n") if (found := words(line)))
    joined = lines.replace(" | ", " ")
    shown = [
        [f" {' '.join(words(line))} " for line in p.split("\n") if words(line)] for p in paragraphs
    ]
    return sum(any(line in joined and line not in lines for line in parts) for parts in shown)


def measured(browser: Page, path: Path) -> Counter[str] | None:
    if _REDIRECT.search(path.read_bytes()):
        return None
    browser.goto(path.resolve().as_uri())
    whole, body, paragraphs = browser.evaluate(_SHOWN, [_BODIES, _MENUS])
    wanted = Counter(words(body))
    if wanted.total() < FEWEST_WORDS or is_foreign(body):
        return None
    text = kept_text(path)
    kept = Counter(words(text))
    return Counter(
        words=wanted.total(),
        kept=(wanted & kept).total(),
        extra=(kept - wanted).total(),
        page_words=len(words(whole)),
        page_kept=(Counter(words(whole)) & kept).total(),
        paragraphs=sum(bool(words(paragraph)) for paragraph in paragraphs),
        split=count_split(paragraphs, text),
    )


def line_of(counts: Counter[str], name: object) -> str:
    return (
        f"{counts['kept'] / counts['words']:7.2%} of {counts['words']:6} words, "
        f"{counts['extra']:4} others, {counts['page_kept'] / counts['page_words']:6.1%} of the page, "
        f"{counts['split']} of {counts['paragraphs']:3} paragraphs split  {name}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--pages", type=int, default=30)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--browser", default="/usr/bin/chromium")
    arguments = parser.parse_args()
    results: list[Counter[str]] = []
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=arguments.browser)
        browser = chromium.new_page(java_script_enabled=False, offline=True)
        for path in drawn(arguments.folder, arguments.seed, "*.html"):
            if counts := measured(browser, path):
                results.append(counts)
                print(line_of(counts, path.relative_to(arguments.folder)), flush=True)
            if len(results) == arguments.pages:
                break
    print(line_of(sum(results, Counter()), f"all {len(results)} pages"))


if __name__ == "__main__":
    main()
