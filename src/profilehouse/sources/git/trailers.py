"""Find the people in a message's trailers, such as `Reviewed-by: Ana <ana@example.com>`."""

import re
from collections.abc import Iterator

# A squash merge leaves trailers in the middle of the message, where git's own parser misses them.
_TRAILER = re.compile(
    r"^[ \t]*(?:[*-] +)?([a-z][a-z_-]{0,40}(?: [a-z-]{1,20}){0,2})[ \t]*[:：](.{1,1000})",
    re.IGNORECASE | re.MULTILINE,
)
_BRACKETED = re.compile(r"(?:^|(?<=>))(?:[ ,;]|and |& )*+([^<>]*)<([^<>]*)>")
_BARE = re.compile(r"(.*?)[(<]?(?<![^\s(<])([^\s@(<]+@[^\s@)>,]+)")
# Quoted logs have such lines, and they must not pass for the commit's own.
_RESERVED = {"author": "quoted-author", "committer": "quoted-committer"}


def people_in_trailers(message: str) -> Iterator[tuple[str, str, str]]:
    """The trailer's name in lower case, and each name and address that it carries."""
    for label, value in _TRAILER.findall(message):
        trailer = label.lower().replace(" ", "-").replace("_", "-")
        for name, address in _people(trailer, value):
            yield _RESERVED.get(trailer, trailer), name, address


def _people(trailer: str, value: str) -> list[tuple[str, str]]:
    is_credit = trailer.endswith(("-by", "-with"))
    if not is_credit and "@" not in value:
        return []
    people = [
        (name, address)
        for name, address in _BRACKETED.findall(value)
        if "://" not in address and ("@" in address or is_credit)
    ]
    if people or not is_credit:
        return people
    if bare := _BARE.match(value):
        return [(bare[1], bare[2])]
    return [(value, "")] if trailer == "co-authored-by" and value.strip() else []
