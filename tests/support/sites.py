"""Reads a report's pages as a person would: their words, their tables and their links."""

from html.parser import HTMLParser
from urllib.parse import urlsplit


class WebPage(HTMLParser):
    def __init__(self, file):
        super().__init__()
        self.links, self.rows, self.tags, self.tables = [], [], set(), []
        self._words, self._in_cell = [], False
        self.feed(file.read_text(encoding="utf-8"))
        self.text = " ".join(" ".join(self._words).split())

    def table(self, *headings):
        """The rows of the first table whose headings start with these."""
        return next(
            rows for first, *rows in self.tables if tuple(first[: len(headings)]) == headings
        )

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)
        self.links += [value for name, value in attrs if name in ("href", "src", "action")]
        if tag == "table":
            self.tables.append([])
        elif tag == "tr":
            self.rows.append([])
            self.tables[-1].append(self.rows[-1])
        elif tag in ("th", "td"):
            self.rows[-1].append("")
            self._in_cell = True

    def handle_endtag(self, tag):
        self._in_cell &= tag not in ("th", "td")

    def handle_data(self, data):
        self._words.append(data)
        if self._in_cell:
            self.rows[-1][-1] += data


def titled(folder, title):
    (found,) = (page for page in map(WebPage, folder.iterdir()) if page.text.startswith(title))
    return found


def assert_all_linked(site, forges=()):
    """Every link leads to a file of the site or to a forge, and every page is reached by one."""
    pages, reached = set(site.rglob("*.html")), set()
    for file in pages:
        for link in map(urlsplit, WebPage(file).links):
            is_inside = link.scheme in ("", "data") and not link.netloc
            assert is_inside or link.geturl().startswith(tuple(forges)), (file, link)
            if link.path and not link.scheme:
                reached.add((file.parent / link.path).resolve())
    assert [file for file in reached if not file.is_file()] == []
    assert pages - reached == set()
