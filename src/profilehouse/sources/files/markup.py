"""The text of HTML, MHTML and Markdown. No script is run, and nothing is fetched."""

import re
from typing import NamedTuple

from profilehouse.decoding import decode_page

# A person's name may hold `<b>`, so only the tags that start a document count.
_HTML = re.compile(
    r"\s*+<(?:!doctype\s+html|!--|\?xml|(?:html|head|body|meta|title|link|style|script"
    r"|div|header|nav|main|section|article|img|h1|p)[\s>])",
    re.IGNORECASE,
)
_SAVED_FROM = re.compile(r"(?:<!-- saved from url=\(\d+\)|SingleFile\s+url: )(http\S+)")
_SAVED_AT = re.compile(r"^ saved date: (.*)", re.MULTILINE)
_MHTML = re.compile(rb"(?s)(From|MIME-Version|Content-Type|Subject): .{0,4000}?multipart/related")
# Markdown is told by the marks on a page's own headings, since plain prose may hold any mark.
_MARKDOWN = re.compile(r"\n(?:#{1,6} |\[?!\[|\*\*.*\*\*\s+\**PROFILE|={3,}\s+PROFILE)")
_MARKED_HEADING = re.compile(r"[#*] ?Overall Statistics|Overall Statistics\r?\n[-=]{3}")
_FRONT_MATTER = re.compile(r"\s*---\r?\n(.*?)\n---\s|(Title: .*?)\nMarkdown Content:", re.DOTALL)
_FIELD = re.compile(r"""^([\w ]+): *["']?(.*?)["']?\s*$""", re.MULTILINE)
_LONG_LINE = re.compile(r"^[^[\n]{100}", re.MULTILINE)
_WRAP = re.compile(r"(?<=[^\n]{50}\S)\r?\n(?=[^\s#])")
_WRAP_AT_HYPHEN = re.compile(r"(?<=[^\n]{50}\w-)\r?\n(?=\w)")


class Rendered(NamedTuple):
    text: str
    fields: dict[str, object]  # What the file says of itself, under the names of a crawl's columns.


def is_html(text: str) -> bool:
    return _HTML.match(text) is not None


def from_html(html: str) -> Rendered:
    url, date = (pattern.search(html, 0, 4096) for pattern in (_SAVED_FROM, _SAVED_AT))
    return Rendered(_visible_text(html), {"url": url and url[1], "date": date and date[1]})


def is_mhtml(data: bytes) -> bool:
    return _MHTML.match(data) is not None


def from_mhtml(data: bytes) -> Rendered:
    """The page is the first HTML part. Its frames, styles and images follow it."""
    from email import message_from_bytes

    message = message_from_bytes(data)
    page = next((part for part in message.walk() if part.get_content_type() == "text/html"), None)
    html = page and page.get_payload(decode=True)
    if not (page and isinstance(html, bytes)):
        return Rendered("", {})
    url = str(page["Content-Location"])
    fields: dict[str, object] = {"url": url if url.startswith("http") else None}
    return Rendered(_visible_text(decode_page(html)), fields | {"date": message["Date"]})


def is_markdown(text: str) -> bool:
    if (heading := text.find("PROFILE")) < 0:
        return False
    above = "\n" + text[max(heading - 1000, 0) : heading + len("PROFILE")]
    statistics = max(text.find("Overall Statistics"), 2)
    return bool(
        _MARKDOWN.search(above, max(above.rfind("Exceeds\n"), 0))
        or _MARKED_HEADING.search(text, statistics - 2, statistics + 30)
        or _FRONT_MATTER.match(above)
    )


def from_markdown(text: str) -> Rendered:
    from markdown_it import MarkdownIt

    fields: dict[str, object] = {}
    if front := _FRONT_MATTER.match(text):
        fields, text = dict(_FIELD.findall(front[1] or front[2])), text[front.end() :]
    if not _LONG_LINE.search(text):  # Some crawlers wrap prose at 78 columns.
        text = _WRAP.sub(" ", _WRAP_AT_HYPHEN.sub("", text))
    markdown = MarkdownIt("js-default", {"breaks": True}).disable("code")
    return Rendered(_visible_text(markdown.render(text)), fields)


def _visible_text(html: str) -> str:
    from resiliparse.extract.html2text import extract_plain_text

    return extract_plain_text(html, list_bullets=False, alt_texts=False, skip_elements=["svg"])
