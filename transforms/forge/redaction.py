"""Takes forgotten people out of a forge's facts. What they did stays, as nobody's."""

from collections.abc import Collection

import polars as pl

from profilehouse.transforms.forge.accounts import account_authors
from profilehouse.transforms.forge.derivation import Facts, digested
from profilehouse.transforms.people.accounts import HABIT
from profilehouse.transforms.people.erasure import Erasures
from profilehouse.transforms.people.names import parse_name
from profilehouse.transforms.people.recognition import are_forgotten
from profilehouse.transforms.people.redaction import name_forms, without_mentions


def forgotten_accounts(facts: Facts, erasures: Erasures, judged: Collection[str]) -> pl.DataFrame:
    """Those that would be joined to a forgotten person, as identities.

    The `judged` keys are of accounts that were there at the erasure or since, and were not joined.
    Only the forge's own word can erase those.
    """
    accounts, commits = _as_identities(facts["forge_accounts"]), facts["forge_commits"]
    addresses = commits.select("account_key", "address_key").drop_nulls().unique()
    keys = {key for key, address in addresses.rows() if erasures.holds_key(address)}
    for key, account, own in accounts.select("account_key", "account", "address_keys").rows():
        if any(map(erasures.holds_key, (account, *own))):
            keys.add(key)
    new = accounts.filter(~pl.col("account_key").is_in([*judged]))
    return accounts.filter(pl.col("account_key").is_in([*keys, *_likely(new, facts, erasures)]))


def _likely(accounts: pl.DataFrame, facts: Facts, erasures: Erasures) -> list[str]:
    """The rules of transforms/people/accounts.py, as far as hashes allow. A namesake stays."""
    items, commits = facts["forge_items"], facts["forge_commits"]
    is_theirs = pl.col("identity_key").is_in(_forgotten_authors(commits, erasures))
    sent = (
        account_authors(items.filter(kind="pull"), commits)
        .group_by("account_key")
        .agg(
            has_others=(~is_theirs & pl.col("is_confirmed")).any(),
            theirs=pl.col("requests").filter(is_theirs).sum(),
            requests=pl.col("requests").sum(),
        )
    )
    reviewers = {*items["merger_key"], *facts["forge_events"].filter(event="review")["account_key"]}
    rows = accounts.join(sent, on="account_key", how="left").fill_null(0).to_dicts()
    are_alike = are_forgotten(rows, facts["forge_repository"]["repo_key"][0], erasures)
    found = []
    for row, is_alike in zip(rows, are_alike, strict=True):
        is_formal, theirs = parse_name(row["name"]).is_formal, row["theirs"]
        is_habit = theirs >= HABIT and 2 * theirs > row["requests"] and not is_formal
        is_namesake = is_alike and is_formal and row["account_key"] in reviewers
        if (theirs and (is_alike or erasures.holds_name(row["name"]))) or (
            (is_habit or is_namesake) and not row["has_others"]
        ):
            found.append(row["account_key"])
    return found


def redacted(facts: Facts, theirs: pl.DataFrame, erasures: Erasures) -> dict[str, pl.DataFrame]:
    """`theirs` is what `forgotten_accounts` gave."""
    accounts, items, commits = (facts[f"forge_{name}"] for name in ("accounts", "items", "commits"))
    keys = theirs["account_key"].to_list()
    is_theirs = pl.col("account_key").is_in(keys)
    is_their_commit = is_theirs | pl.col("identity_key").is_in(
        _forgotten_authors(commits, erasures)
    )
    others = accounts.filter(~is_theirs)
    labels = items["labels"].explode().drop_nulls().unique()
    texts = pl.concat([items["title"], labels])
    forms = name_forms(texts, theirs, _as_identities(others), erasures)
    texts = without_mentions(forms.blanked(texts), theirs, erasures)
    edited = {
        "forge_accounts": others,
        "forge_items": items.with_columns(title=texts[: items.height]).with_columns(
            _unless(is_theirs, "title", "account_key"),
            _unless(pl.col("merger_key").is_in(keys), "merger_key"),
            pl.col("labels").list.eval(pl.element().replace(labels, texts[items.height :])),
        ),
        "forge_events": facts["forge_events"].with_columns(_unless(is_theirs, "account_key")),
        "forge_commits": commits.with_columns(
            _unless(is_their_commit, "identity_key", "address_key", "account_key")
        ),
    }
    return digested({**facts, **edited})


def _as_identities(accounts: pl.DataFrame) -> pl.DataFrame:
    return accounts.with_columns(
        name=pl.coalesce("name", "login"),
        proper_name=pl.lit(None, pl.String),
        login=pl.col("login").str.to_lowercase(),
    )


def _forgotten_authors(commits: pl.DataFrame, erasures: Erasures) -> list[str]:
    authors = commits.select("identity_key", "address_key").drop_nulls("identity_key").unique()
    return [keys[0] for keys in authors.rows() if any(map(erasures.holds_key, filter(None, keys)))]


def _unless(is_erased: pl.Expr, *columns: str) -> pl.Expr:
    return pl.when(~is_erased.fill_null(False)).then(pl.col(*columns)).name.keep()
