"""The columns of the views of people's skills, work and scores."""

_QUALITY_SCORES = ("correctness", "maintainability", "architecture", "performance")
_COMMITS_BEHIND = "The median of the commits that these people's scores rest on."

VIEWS_OF_PEOPLE = {
    "skill_evidence": {
        "active_months": "The card's active months; from git, months with a commit that shows it.",
        "first_month": "The first of those months.",
        "last_month": "The last of those months.",
        "source": "page for a card, or git.",
    },
    "skill_experts": {
        "repos": "The person's repositories that show the skill.",
        "repo_names": "Their names, divided by commas. NULL if there are none.",
        "active_months": "The most active months in any one of them. Their months can overlap, so "
        "they are not added. NULL if there are none.",
        "last_month": "The last active month in any of them. NULL if there are none.",
        "is_on_profile_list": "It is on the profile's own list.",
        "last_active_month": "The person's last active month anywhere.",
    },
    "work_mix": {
        "source": "page or git.",
        "organization": "The organization's domain. NULL if unknown, and where is_total.",
        "is_total": "The row covers everyone from this source. Leave it out of sums.",
        "people": "People whose features and bugs are known.",
        "features": "Their features. Git counts commits; pages count pieces of work.",
        "bugs": "Their bug fixes. Git counts commits; pages count pieces of work.",
        "feature_pct": "features as a share of features and bugs. Busy people weigh more.",
        "median_feature_pct": "The median of each person's own share. Everyone weighs the same.",
        "median_commits": "The median of their commits.",
        "median_lines_of_code": "The median of their lines of code.",
    },
    "score_distributions": {
        "score": f"{', '.join(_QUALITY_SCORES)} or ai_usage, whose floor is 20.",
        "people": "People who have this score.",
        "min_pct": "The lowest score.",
        "lower_quartile_pct": "The first quartile, interpolated.",
        "median_pct": "The median score.",
        "upper_quartile_pct": "The third quartile, interpolated.",
        "max_pct": "The highest score.",
        "median_commits": _COMMITS_BEHIND,
    },
    "ai_usage_and_quality": {
        "band": "0 at the floor, then 1 to 4 for each 20 points above it.",
        "ai_usage": "The band's AI usage scores, in words.",
        "people": "People in the band.",
        "median_above_floor": "The median of their AI usage less 20, in points.",
        **{
            f"median_{score}_pct": f"The median of their {score} scores."
            for score in _QUALITY_SCORES
        },
        "median_commits": _COMMITS_BEHIND,
    },
    "coverage": {
        "source": "page or git. Git gives no scores.",
        "section": "The part of a profile. Many whole pages show no network or organization.",
        "people": "People from this source.",
        "known_people": "Those for whom all of the section is known.",
        "known_pct": "known_people as a share of people.",
        "commits_pct": "Their share of all these people's commits.",
    },
}
