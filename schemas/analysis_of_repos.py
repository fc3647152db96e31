"""The columns of the views of repositories and organizations."""

_IN_REPO = {
    "source": "git if the repository was read from git, which then counts alone; else page.",
    "commits": "Commits that are the repository's for certain. From git, all of them.",
    "unplaced_commits": "Commits on pages that could be this repository's or another's. Never add "
    "them up across repositories.",
    "first_month": "The first active month in the repository.",
    "last_month": "The last active month in the repository.",
}
_IF_CERTAIN = (
    "NULL if under half of the commits are certain, or if those that a git reading lacks could "
    "change it"
)

VIEWS_OF_REPOS = {
    "repo_contributions": _IN_REPO
    | {"active_months": "Months in which the person committed to the repository."},
    "repo_health": _IN_REPO
    | {
        "contributors": "People with a card for it; from git, its authors.",
        "organizations": "Their known organizations. Unknown is not counted as one.",
        "cut_off_people": "Further people, whose cards are cut off and whose prose names it. Their "
        "commits are among the unplaced.",
        "unplaced_commits": "From pages, commits that could be this repository's or another's. "
        "From git, those of forgotten people and of files that did not load.",
        "certain_pct": "commits as a share of commits and unplaced_commits.",
        "affiliated_pct": "The share of commits made by people of a known organization.",
        "absence_factor": "CHAOSS's contributor absence factor: the fewest people who make half of "
        f"commits. {_IF_CERTAIN}.",
        "elephant_factor": "CHAOSS's elephant factor: the fewest known organizations that make "
        f"half of commits. {_IF_CERTAIN}, or if affiliated_pct is under 50.",
        "is_partly_read": "It was read from a shallow clone, or with --since or --until, or "
        "lacks somebody's commits, so the figures cover only a part.",
    },
    "shared_repos": {
        "other_contributor_id": "Another person in the repository, among its 20 most active.",
        "other_name": "That person's name.",
        "is_concurrent": "Their times in the repository, from first month to last, overlap.",
        "repo_people": "The repository's people in this collection.",
        "has_all_pairs": "It has at most 20 people, so every pair is listed, in both directions.",
    },
    "likely_forks": {
        "other_repo_id": "The other repository.",
        "other_repo": "Its name, which sorts after repo. Either can be the original.",
        "reason": "commits, if git shows a common history. name, if the names are alike and they "
        "share a person or one is named after its owner.",
        "shared_commits": "Commits that both hold. NULL unless that is the reason.",
        "shared_people": "People who have contributed to both.",
    },
    "organizations": {
        "people": "Its people in this collection.",
        "people_with_all_months": "Those whose whole history is known.",
        "people_with_all_repos": "Those whose every repository is known.",
        "commits": "Their commits in all, whenever they made them.",
        "median_commits": "The median of their commits.",
        "median_lines_of_code": "The median of their lines of code.",
        "last_month": "The last month in which one of them is known to have committed.",
        "repos": "Repositories to which they are known to have contributed.",
    },
    "organization_repos": _IN_REPO
    | {
        "people": "The organization's people in the repository.",
        "people_pct": "Their share of the repository's people.",
    },
    "organization_skills": {
        "people": "The organization's people who show the skill.",
        "people_with_skills": "The organization's people who show any skill or language.",
        "people_pct": "people as a share of people_with_skills.",
    },
}
