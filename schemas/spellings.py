"""The skills and languages as each source writes them."""

from profilehouse.schemas.columns import Column, Table, flag

SPELLINGS = Table(
    "spellings",
    (
        Column("skill", "VARCHAR", "The skill or language as written.", True),
        Column("canonical_skill", "VARCHAR", "The skill with case and synonyms folded.", True),
        flag("is_language", "It is a programming, markup or data language."),
    ),
    key=("skill",),
)
