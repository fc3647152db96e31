"""The identities and the repositories that every source fills. Who is who is decided from them."""

from profilehouse.schemas.columns import (
    CAPTURE_ID,
    IS_BOT,
    NAME,
    NAME_KEY,
    ORGANIZATION,
    REPO,
    Column,
    Table,
    count,
    flag,
)
from profilehouse.schemas.git.identities import BOT_SIGNS, IDENTITIES, IDENTITY_FORKS
from profilehouse.schemas.git.reading import REPOSITORY

_SOURCE = Column("source", "VARCHAR", "The name of the source that knows it.", is_required=True)
_REPO_KEY = REPOSITORY["repo_key"].optional("Its repository's key. NULL from a page.")

ALL_REPOSITORIES = Table(
    "repositories",
    (
        _SOURCE,
        _REPO_KEY,
        REPO,
        *REPOSITORY.pick("read_at is_shallow since until url"),
        count("commits", "Its non-merge commits, by anybody."),
        Column("has_details", "BOOLEAN", "Its commits have hashes, days and files."),
    ),
)

ALL_IDENTITIES = Table(
    "identities",
    (
        _SOURCE,
        CAPTURE_ID.optional("NULL for one that is no contributor, as it only commits or signs."),
        _REPO_KEY,
        IDENTITIES["identity_key"].optional("Its key in the repository. NULL for a page."),
        flag("is_current", "False if only an earlier reading of the repository credits it."),
        NAME,
        NAME_KEY,
        IDENTITIES["name"].called("written_name", "The name before .mailmap, if it has one."),
        IS_BOT,
        BOT_SIGNS,
        ORGANIZATION,
        *IDENTITIES.pick("address_keys address_key domain login account is_placeholder"),
        *IDENTITIES.pick("handle_key handle_letters_key handle_length mailbox_word_keys"),
        flag("is_mapped", ".mailmap gives it another address."),
        flag("is_renamed", ".mailmap gives it another name."),
        IDENTITY_FORKS["fork_owner"].optional(),
        count("credits", "The commits that name it as their author or a co-author."),
        count("commits", "The commits that it authored."),
        count("features", "Those that are features."),
        count("bugs", "Those that are fixes."),
        Column("lines_of_code", "BIGINT", "Their lines added plus deleted."),
        Column("authored_months", "DATE[]", "Their months."),
        Column("months", "DATE[]", "The months in which a page of its owner would show work."),
        Column("commit_keys", "VARCHAR[]", "For a placeholder, the commits that it authored."),
    ),
)
