"""The columns of the views that follow people from month to month."""

from profilehouse.schemas.columns import IS_BOT

_MONTHLY = {
    "people": "People in the collection. It is the same in every month.",
    "known_people": "Those whose commits in the month are known, be they none.",
    "unknown_people": "Those whose captures could not have seen the month.",
    "active_people": "Those known to have committed in the month.",
    "commits": "The known people's commits. NULL if nobody's month is known.",
}
_PERSON = {
    "source": "page or git: where the person's months come from.",
    "commits": "The person's commits in all.",
    "active_months": "Months with at least one commit.",
    "last_month": "The last active month that the newest capture shows.",
}

VIEWS_OF_TIME = {
    "seen_spans": {
        "first_month": "The span's first month.",
        "last_month": "Its last. Without a date, a page has seen no further than it shows.",
        "dated_until": "The last whole month before the capture's date. NULL without a date.",
    },
    "contributor_activity": {
        "commits": "The month's commits: 0 if it was quiet, NULL if no capture could have seen it.",
        "features": "The month's features, likewise. Git counts commits; pages, pieces of work.",
        "is_bot": IS_BOT.meaning,
    },
    "monthly_activity": _MONTHLY
    | {
        "known_pct": "known_people as a share of people.",
        "median_commits": "The median of the active people's commits.",
        "whole_history_active_people": "active_people among those who lack no old month.",
        "whole_history_commits": "commits of those who lack no old month. New ones can be unseen.",
    },
    "organization_months": _MONTHLY
    | {"people": "The organization's people. It is the same in every month."},
    "newcomers": _PERSON
    | {
        "first_month": "The person's first active month.",
        "quiet_months_before": "Months from the collection's first to theirs. With few, they may "
        "only have been away.",
    },
    "cohort_retention": {
        "cohort_month": "The month in which these newcomers first committed.",
        "months_since": "Months from cohort_month to month.",
        "people": "The cohort's size.",
        "active_people": "Those who committed in the month.",
        "quiet_people": "Those whom the captures show to have been quiet in it.",
        "unknown_people": "Those whose captures could not have seen it.",
        "judged_people": "Those with a capture dated after the month's end.",
        "retention_pct": "The share of judged_people who were active. NULL if there are none.",
        "least_retention_pct": "active_people as a share of people: a lower bound, dated or not.",
    },
    "drifting_contributors": _PERSON
    | {
        "seen_until": "The last whole month that the newest capture could have seen; from git, "
        "the last before anyone's last commit in their repository.",
        "quiet_months": "Whole months without a commit, up to seen_until.",
    },
    "skill_trends": {
        "people": "People active in the month whose card or commits for it show the skill.",
        "people_with_skills": "People active in the month whose card or commits show any skill.",
        "people_pct": "people as a share of people_with_skills.",
    },
}
