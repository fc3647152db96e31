"""Pull requests, reviews and issues, from forges."""

from profilehouse.schemas.columns import Column, Table, count, flag
from profilehouse.schemas.forge.facts import FORGE_EVENTS, FORGE_ITEMS, NUMBER, VERDICTS
from profilehouse.schemas.star.keys import CONTRIBUTOR_ID, REPO_ID

_GONE = "NULL if the account was deleted, or the person forgotten."
_FIRST_RESPONSE_AT = Column(
    "first_response_at",
    "TIMESTAMP",
    "The first comment or review by another person, in UTC. A bot's or an AI's is none.",
)
_IS_AUTOMATED = flag("is_automated", "It counts for a bot, and so is in no wait and no share.")


def _hours(name: str, meaning: str) -> Column:
    return Column(f"hours_{name}", "DOUBLE", meaning)


FACT_FORGE_READING = Table(
    "fact_forge_reading",
    (
        REPO_ID,
        Column("forge_read_on", "DATE", "The day up to which open requests are known.", True),
        flag("is_forge_complete", "False while a limit or a fault leaves some of it unread."),
        Column("recent_since", "DATE", "The first day of the repository's last 12 months."),
    ),
    key=("repo_id",),
)

FACT_PULL_REQUEST = Table(
    "fact_pull_request",
    (
        REPO_ID,
        NUMBER,
        CONTRIBUTOR_ID.optional(f"Its author, or whoever directed the agent that is. {_GONE}"),
        CONTRIBUTOR_ID.optional().called("opened_by_id", "Who opened it, even if an agent did."),
        *FORGE_ITEMS.pick("title labels state"),
        flag("is_landed", "Its commits reached the default branch, be it merged or only closed."),
        *FORGE_ITEMS.pick("is_draft base_branch opened_at"),
        Column(
            "ready_at",
            "TIMESTAMP",
            "When it was opened or last left draft before its first response, in UTC. If it was "
            "answered as a draft, when it next became ready. NULL if it never was.",
        ),
        _FIRST_RESPONSE_AT,
        Column("first_review_at", "TIMESTAMP", "The first review by another person, in UTC."),
        *FORGE_ITEMS.pick("merged_at closed_at"),
        Column("waiting_since", "TIMESTAMP", "If it is open and no draft, since when it is ready."),
        CONTRIBUTOR_ID.optional().called("merged_by_id", f"Who merged it. {_GONE}"),
        *FORGE_ITEMS.pick("merge_sha lines_added lines_deleted"),
        count("landed_commits", "The default branch's commits that it brought.", is_required=True),
        _hours(
            "to_first_response",
            "Its hours out of draft before the first response. NULL if none came before its end.",
        ),
        _hours("to_first_review", "The same for the first review."),
        _hours("to_merge", "From its opening to its merge."),
        _hours("from_review_to_merge", "From its first review. NULL if it was merged unreviewed."),
        _IS_AUTOMATED,
        Column("is_newcomer", "BOOLEAN", "None of its author's work had reached the repository."),
        Column("ai_tool", "VARCHAR", "The agent that opened it, or a tool that its commits name."),
        Column(
            "ai_role",
            "VARCHAR",
            "authored, assisted, or none if its commits declare no AI. NULL if git lacks them.",
            one_of=("authored", "assisted", "none"),
        ),
    ),
    key=("repo_id", "number"),
)

FACT_REVIEW = Table(
    "fact_review",
    (
        REPO_ID,
        NUMBER.called("number", "The pull request's number."),
        count("position", "Its place among the request's reviews, from 1.", is_required=True),
        CONTRIBUTOR_ID.optional(f"The reviewer. {_GONE}"),
        Column(
            "state",
            "VARCHAR",
            "approved, changes_requested, commented or dismissed.",
            is_required=True,
            one_of=(*VERDICTS, "dismissed"),
        ),
        FORGE_EVENTS["verdict"],
        Column("submitted_at", "TIMESTAMP", "When it was submitted, in UTC.", is_required=True),
        flag("is_own", "It is the author's. Forges record a reply in a thread as a review."),
        flag("is_response", "It is another person's, and not the author's or a bot's."),
    ),
    key=("repo_id", "number", "position"),
)

FACT_ISSUE = Table(
    "fact_issue",
    (
        REPO_ID,
        NUMBER,
        CONTRIBUTOR_ID.optional(f"Who opened it. {_GONE}"),
        *FORGE_ITEMS.pick("title labels"),
        Column("state", "VARCHAR", "open or closed.", True, one_of=("open", "closed")),
        FORGE_ITEMS["opened_at"],
        _FIRST_RESPONSE_AT,
        Column("closed_at", "TIMESTAMP", "When it was closed, in UTC. NULL while it is open."),
        _hours("to_first_response", "From its opening to the first response."),
        _IS_AUTOMATED,
    ),
    key=("repo_id", "number"),
)
