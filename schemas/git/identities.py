"""The names and addresses in a reading, and what is derived from each alone."""

from profilehouse.schemas.columns import (
    IS_BOT,
    NAME,
    NAME_KEY,
    Column,
    DerivedTable,
    Table,
    count,
    flag,
)
from profilehouse.schemas.git.keys import IDENTITY_KEY

IDENTITIES = Table(
    "identities",
    (
        IDENTITY_KEY,
        Column("name", "VARCHAR", "The name as written, with any address taken out."),
        Column("address_key", "VARCHAR", "A hash of the address. NULL if there is none."),
        Column("domain", "VARCHAR", "The address after its @, in lower case."),
        Column("mailbox_key", "VARCHAR", "A hash of the address before its @."),
        Column("mailbox_word_keys", "VARCHAR[]", "A hash of each word before the @.", True),
        Column("handle_key", "VARCHAR", "A hash of the login, or of the mailbox without a +tag."),
        Column("handle_letters_key", "VARCHAR", "The same without its digits."),
        Column("handle_length", "BIGINT", "The number of letters and digits in the handle."),
        Column("login", "VARCHAR", "The login in a forge's no-reply address."),
        Column("account", "VARCHAR", "The forge and account number in a no-reply address."),
        flag("is_placeholder", "The address, after .mailmap, is one that many people share."),
        Column("proper_name", "VARCHAR", "The name after .mailmap."),
        Column("proper_domain", "VARCHAR", "The domain after .mailmap."),
        Column(
            "address_keys",
            "VARCHAR[]",
            "Hashes of the address after .mailmap, then of those that .mailmap maps to it. A "
            "placeholder has one hash, of the repository and the name.",
            is_required=True,
        ),
    ),
    key=("identity_key",),
)

PAIR_MEMBERS = DerivedTable(
    "pair_members",
    (
        IDENTITY_KEY.called("pair_key", "The identity that names two people or more."),
        count("place", "From 0, which is the author of the pair's commits.", is_required=True),
        *IDENTITIES.columns,
    ),
    key=("identity_key",),
)

BOT_SIGNS = Column(
    "bot_signs",
    "VARCHAR[]",
    "What makes it a bot, or a possible one. Empty for a person, and where the name settles it.",
    is_required=True,
)

IDENTITY_TRAITS = DerivedTable(
    "identity_traits", (IDENTITY_KEY, NAME, NAME_KEY, IS_BOT, BOT_SIGNS), key=("identity_key",)
)

IDENTITY_ALIASES = DerivedTable(
    "identity_aliases",
    (
        IDENTITY_KEY,
        IDENTITY_KEY.called("other_key", "An identity on its commits that may be the author's."),
        flag("is_alike", "Their names or handles are alike."),
        count(
            "sign_offs", "Those given in the author's place, if that is usual.", is_required=True
        ),
    ),
    key=("identity_key", "other_key"),
)

IDENTITY_FORKS = DerivedTable(
    "identity_forks",
    (
        IDENTITY_KEY,
        Column("fork_owner", "VARCHAR", "The login whose pull requests held its commits.", True),
    ),
    key=("identity_key",),
)
