"""Takes forgotten people out of a reading. Their commits stay, as nobody's."""

import re
from collections.abc import Mapping

import polars as pl

from profilehouse.transforms.git.derivation import Derivation
from profilehouse.transforms.people.erasure import BLANK, Erasures
from profilehouse.transforms.people.hashes import words_of
from profilehouse.transforms.people.name_forms import (
    NameForms,
    forgotten_names_in,
    without_namesakes,
)
from profilehouse.transforms.people.pairs import AND
from profilehouse.transforms.people.recognition import are_forgotten

Reading = Mapping[str, pl.DataFrame]

_NAMES = ("name", "proper_name")
_MENTION = r"@|\bfrom "
_ASIDE = re.compile(r"\(.*?\)")


def redacted(reading: Reading, erasures: Erasures) -> dict[str, pl.DataFrame] | None:
    """None if the reading neither holds nor names anybody who is forgotten."""
    identities, commits = reading["identities"], reading["commits"]
    repo_key = reading["repository"]["repo_key"][0]
    is_theirs = pl.Series(
        are_forgotten(identities.to_dicts(), repo_key, erasures), dtype=pl.Boolean
    )
    theirs, others = identities.filter(is_theirs), identities.filter(~is_theirs)
    texts = pl.concat([commits["message"], _names(others)])
    forms = name_forms(texts, theirs, others, erasures)
    people = reading["commit_people"]
    credits = people.join(theirs, on="identity_key", how="semi")
    edited = {
        "identities": others.with_columns(_blanked_in_pairs(others[one], forms) for one in _NAMES),
        "commit_people": people.join(theirs, on="identity_key", how="anti", maintain_order="left"),
        "commits": commits.with_columns(
            message=without_mentions(forms.blanked(commits["message"]), theirs, erasures)
        ).with_columns(message=_message_by_credit(theirs, credits)),
        "tags": _tags_without(reading["tags"], theirs, forms),
        "owners": _owners_without(reading, theirs, erasures),
    }
    edited = {name: frame for name, frame in edited.items() if not frame.equals(reading[name])}
    return {**reading, **edited} if edited else None


def name_forms(
    texts: pl.Series, theirs: pl.DataFrame, others: pl.DataFrame, erasures: Erasures
) -> NameForms:
    """The full names to blank in one repository's texts, given its identities."""
    from_elsewhere = without_namesakes(forgotten_names_in(texts, erasures), _names(others))
    return NameForms({*_names(theirs), *from_elsewhere})


def without_mentions(texts: pl.Series, theirs: pl.DataFrame, erasures: Erasures) -> pl.Series:
    """A lone name or a login can be an ordinary word, so it goes only where it means them."""
    found = texts.str.extract_all(rf"(?:{_MENTION})[\w-]+").explode().drop_nulls().unique()
    logins = found.str.replace(_MENTION, "").str.to_lowercase()
    handles = _handles(theirs) | {login for login in logins if erasures.holds_key(f"@{login}")}
    return pl.select(_without(pl.lit(texts), handles, before=_MENTION)).to_series()


def _tags_without(tags: pl.DataFrame, theirs: pl.DataFrame, forms: NameForms) -> pl.DataFrame:
    """A tag that is named after them goes whole."""
    keys, tag = theirs["identity_key"].implode(), pl.col("tag")
    return tags.filter(
        tag == _without(pl.lit(forms.blanked(tags["tag"])), _handles(theirs))
    ).with_columns(
        pl.when(~pl.col(name).is_in(keys)).then(name) for name in ("tagger_key", "author_key")
    )


def _owners_without(reading: Reading, theirs: pl.DataFrame, erasures: Erasures) -> pl.DataFrame:
    owners, keys = reading["owners"], theirs["identity_key"].implode()
    accounts = owners["account"].drop_nulls().unique()
    gone = [account for account in accounts if erasures.holds_key(account.lower())]
    if len(accounts) and len(theirs):
        meant = Derivation(reading)["owner_identities"].join(theirs, on="identity_key")
        gone += meant["account"].to_list()
    is_theirs = pl.col("identity_key").is_in(keys) | pl.col("account").is_in(gone)
    return owners.with_columns(
        pl.when(~is_theirs.fill_null(False)).then(pl.col("account", "identity_key"))
    )


def _names(identities: pl.DataFrame) -> pl.Series:
    return pl.concat(identities[column] for column in _NAMES).drop_nulls()


def _handles(theirs: pl.DataFrame) -> set[str]:
    lone_names = {name for name in _names(theirs) if len(words_of(name)) == 1}
    return lone_names | set(theirs["login"].drop_nulls())


def _blanked_in_pairs(names: pl.Series, forms: NameForms) -> pl.Series:
    """As in "Ana Quill and [forgotten]". A namesake's own name has too little beside it."""

    def chosen(name: str | None, blanked: str | None) -> str | None:
        rest = _ASIDE.sub("", blanked or "").replace(BLANK, "")
        least = 1 if re.search(AND, rest) else 2
        return blanked if name == blanked or len(words_of(rest)) >= least else name

    return pl.Series(names.name, map(chosen, names, forms.blanked(names)), pl.String)


def _message_by_credit(theirs: pl.DataFrame, credits: pl.DataFrame) -> pl.Expr:
    sha, message = pl.col("sha"), pl.col("message")
    return (
        pl.when(sha.is_in(credits.filter(credit="author")["sha"].implode()))
        .then(None)
        .when(sha.is_in(credits["sha"].implode()))
        .then(_without(message, _handles(theirs)))
        .otherwise(message)
    )


def _without(text: pl.Expr, handles: set[str], before: str = r"^|\W") -> pl.Expr:
    if not handles:
        return text
    any_handle = "|".join(map(pl.escape_regex, sorted(handles, key=len, reverse=True)))
    return text.str.replace_all(rf"(?i)({before})(?:{any_handle})(\W|$)", f"${{1}}{BLANK}${{2}}")
