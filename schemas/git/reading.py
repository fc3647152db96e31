"""A reading: one repository's history as tables. It records facts and judges nothing."""

from profilehouse.schemas.columns import REPO, Column, Table, count, flag
from profilehouse.schemas.git.identities import IDENTITIES
from profilehouse.schemas.git.keys import IDENTITY_KEY, PATH, REPO_KEY, SHA
from profilehouse.schemas.git.owners import OWNERS
from profilehouse.schemas.git.tags import TAGS

READING_VERSION = 2
READING_FOLDER = "reading"  # It holds one Parquet file for each table.

COLUMNS_SINCE_VERSION_2 = (
    Column("clone_key", "VARCHAR", "A hash that stands for the clone or address that was read."),
    Column("former_heads", "VARCHAR[]", "Heads that this clone once had, and has given up."),
    Column("remote_head", "VARCHAR", "Where the remote's branch was when the clone last fetched."),
    Column("url", "VARCHAR", "The repository's page on the web, if its remote shows one."),
)

REPOSITORY = Table(
    "repository",
    (
        count("version", "The version of the reading's format.", is_required=True),
        REPO,
        REPO_KEY,
        Column("read_at", "TIMESTAMP", "When it was read, in UTC.", is_required=True),
        Column("digest", "VARCHAR", "Differs between two readings that differ.", True),
        Column("people_digest", "VARCHAR", "A hash of .mailmap and the identities, as read.", True),
        SHA.called("head", "The newest commit of the branch that was read."),
        flag("is_shallow", "Read from a shallow clone, so older commits are missing."),
        Column("since", "DATE", "Commits before this day were left out of the reading."),
        Column("until", "DATE", "Commits after this day were left out of the reading."),
        count("undated_commits", "Non-merge commits with an impossible date, in the range or not."),
        Column("missing_files", "VARCHAR[]", "Files such as .mailmap that the clone lacks."),
        *COLUMNS_SINCE_VERSION_2,
    ),
    key=("repo_key",),
)

COMMITS = Table(
    "commits",
    (
        SHA,
        count("position", "From 0, with every commit after its parents.", is_required=True),
        flag("is_merge", "It has more than one parent."),
        Column("commit_key", "VARCHAR", "Shared with its cherry-picks. NULL for a merge."),
        Column("files_key", "VARCHAR", "A hash of the changed files' names, for commit_key."),
        Column("authored_at", "TIMESTAMP", "The author date, in UTC. NULL if it is impossible."),
        Column("day", "DATE", "The author date on the author's own calendar."),
        Column("committed_at", "TIMESTAMP", "The commit date, in UTC. NULL if it is impossible."),
        Column("message", "VARCHAR", "The whole message, without addresses. NULL if erased."),
        flag("is_ignored_revision", "The head's .git-blame-ignore-revs lists it."),
        flag("has_all_changes", "The clone held all that is needed to count its lines."),
        Column("faults", "VARCHAR[]", "bad_date, bad_zone, bad_encoding or unknown_lines.", True),
    ),
    key=("sha",),
)

PARENT_NUMBER = count("parent_number", "Which parent, from 0.", is_required=True)

PARENTS = Table(
    "parents",
    (SHA, PARENT_NUMBER, SHA.called("parent_sha", "The parent's id.")),
    key=("sha", "parent_number"),
)

COMMIT_PEOPLE = Table(
    "commit_people",
    (
        SHA,
        IDENTITY_KEY,
        Column(
            "credit",
            "VARCHAR",
            "author, committer, or the name of a trailer in lower case, such as co-authored-by.",
            is_required=True,
        ),
        count("position", "Its place among the commit's people, from 0.", is_required=True),
    ),
    key=("sha", "identity_key", "credit"),
)

_CONTENT = (
    Column("content_language", "VARCHAR", "The language by its contents, if the name is unclear."),
    Column(
        "is_generated",
        "BOOLEAN",
        "Its contents show that a program wrote it. NULL if they were not looked at: that is "
        "done when a file is added, renamed or much changed.",
    ),
    count("source_added", "For a notebook, the lines added to its cells, without their output."),
    count("source_deleted", "For a notebook, the lines deleted from its cells."),
)

FILE_CHANGES = Table(
    "file_changes",
    (
        SHA,
        PARENT_NUMBER,
        PATH,
        Column("old_path", "VARCHAR", "The path before a rename. NULL if there was none."),
        Column("old_blob", "VARCHAR", "16 digits of the old contents' id. NULL for a new file."),
        Column("new_blob", "VARCHAR", "16 digits of the new contents' id. NULL if it is deleted."),
        Column("mode", "VARCHAR", "Git's mode: 120000 is a link and 160000 a submodule.", True),
        count("lines_added", "Git's count. NULL for a binary file, or one that the clone lacks."),
        count("lines_deleted", "Git's count, likewise."),
        Column(
            "hunks",
            "INTEGER[]",
            "Four numbers for each hunk, as in its @@ line with no context: the old start and "
            "count, then the new start and count. NULL if the clone lacks the file.",
        ),
        *_CONTENT,
        Column("imports", "VARCHAR[]", "The modules that its added lines import.", True),
    ),
    key=("sha", "parent_number", "path"),
)

FILES = Table(
    "files",
    (
        PATH,
        Column("blob", "VARCHAR", "16 digits of its contents' id at the head.", True),
        FILE_CHANGES["mode"],
        Column("dependencies", "VARCHAR[]", "For a manifest, the packages that it names.", True),
    ),
    key=("path",),
)

ATTRIBUTES = Table(
    "attributes",
    (
        PATH,
        Column("attribute", "VARCHAR", "A linguist- attribute that the head gives the path.", True),
        Column("value", "VARCHAR", "true, false or the attribute's text.", True),
    ),
    key=("path", "attribute"),
)

SINCE_VERSION_2 = (TAGS, OWNERS)

READING_TABLES = (
    REPOSITORY,
    COMMITS,
    PARENTS,
    IDENTITIES,
    COMMIT_PEOPLE,
    FILE_CHANGES,
    FILES,
    ATTRIBUTES,
    *SINCE_VERSION_2,
)
