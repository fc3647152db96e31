"""The columns that point at the dimensions, and those that mean the same in every view."""

from profilehouse.schemas import columns
from profilehouse.schemas.columns import Column, count
from profilehouse.schemas.spellings import SPELLINGS


def _key(name: str, sql_type: str, table: str, meaning: str) -> Column:
    return Column(name, sql_type, meaning, is_required=True, references=table)


CONTRIBUTOR_ID = _key(
    "contributor_id",
    "BIGINT",
    "dim_contributor",
    "The person. It stays the same from run to run; see contributor_aliases.",
)
_LASTS = "It stays the same from run to run."
REPO_ID = _key("repo_id", "BIGINT", "dim_repo", f"The repository. {_LASTS}")
SKILL_ID = _key("skill_id", "INTEGER", "dim_skill", f"The kind and skill as written. {_LASTS}")
ORGANIZATION_ID = _key(
    "organization_id", "INTEGER", "dim_organization", f"The organization. {_LASTS}"
)
COMMIT_ID = _key("commit_id", "BIGINT", "fact_commit", f"The commit in one repository. {_LASTS}")
PATH_ID = _key("path_id", "BIGINT", "dim_path", f"The path in one repository. {_LASTS}")
PASSAGE_ID = _key("passage_id", "BIGINT", "dim_passage", "A hash of the passage.")
DAY = _key("day", "DATE", "dim_day", "The calendar day.")
MONTH = columns.MONTH.pointing_to("dim_month")
CAPTURE_ID = columns.CAPTURE_ID.pointing_to("bridge_contributor_capture")

RUN_ID = Column("run_id", "INTEGER", "The run, numbered from 1.", is_required=True)
CAPTURED_AT = Column(
    "captured_at",
    "TIMESTAMP",
    "When it was captured, in UTC, if supplied; from git, when it was read.",
)
AGENT_COMMITS = count(
    "agent_commits", "Commits that an AI agent authored for the person. Not part of commits."
)
CREDITED_COMMITS = count("credited_commits", "commits and agent_commits together.")
SKILL_KIND = Column(
    "kind",
    "VARCHAR",
    "language or skill: the list that holds it.",
    is_required=True,
    one_of=("language", "skill"),
)


def source(meaning: str) -> Column:
    return Column("source", "VARCHAR", meaning, is_required=True, one_of=("page", "git", "forge"))


COMMON_COLUMNS = (
    CONTRIBUTOR_ID,
    REPO_ID,
    SKILL_ID,
    ORGANIZATION_ID,
    COMMIT_ID,
    PATH_ID,
    CAPTURE_ID,
    MONTH,
    RUN_ID,
    CAPTURED_AT,
    AGENT_COMMITS,
    CREDITED_COMMITS,
    columns.NAME,
    columns.IS_BOT,
    columns.REPO,
    columns.ORGANIZATION,
    *SPELLINGS.columns,
)
