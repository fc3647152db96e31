"""What is derived from one repository's pull requests and issues alone."""

from profilehouse.schemas.columns import IS_BOT, NAME, NAME_KEY, Column, Table, count, flag
from profilehouse.schemas.forge.facts import ACCOUNT_KEY, NUMBER
from profilehouse.schemas.git.ai import AI_TOOL
from profilehouse.schemas.git.keys import IDENTITY_KEY

ACCOUNT_TRAITS = Table(
    "account_traits",
    (
        ACCOUNT_KEY,
        NAME,
        NAME_KEY,
        IS_BOT,
        AI_TOOL.optional("The AI tool whose account it is."),
        flag("is_credited", "It opened, reviewed or merged something, and did not only comment."),
    ),
    key=("account_key",),
)

ACCOUNT_AUTHORS = Table(
    "account_authors",
    (
        ACCOUNT_KEY,
        IDENTITY_KEY,
        flag("is_confirmed", "The forge says that the identity's address is the account's."),
        count("requests", "The account's requests that hold only its commits.", is_required=True),
    ),
    key=("account_key", "identity_key"),
)

READY_SPELLS = Table(
    "ready_spells",
    (
        NUMBER,
        Column("ready_at", "TIMESTAMP", "From when the request was not a draft.", True),
        Column("draft_at", "TIMESTAMP", "When it was made a draft again, if it was."),
    ),
)

DERIVED_TABLES = (ACCOUNT_TRAITS, ACCOUNT_AUTHORS, READY_SPELLS)
