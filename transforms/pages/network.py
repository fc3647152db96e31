"""The network: its size, its two parts and the members that it lists."""

import re

from profilehouse.transforms.pages.figures import IS_WHOLE, tokens
from profilehouse.transforms.pages.record import NUMBER, Page, Span

_PART = re.compile(
    r"[\s:]*(?:(?P<member>.{1,300}?)\s?Member(?=\n)"
    rf"|(?P<network_size>{NUMBER})\s*(?:people|person)"
    r"|Same Organization"
    rf"|@(?P<organization>[\w.-]{{0,253}}[^\W\d])(?:\s*(?P<organization_size>{NUMBER}){IS_WHOLE}|(?=\n))"
    rf"|Shared Repositories[\s:]*(?:(?P<shared_repo_size>{NUMBER}){IS_WHOLE})?"
    r"|(?P<other>.+))"
)
_SIZES = {
    "network_size": "The network's size",
    "organization_size": "The organization's size",
    "shared_repo_size": "Shared Repositories",
}


def read_network(page: Page, span: Span) -> None:
    members = []
    for match in tokens(page, _PART, span):
        if match.lastgroup == "member":
            members.append(match["member"])
            continue
        if match["organization"] and page.organization is None:
            page.organization = match["organization"].lower()
        if (size := match.lastgroup) in _SIZES and size not in page.figures:
            page.positions[size] = match.start(size)
            page.figures[size] = page.number(match[size], match.start(size), _SIZES[size])
    if members and span.end < len(page.text):
        page.members = members
