"""What commits' messages say: the kind of each, and who took part in it."""

from profilehouse.schemas.columns import Column, DerivedTable, count
from profilehouse.schemas.git.clauses import TITLE_CLAUSES
from profilehouse.schemas.git.keys import IDENTITY_KEY, SHA
from profilehouse.schemas.git.merges import MERGE_COLUMNS

ROLES = ("author", "coauthor", "reviewer", "committer", "merger")

TYPES = tuple(
    "feature fix performance refactoring docs tests build dependencies style release revert "
    "chore".split()
)
KIND = Column("kind", "VARCHAR", "feature, fix or other.", one_of=("feature", "fix", "other"))
DECLARED_TYPE = Column(
    "declared_type",
    "VARCHAR",
    f"What its author says it is: {', '.join(TYPES)}. NULL where the kind is a model's guess.",
    one_of=TYPES,
)

COMMIT_KINDS = DerivedTable(
    "commit_kinds",
    (
        SHA,
        Column("subject", "VARCHAR", "The first line of the message."),
        KIND,
        DECLARED_TYPE,
        Column("scope", "VARCHAR", "The part of the product that the subject's prefix names."),
        Column("title", "VARCHAR", "The subject without prefixes, tickets and request number."),
        Column("inputs_key", "BIGINT", "A hash of all that it was judged by."),
    ),
    key=("sha",),
    is_reused=True,
)

COMMIT_ROLES = DerivedTable(
    "commit_roles",
    (
        SHA,
        IDENTITY_KEY,
        Column("role", "VARCHAR", f"{', '.join(ROLES)}.", True, one_of=ROLES),
        *MERGE_COLUMNS,
    ),
    key=("sha", "identity_key", "role"),
)

WORK = (*TYPES, "other")

COMMIT_WORK = DerivedTable(
    "commit_work",
    (
        SHA,
        Column("work", "VARCHAR", f"A finer kind: {', '.join(WORK)}.", one_of=WORK),
        Column("clause", "VARCHAR", "What it did, such as: added a dial. NULL if that is unclear."),
        TITLE_CLAUSES["worth"],
        count("size", "The lines that it added, with rewritten ones at a discount."),
        Column("area", "VARCHAR", "The folder or file where it changed most. NULL if gone."),
        Column(
            "piece",
            "VARCHAR",
            "Its piece of work: the credited person's related commits of that month share it.",
            True,
        ),
    ),
    key=("sha",),
)
