"""The meaning of each column of the star and the views.

A column means what it does in the frame that it comes from. Only what differs is written here.
"""

from profilehouse.schemas import frames, git, pages
from profilehouse.schemas.analysis import ANALYSIS_VIEWS
from profilehouse.schemas.columns import MONTH, NAME, ORGANIZATION, REPO, Table

Meanings = dict[str, str]


def _of(*tables: Table) -> Meanings:
    return {column.name: column.meaning for table in tables for column in table.columns}


_EVERYWHERE = {
    **{column.name: column.meaning for column in (NAME, MONTH, REPO, ORGANIZATION)},
    **_of(frames.SPELLINGS),
    "capture_id": "One saved copy of one profile.",
    "contributor_id": "The person. It stays the same as captures arrive; see contributor_aliases.",
    "repo_id": "The repository. It stays the same from run to run.",
    "organization_id": "The organization. It can change from run to run.",
    "skill_id": "The kind and skill as written. It can change from run to run.",
    "run_id": "The run, numbered from 1.",
    "kind": "language or skill: the list that holds it.",
    "captured_at": "When it was captured, in UTC, if supplied; from git, when it was read.",
    "ai_assisted_commits": "Commits in git with an AI tool's co-author trailer.",
    "coauthored_commits": "Others' commits in git that credit the person. Not part of commits.",
}

_CONTRIBUTOR = _of(pages.CONTRIBUTORS) | {
    "source": "page or git: where the totals and months come from. The two are never added.",
    "summary": "The page's summary; from git, a sentence made from the commits.",
    "git_summary": "The summary of a person known only from git.",
    "organization_source": "user, page or git: who says so.",
    "first_month": "The first active month. NULL unless all months are known.",
    "last_month": "The last active month that the newest capture shows.",
    "has_skills": "The profile's skill list is known.",
    "has_capped_skills": "The skill list is at its cap of 15: only the alphabet's start.",
    "has_scores": "All five scores are known.",
}
_MONTH = _of(pages.COMMITS_PER_MONTH) | {
    "narrative": "The month in prose. NULL if it is cut.",
    "git_narrative": "The narrative of a person known only from git.",
    "capture_id": "The capture that the month's counts come from.",
}
_REPO = {
    "owner": "The part of the name before the slash.",
    "repo_name": "The part of the name after the slash.",
    "contributors": "People in this collection who have contributed to it.",
    "first_month": "The first month in which one of them did.",
    "last_month": "The last month in which one of them did.",
    "is_read_from_git": "Its history was read with `profilehouse git`.",
    "is_partly_read": "It was read from a shallow clone, or with --since or --until, or some of "
    "its commits are missing.",
    "missing_commits": "Commits of its latest reading whose authors are forgotten, or whose files "
    "did not load.",
}
_CARD = _of(pages.REPOS) | {"source": "page for a card, or git."}
_REPO_MONTH = {
    "repo_id": "The repository. NULL for commits that cannot be placed.",
    "repo": "The repository, as owner/name. NULL for commits that cannot be placed.",
    "commits": "The month's commits that belong there for certain.",
}
_QUALITY = _of(pages.QUALITY_METRICS) | {"commits": "The commits that the scores rest on."}
_MEMBER = {
    "position": "The place in the list, from 1.",
    "member_name": "A bare name, not a link to a contributor. NULL if it was forgotten.",
}
_MENTION = {"repo_id": "The repository, if somebody has a card for it."}
_CAPTURE = _of(pages.CONTRIBUTORS) | {
    "source": "page or git.",
    "run_id": "The run that first loaded it.",
    "is_complete": "Nothing shows it to be cut, or read from a shallow clone.",
    "recency": "1 for the person's newest capture from this source, 2 for the next, and so on.",
    "is_current": "False for a git capture that a later reading has replaced.",
}
_GIT_COMMIT = _of(git.GIT_COMMITS) | {
    "is_counted": "The one row that counts in the person's totals."
}

