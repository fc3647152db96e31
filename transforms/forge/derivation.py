"""Runs the transforms over what a forge knows of one repository."""

from collections.abc import Mapping

import polars as pl

from profilehouse.schemas.forge.derived import ACCOUNT_AUTHORS, ACCOUNT_TRAITS, READY_SPELLS
from profilehouse.schemas.forge.facts import FORGE_REPOSITORY, FORGE_TABLES, PULL
from profilehouse.schemas.validation import conformed
from profilehouse.transforms.forge.accounts import account_authors, account_traits
from profilehouse.transforms.forge.drafts import ready_spells
from profilehouse.transforms.people.hashes import digest

Facts = Mapping[str, pl.DataFrame]


def digested(facts: Facts) -> dict[str, pl.DataFrame]:
    """With the digest of the other tables in forge_repository."""
    heading, *others = (facts[table.name] for table in FORGE_TABLES)
    own = digest(*(frame.write_ndjson() for frame in others))
    return {**facts, FORGE_REPOSITORY.name: heading.with_columns(digest=pl.lit(own))}


def derived(facts: Facts, words: str = "") -> dict[str, pl.DataFrame]:
    """The validated tables by name. `words` is the text of the user's words file."""
    items, events = facts["forge_items"], facts["forge_events"]
    pulls = items.filter(kind=PULL)
    frames = {
        ACCOUNT_TRAITS: account_traits(facts["forge_accounts"], items, events, words),
        ACCOUNT_AUTHORS: account_authors(pulls, facts["forge_commits"]),
        READY_SPELLS: ready_spells(pulls, events.filter(kind=PULL)),
    }
    return {table.name: conformed(table, frame) for table, frame in frames.items()}
