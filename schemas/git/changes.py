"""What each changed file is, and which of its lines somebody wrote."""

from profilehouse.schemas.columns import MOST_LINES, Column, DerivedTable, count, flag
from profilehouse.schemas.git.keys import PATH, SHA
from profilehouse.schemas.git.reading import FILE_CHANGES

ROLES = ("code", "test", "docs", "config", "data", "generated", "vendored")
CODE_ROLES = ("code", "test")
LANGUAGE = Column("language", "VARCHAR", "The file's language. NULL if it is not known.")
ROLE = Column("role", "VARCHAR", f"What the file is: {', '.join(ROLES)}.", True, one_of=ROLES)

PATH_FACTS = DerivedTable(
    "path_facts",
    (
        PATH,
        Column("name_language", "VARCHAR", "The language by the file's name, if that tells it."),
        flag("is_vendored", "Other projects' code is kept under such a path."),
        flag("is_built", "Programs write such files."),
        flag("is_docs", "It is named as documents are."),
        flag("is_data", "It is named as data is."),
        flag("is_in_data_folder", "A folder above it is for data."),
        flag("is_in_test_folder", "A folder above it is for tests."),
        flag("is_test", "It is named as tests are."),
    ),
    key=("path",),
    is_reused=True,
)

CHANGE_ROLES = DerivedTable(
    "change_roles",
    (
        SHA,
        PATH,
        LANGUAGE,
        ROLE,
        *FILE_CHANGES.pick("old_path lines_added lines_deleted"),
        flag("is_counted", "The change is somebody's writing, so it earns lines and skills."),
        flag("shows_language", "The change is evidence that its author writes the language."),
        count("counted_added", "The added lines that count as written."),
        count("counted_deleted", "The deleted lines that count as written."),
    ),
    key=("sha", "path"),
)

FILE_ROLES = DerivedTable("file_roles", (PATH, LANGUAGE, ROLE), key=("path",))

_LEFT_OUT = "leaving out vendored, generated and lock files and pure renames"

COMMIT_SIZES = DerivedTable(
    "commit_sizes",
    (
        SHA,
        count("files", "The files that it changed, of any kind.", is_required=True),
        Column("lines_added", "BIGINT", f"Lines added, {_LEFT_OUT}.", between=(0, MOST_LINES)),
        Column("lines_deleted", "BIGINT", f"Lines deleted, {_LEFT_OUT}.", between=(0, MOST_LINES)),
        Column("languages", "VARCHAR[]", "The languages of the changed files.", True),
    ),
    key=("sha",),
)