_RELATIONS: dict[str, Meanings] = {
    "contributors": _CONTRIBUTOR,
    "dim_contributor": _CONTRIBUTOR,
    "repos": _REPO,
    "dim_repo": _REPO,
    "dim_month": {"year": "The calendar year.", "quarter": "The calendar quarter, from 1 to 4."},
    "commits_per_month": _MONTH,
    "fact_contributor_month": _MONTH,
    "skills": {"is_on_profile_list": "It is on the profile's own list, not only on a card."},
    "contributor_skills": {"repos": "The person's repositories that list it."},
    "quality_metrics": _QUALITY,
    "fact_quality": _QUALITY,
    "contributor_repos": _CARD,
    "bridge_contributor_repo": _CARD,
    "repo_commits_per_month": _REPO_MONTH,
    "fact_repo_month": _REPO_MONTH,
    "network_members": _MEMBER,
    "bridge_network_member": _MEMBER,
    "repo_mentions": _MENTION,
    "bridge_repo_mention": _MENTION,
    "captures": _CAPTURE,
    "bridge_contributor_capture": _CAPTURE,
    "fact_git_commit": _GIT_COMMIT,
    "git_commits_per_month": _GIT_COMMIT
    | {
        "commits": "Non-merge commits that the person wrote.",
        "features": "Those that add a feature. It counts commits; pages count pieces of work.",
        "fixes": "Those that fix a bug. It counts commits; pages count pieces of work.",
    },
    "source_comparison": {
        "page_commits": "The month's commits on the pages. NULL if they do not show the month.",
        "git_commits": "The month's commits in the repositories read. NULL if there are none.",
        "page_features": "Pieces of work that the pages call features.",
        "git_features": "Commits that add a feature.",
    },
    "runs": {
        "command": "The command that ran.",
        "started_at": "When it started, in UTC.",
        "finished_at": "When its draft was complete, in UTC.",
        "files": "New or changed files, archive members and crawl rows that it read.",
        "loaded": "Of those, the whole profiles.",
        "partial": "Of those, the ones cut short.",
        "duplicate": "Of those, the ones with the same text as another path.",
        "rejected": "Of those, the ones that could not be loaded.",
        "forgotten": "Of those, the ones of a forgotten person.",
        "new_captures": "Captures of a person that it added.",
        "new_contributors": "People whom it added.",
    },
    "source_files": {
        "path": "The file, `archive!/member` or `crawl#row`. A salted hash if it was forgotten.",
        "status": "loaded, partial, duplicate, rejected or forgotten.",
        "reason": "Why it did not simply load.",
    },
    "data_issues": _of(frames.FILES, frames.ISSUES),
    "contributor_aliases": {"alias_id": "An id that was handed out at some time."},
    "decisions": {
        "decision_id": "The number that `profilehouse undo` takes.",
        "kind": "merge, split or organization.",
        "first_id": "The id of the person whom it was about.",
        "second_id": "For a merge, the other id.",
        "capture_ids": "For a split, the captures that were set apart; otherwise the person's.",
        "organization": "The organization that the user supplied.",
        "decided_at": "When it was recorded, in UTC.",
        "undone_at": "When it was undone, in UTC. NULL while it stands.",
    },
    "possible_duplicates": {
        "other_contributor_id": "The person who may be the same.",
        "reason": "fits_two_people or no_common_month.",
        "evidence": "What speaks for and against, in words.",
    },
    "contributor_changes": {
        "change": "new_contributor, new_month, or month_filled_in for one that is older or grew.",
        "month": "The month that changed. NULL for a new person.",
        "commits_before": "The month's commits before the run. NULL if it was not known.",
        "commits": "The month's commits after the run.",
    },
}


def meanings_of(relation: str) -> Meanings:
    return _EVERYWHERE | _RELATIONS.get(relation, {}) | ANALYSIS_VIEWS.get(relation, {})
