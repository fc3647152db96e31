"""One repository's pull requests and issues, in the same tables for every kind of forge.

They record who did what and when, and judge nothing. An item is a pull request or an issue.
"""

from profilehouse.schemas.columns import REPO, Column, Table, count, flag

PULL, ISSUE = "pull", "issue"
VERDICTS = ("approved", "changes_requested", "commented")

KIND = Column("kind", "VARCHAR", "pull or issue.", True, one_of=(PULL, ISSUE))
NUMBER = count("number", "Its number on the forge.", is_required=True)
ACCOUNT_KEY = Column("account_key", "VARCHAR", "A hash of an account's host and number.", True)
_WHO = ACCOUNT_KEY.optional("The account. NULL if it was deleted or forgotten.")
_POSITION = count("position", "Its place among the item's, from 0.", is_required=True)

FORGE_REPOSITORY = Table(
    "forge_repository",
    (
        Column("repo_key", "VARCHAR", "As in git, if its history had been read.", True),
        REPO,
        Column("host", "VARCHAR", "The forge's host, with its port if it has one.", True),
        Column("path", "VARCHAR", "The repository on that host, as owner/name.", True),
        Column("default_branch", "VARCHAR", "NULL until an item has been read."),
        Column("read_at", "TIMESTAMP", "When it was read, in UTC.", is_required=True),
        Column("digest", "VARCHAR", "Differs between two readings whose items differ.", True),
        flag("is_complete", "No limit or fault cut the reading short."),
        Column("since", "TIMESTAMP", "The next reading asks for what was updated from then on."),
        Column("resume", "VARCHAR", "Where a listing of all items goes on. NULL if none is open."),
        Column("unlisted", "INTEGER", "The items that the forge counts but does not list.", True),
    ),
    key=("repo_key",),
)

FORGE_ACCOUNTS = Table(
    "forge_accounts",
    (
        ACCOUNT_KEY,
        Column("account", "VARCHAR", "The host and the account's number, as host/7.", True),
        Column("login", "VARCHAR", "Its login. An app's ends in [bot].", True),
        Column("name", "VARCHAR", "The name on its profile, with any address taken out."),
        Column("address_keys", "VARCHAR[]", "Hashes of its addresses, a no-reply one first.", True),
    ),
    key=("account_key",),
)

FORGE_ITEMS = Table(
    "forge_items",
    (
        KIND,
        NUMBER,
        _WHO,
        Column("title", "VARCHAR", "The title, without addresses. NULL if it was erased."),
        Column("labels", "VARCHAR[]", "Its labels, in the order of the alphabet.", True),
        Column(
            "state",
            "VARCHAR",
            "The forge's own: open, merged or closed.",
            is_required=True,
            one_of=("open", "merged", "closed"),
        ),
        Column("opened_at", "TIMESTAMP", "When it was opened, in UTC.", is_required=True),
        Column("updated_at", "TIMESTAMP", "Its last change before it was read, in UTC.", True),
        Column("closed_at", "TIMESTAMP", "When it was closed or merged, in UTC. NULL while open."),
        flag("is_draft", "It is marked as a draft."),
        Column("merged_at", "TIMESTAMP", "When the forge merged it, in UTC."),
        _WHO.called("merger_key", "The account that merged it."),
        Column("merge_sha", "VARCHAR", "The commit that the forge's merge made."),
        Column("base_branch", "VARCHAR", "The branch that it asks to change."),
        count("lines_added", "The lines that it adds, as the forge counts them."),
        count("lines_deleted", "The lines that it deletes, as the forge counts them."),
    ),
    key=("kind", "number"),
)

FORGE_EVENTS = Table(
    "forge_events",
    (
        KIND,
        NUMBER,
        _POSITION,
        Column(
            "event",
            "VARCHAR",
            "A comment, a review, a change to draft or to ready, or an assignee.",
            is_required=True,
            one_of=("comment", "review", "draft", "ready", "assignee"),
        ),
        _WHO,
        Column("happened_at", "TIMESTAMP", "When, in UTC. NULL for an assignee."),
        Column("verdict", "VARCHAR", "What a review said, even if dismissed.", one_of=VERDICTS),
        flag("is_dismissed", "It is a review that no longer counts on the forge."),
    ),
    key=("kind", "number", "position"),
)

FORGE_COMMITS = Table(
    "forge_commits",
    (
        NUMBER,
        _POSITION,
        Column("sha", "VARCHAR", "A commit of the request, or the one that merged it.", True),
        Column("identity_key", "VARCHAR", "Its author's, as in git. NULL if unknown or forgotten."),
        Column("address_key", "VARCHAR", "A hash of its author's address."),
        _WHO.optional("The account that the forge says has that address."),
        Column("authored_at", "TIMESTAMP", "The author date, in UTC."),
        Column("subject_key", "VARCHAR", "A hash of its subject, to know it after a rebase.", True),
        flag("is_carried", "Its committer has another name than its author."),
    ),
    key=("number", "position"),
)

FORGE_TABLES = (FORGE_REPOSITORY, FORGE_ACCOUNTS, FORGE_ITEMS, FORGE_EVENTS, FORGE_COMMITS)
