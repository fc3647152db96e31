"""What each name and address of a reading says of its owner."""

import polars as pl

from profilehouse.schemas.git.identities import IDENTITY_TRAITS
from profilehouse.transforms.git.derivation import derives
from profilehouse.transforms.people.bots import is_bot
from profilehouse.transforms.people.names import name_key


@derives(IDENTITY_TRAITS)
def identity_traits(identities: pl.DataFrame, tool_identities: pl.DataFrame) -> pl.DataFrame:
    unnamed = "Unnamed " + pl.col("address_keys").list.first().str.head(6)
    named = identities.with_columns(name=pl.coalesce("proper_name", "name", "login", unnamed))
    facts = named.select("name", "login", "domain", "mailbox_word_keys").iter_rows()
    return named.select(
        "identity_key",
        "name",
        name_key=pl.Series(map(name_key, named["name"]), dtype=pl.String),
        is_bot=pl.Series([is_bot(*each) for each in facts], dtype=pl.Boolean)
        | pl.col("identity_key").is_in(tool_identities["identity_key"].implode()),
    )
