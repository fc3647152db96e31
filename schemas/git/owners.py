"""Whom a repository declares to own its files, in CODEOWNERS or MAINTAINERS."""

from profilehouse.schemas.columns import Column, DerivedTable, Table, count, flag
from profilehouse.schemas.git.keys import IDENTITY_KEY, PATH

SYNTAXES = ("github", "gitlab", "kernel")

OWNERS = Table(
    "owners",
    (
        Column("source", "VARCHAR", "The file that declares it.", is_required=True),
        Column("syntax", "VARCHAR", "Whose rules the file follows.", True, one_of=SYNTAXES),
        count("section", "Its section or entry in the file, from 0.", is_required=True),
        count("line", "The number of the pattern's line in the file.", is_required=True),
        Column("pattern", "VARCHAR", "The files that are meant, as written.", is_required=True),
        flag("is_exclusion", "It takes the files out of its section."),
        count("position", "The owner's place among the pattern's, from 0.", is_required=True),
        Column("account", "VARCHAR", "The owner's @login or @team, if the file gives one."),
        IDENTITY_KEY.optional("The owner's name and address, if the file gives them."),
    ),
    key=("source", "line", "position"),
)

OWNED_FILES = DerivedTable(
    "owned_files", (*OWNERS.pick("source line"), PATH), key=("source", "line", "path")
)

OWNER_IDENTITIES = DerivedTable(
    "owner_identities",
    (OWNERS["account"], IDENTITY_KEY),
    key=("account", "identity_key"),
)
