"""Whose each capture is, and what each run changed."""

from profilehouse.schemas.columns import Column, Table, count, flag
from profilehouse.schemas.git.reading import REPOSITORY
from profilehouse.schemas.pages.parsed import CONTRIBUTORS
from profilehouse.schemas.star.keys import CAPTURE_ID, CAPTURED_AT, CONTRIBUTOR_ID, RUN_ID, source

BRIDGE_CONTRIBUTOR_CAPTURE = Table(
    "bridge_contributor_capture",
    (
        CAPTURE_ID,
        CONTRIBUTOR_ID,
        source("page or git."),
        RUN_ID.called("run_id", "The run that first loaded it."),
        CAPTURED_AT,
        flag("is_current", "False for a git capture that a later reading has replaced."),
        count(
            "recency",
            "1 for the person's newest capture from this source, 2 for the next, and so on.",
            is_required=True,
        ),
        *CONTRIBUTORS.pick("commits features bugs lines_of_code active_months"),
        Column("first_month", "DATE", "The first month that it shows."),
        Column("last_month", "DATE", "The last month that it shows."),
        CONTRIBUTORS["has_all_months"].optional("A page shows every active month. NULL for git."),
        flag("is_complete", "Nothing shows it to be cut, or read from a shallow clone."),
        *REPOSITORY.pick("since until"),
    ),
    key=("capture_id",),
)

BRIDGE_CONTRIBUTOR_ALIAS = Table(
    "bridge_contributor_alias",
    (Column("alias_id", "BIGINT", "An id that was handed out at some time.", True), CONTRIBUTOR_ID),
    key=("alias_id",),
)

FACT_CONTRIBUTOR_CHANGE = Table(
    "fact_contributor_change",
    (
        RUN_ID,
        CONTRIBUTOR_ID,
        Column(
            "change",
            "VARCHAR",
            "new_contributor, new_month, or month_filled_in for one that is older or grew.",
            is_required=True,
        ),
        Column("month", "DATE", "The month that changed. NULL for a new person."),
        count("commits_before", "The month's commits before the run. NULL if it was not known."),
        count("commits", "The month's commits after the run."),
    ),
    key=("run_id", "contributor_id", "month"),
)
