"""Follow a site's links as a browser would, and report those that lead nowhere."""

from html.parser import HTMLParser
from urllib.parse import unquote, urldefrag, urljoin


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.links, self.ids, self.tags, self._pieces = [], [], set(), []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.links += [value for name, value in attributes if name in ("href", "src", "action")]
        self.ids += [value for name, value in attributes if name == "id"]

    def handle_data(self, data):
        self._pieces.append(data)

    @property
    def text(self):
        return " ".join("".join(self._pieces).split())


def crawl(fetch, base, starts, follows=lambda url: True):
    """The pages read, by URL, and the dead links. `fetch` gives a page's HTML, "" or None."""
    found, waiting, dead = {}, [(base, start) for start in starts], []
    while waiting:
        origin, link = waiting.pop()
        url, fragment = urldefrag(urljoin(origin, link))
        if not url.startswith(base):
            if not link.startswith(("http://", "https://", "data:")):
                dead.append((origin, link))
            continue
        if url not in found:
            html = fetch(url)
            found[url] = None if html is None else Page(html)
            if html and follows(url):
                waiting += [(url, onward) for onward in set(found[url].links)]
        if found[url] is None or (fragment and found[url].tags and fragment not in found[url].ids):
            dead.append((origin, link))
    return {url: page for url, page in found.items() if page and page.tags}, dead


def crawl_folder(folder, base):
    """Every page of a publication, as a static host at `base` serves it."""

    def fetch(url):
        path = folder / unquote(url.removeprefix(base))
        path = path / "index.html" if url.endswith("/") else path
        if not path.is_file():
            return None
        return path.read_text() if path.suffix == ".html" else ""

    starts = [str(path.relative_to(folder)) for path in folder.rglob("*.html")]
    return crawl(fetch, base, [start.removesuffix("index.html") for start in starts])
