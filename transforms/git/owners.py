"""Which files each line of CODEOWNERS or MAINTAINERS governs, and who its accounts are."""

import re
from bisect import bisect_left
from collections import defaultdict

import polars as pl

from profilehouse.schemas.git.owners import OWNED_FILES, OWNER_IDENTITIES
from profilehouse.schemas.validation import polars_schema
from profilehouse.transforms.git.derivation import derives, empty
from profilehouse.transforms.people.hashes import word_key

_TOKEN = re.compile(r"\\.|(?<![^/])\*\*(?:/|$)|\*+|\[[!^]?\w[\w-]*\]|.")
_WILDCARD = re.compile(r"[\\*?\[]")


@derives(OWNED_FILES)
def owned_files(owners: pl.DataFrame, files: pl.DataFrame) -> pl.DataFrame:
    """In a section of CODEOWNERS, a file's last pattern decides. In MAINTAINERS, all count."""
    if owners.is_empty():
        return empty(OWNED_FILES)
    paths = sorted(files["path"])
    column = pl.Series(paths, dtype=pl.String)
    deciding: dict[tuple[str, int], dict[str, int]] = defaultdict(dict)
    excluded: dict[tuple[str, int], set[str]] = defaultdict(set)
    rules = owners.select("line", "source", "section", "syntax", "pattern", "is_exclusion")
    for line, source, section, syntax, pattern, is_exclusion in sorted(rules.unique().rows()):
        start, regex = _translated(pattern, syntax)
        near = column[bisect_left(paths, start) : bisect_left(paths, f"{start}\U0010ffff")]
        matched = near.filter(near.str.contains(regex, strict=False))
        if is_exclusion:
            excluded[source, section].update(matched)
        else:
            deciding[source, section].update(dict.fromkeys(matched, line))
    rows = [
        (source, line, path)
        for (source, section), lines in deciding.items()
        for path, line in lines.items()
        if path not in excluded[source, section]
    ]
    return pl.DataFrame(rows, polars_schema(OWNED_FILES), orient="row")


def _translated(pattern: str, syntax: str) -> tuple[str, str]:
    """What every matching path starts with, and a regular expression for the whole path."""
    body = pattern.removeprefix("./").strip("/")
    is_anchored = {
        "github": "/" in pattern.rstrip("/"),
        "gitlab": pattern.startswith("/"),
        "kernel": True,
    }[syntax]
    # `docs/*` stops at the folder's own files. Only GitLab needs the slash after a folder's name.
    is_shallow = body.rpartition("/")[2] == "*" or syntax == "gitlab"
    is_shallow |= syntax == "kernel" and bool(_WILDCARD.search(body.rpartition("/")[2]))
    below = "/.*" if pattern.endswith("/") else "" if is_shallow else "(?:/.*)?"
    if not body:
        return "", ""
    parts = "".join(_regex_of(token, syntax) for token in _TOKEN.findall(body))
    start = _WILDCARD.split(body)[0] if is_anchored else ""
    return start, f"(?s)^{'' if is_anchored else '(?:.*/)?'}{parts}{below}$"


def _regex_of(token: str, syntax: str) -> str:
    if token.startswith("*"):
        return {"**/": "(?:.*/)?", "**": ".*"}.get(token, "[^/]*")
    if len(token) > 2 and syntax != "github":  # GitHub has no ranges of letters.
        return token.replace("[!", "[^")
    return "[^/]" if token == "?" else pl.escape_regex(token.removeprefix("\\") or token)


@derives(OWNER_IDENTITIES)
def owner_identities(
    owners: pl.DataFrame, identities: pl.DataFrame, identity_forks: pl.DataFrame
) -> pl.DataFrame:
    """The identities that an @login may mean, by the surest sign that any of them shows."""
    if owners.is_empty():
        return empty(OWNER_IDENTITIES)
    logins = owners.select("account").drop_nulls().unique()
    logins = logins.filter(pl.col("account").str.contains(r"^@[^@/]+$"))
    signs = identities.join(identity_forks, on="identity_key", how="left")
    found: list[dict[str, list[str]]] = [defaultdict(list), defaultdict(list)]
    sure, likely = found
    columns = ("identity_key", "login", "fork_owner", "handle_key", "name")
    for key, login, fork, handle_key, name in signs.select(columns).rows() if len(logins) else ():
        if own := login or fork:
            sure[own.lower()].append(key)
        # Whoever shows another login is not this one, whatever they are called.
        elif name or handle_key:
            for sign in {handle_key, word_key(name or "")} - {None}:
                likely[sign].append(key)
    rows = [
        (account, key)
        for account in logins["account"]
        for key in sure[account[1:].lower()] or likely[word_key(account)]
    ]
    return pl.DataFrame(rows, polars_schema(OWNER_IDENTITIES), orient="row")
