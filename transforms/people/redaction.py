"""Takes forgotten people out of a reading. Their commits stay, as nobody's."""

import re
from collections.abc import Mapping
from typing import Any

import polars as pl

from profilehouse.transforms.people.erasure import BLANK, Erasures
from profilehouse.transforms.people.hashes import words_of

Reading = Mapping[str, pl.DataFrame]


def keys_of(identity: Mapping[str, Any], repo_key: str) -> set[str]:
    """Any one of these shows a later identity to be the same person's."""
    names = (sorted(words_of(identity.get(field) or "")) for field in ("name", "proper_name"))
    return {
        *identity["address_keys"],
        *filter(None, (identity.get("identity_key"), identity.get("account"))),
        *(" ".join([repo_key, *words]) for words in names if len(words) > 1),
    }


def redacted(reading: Reading, erasures: Erasures) -> dict[str, pl.DataFrame] | None:
    """None if the reading holds nobody who is forgotten."""
    identities, people = reading["identities"], reading["commit_people"]
    repo_key = reading["repository"]["repo_key"][0]
    is_theirs = [
        any(map(erasures.holds_key, keys_of(identity, repo_key)))
        for identity in identities.iter_rows(named=True)
    ]
    if not any(is_theirs):
        return None
    theirs = identities.filter(is_theirs)
    credits = people.join(theirs, on="identity_key", how="semi")
    return {
        **reading,
        "identities": identities.filter(~pl.Series(is_theirs)),
        "commit_people": people.join(theirs, on="identity_key", how="anti", maintain_order="left"),
        "commits": reading["commits"].with_columns(message=_blanked_message(theirs, credits)),
    }


def _blanked_message(theirs: pl.DataFrame, credits: pl.DataFrame) -> pl.Expr:
    """A lone name or a login can be an ordinary word, so it goes only where it means them."""
    names = {*theirs["name"].drop_nulls(), *theirs["proper_name"].drop_nulls()}
    logins = set(theirs["login"].drop_nulls())
    handles = logins | {name for name in names if len(words_of(name)) == 1}
    message = _without(pl.col("message"), names - handles)
    message = _without(message, handles, before=r"@|\bfrom ")
    sha = pl.col("sha")
    return (
        pl.when(sha.is_in(credits.filter(credit="author")["sha"].implode()))
        .then(None)
        .when(sha.is_in(credits["sha"].implode()))
        .then(_without(message, handles))
        .otherwise(message)
    )


def _without(text: pl.Expr, names: set[str], before: str = r"^|\W") -> pl.Expr:
    if not names:
        return text
    escaped = pl.Series(sorted(names, key=len, reverse=True)).str.escape_regex()
    any_name = "|".join(re.sub(" +", r"\\s+", name) for name in escaped)
    return text.str.replace_all(rf"(?i)({before})(?:{any_name})(\W|$)", f"${{1}}{BLANK}${{2}}")
