"""Turns what a forge gave into the tables of facts. No readable address gets past this file."""

from collections.abc import Iterable
from dataclasses import asdict
from datetime import datetime
from hashlib import md5

import polars as pl

from profilehouse.schemas.columns import Table
from profilehouse.schemas.forge.facts import (
    FORGE_ACCOUNTS,
    FORGE_COMMITS,
    FORGE_EVENTS,
    FORGE_ITEMS,
    FORGE_REPOSITORY,
    PULL,
)
from profilehouse.schemas.validation import conformed, polars_schema
from profilehouse.sources.forge.reading import Key, News
from profilehouse.sources.forge.records import Account, Commit, Item
from profilehouse.sources.git.addresses import is_placeholder
from profilehouse.sources.git.commits import Contact
from profilehouse.sources.git.identities import identity_key
from profilehouse.sources.git.text import one_line, storable_message, storable_name
from profilehouse.transforms.forge.derivation import Facts, digested
from profilehouse.transforms.people.hashes import address_key, digest
from profilehouse.transforms.rows import Row

_SUBJECT_LETTERS = 40  # GitHub cuts a long one. sql/staging/request_commits.sql takes as many.


def with_news(kept: Facts, news: News, heading: Row) -> dict[str, pl.DataFrame]:
    """The validated tables. `heading` has the columns of forge_repository that the cursor lacks."""
    rows = _Rows(heading["host"])
    for key, (updated_at, item) in news.items.items():
        rows.add(key, updated_at, item)
    keys = {name: polars_schema(FORGE_ITEMS)[name] for name in FORGE_ITEMS.key}
    replaced = pl.DataFrame([*news.items, *news.gone], keys, orient="row")

    def merged(table: Table, new: list[Row]) -> pl.DataFrame:
        frames = [_frame(table, new)]
        if table.name in kept:
            keys = replaced if "kind" in table.names else replaced.filter(kind=PULL).drop("kind")
            frames.append(kept[table.name].join(keys, on=keys.columns, how="anti"))
        return pl.concat(frames).sort(table.key)

    tables = {table: merged(table, new) for table, new in rows.by_table.items()}
    used = pl.concat(
        [tables[FORGE_ITEMS]["merger_key"], *(frame["account_key"] for frame in tables.values())]
    )
    accounts = _accounts(rows.accounts, kept.get(FORGE_ACCOUNTS.name, _frame(FORGE_ACCOUNTS, [])))
    tables[FORGE_ACCOUNTS] = accounts.filter(pl.col("account_key").is_in(used.implode()))
    heading = heading | asdict(news.cursor) | {"digest": ""}
    tables[FORGE_REPOSITORY] = _frame(FORGE_REPOSITORY, [heading])
    return digested({table.name: conformed(table, frame) for table, frame in tables.items()})


def _frame(table: Table, rows: Iterable[Row]) -> pl.DataFrame:
    return pl.DataFrame(list(rows), polars_schema(table))


def _accounts(new: list[Row], kept: pl.DataFrame) -> pl.DataFrame:
    """The newest login and name, and every address: a forge shows different ones in places."""
    keys = pl.col("address_keys")
    return (
        pl.concat([kept, _frame(FORGE_ACCOUNTS, new)])
        .group_by("account_key")
        .agg(
            pl.col("account", "login", "name").last(),
            no_reply=keys.last().list.first(),
            address_keys=keys.explode().unique().sort(),
        )
        .with_columns(
            address_keys=pl.concat_list("no_reply", keys).list.unique(maintain_order=True)
        )
        .sort("account_key")
    )


class _Rows:
    def __init__(self, host: str) -> None:
        self._host = host
        self._keys: dict[tuple[object, ...], str] = {}
        self.accounts: list[Row] = []
        self.by_table: dict[Table, list[Row]] = {
            table: [] for table in (FORGE_ITEMS, FORGE_EVENTS, FORGE_COMMITS)
        }

    def add(self, key: Key, updated_at: datetime, item: Item) -> None:
        place = dict(zip(FORGE_ITEMS.key, key, strict=True))
        row = item._asdict() | place | {"updated_at": updated_at, "title": _storable(item.title)}
        row |= {"account_key": self._key(item.account), "merger_key": self._key(item.merger)}
        row["labels"] = sorted(set(map(_storable, item.labels)))
        if item.state == "open":  # One that was reopened can keep the time of its closing.
            row["closed_at"] = None
        self._append(FORGE_ITEMS, row)
        events = sorted(item.events, key=lambda event: event.happened_at or datetime.max)
        for position, event in enumerate(events):
            who = {"position": position, "account_key": self._key(event.account)}
            self._append(FORGE_EVENTS, event._asdict() | place | who)
        for position, commit in enumerate({one.sha: one for one in item.commits}.values()):
            self._append(FORGE_COMMITS, self._commit(commit) | place | {"position": position})

    def _append(self, table: Table, row: Row) -> None:
        self.by_table[table].append({name: row[name] for name in table.names})

    def _commit(self, commit: Commit) -> Row:
        author = Contact(one_line(commit.name or ""), one_line(commit.address or ""))
        subject = storable_message(commit.message).partition("\n")[0][:_SUBJECT_LETTERS]
        is_personal = not is_placeholder(author.address)
        return commit._asdict() | {
            "identity_key": identity_key(author) if any(author) else None,
            "address_key": address_key(author.address) if is_personal else None,
            # Anybody can add root@localhost to their account.
            "account_key": self._key(commit.account) if is_personal else None,
            "subject_key": md5(subject.encode(), usedforsecurity=False).hexdigest(),
            "is_carried": commit.committer_name != commit.name,
        }

    def _key(self, account: Account | None) -> str | None:
        if not account:
            return None
        seen = (*account[:3], *account.addresses)
        if seen not in self._keys:
            place, (no_reply, *others) = f"{self._host}/{account.number}", account.addresses
            addresses = [no_reply, *(one for one in others if not is_placeholder(one))]
            self._keys[seen] = digest("profilehouse-account", place)
            self.accounts.append(
                {
                    "account_key": self._keys[seen],
                    "account": place,
                    "login": storable_name(one_line(account.login)),
                    "name": storable_name(one_line(account.name or "")) or None,
                    "address_keys": list(map(address_key, addresses)),
                }
            )
        return self._keys[seen]


def _storable(text: str) -> str:
    return storable_message(one_line(text))
