"""What git shows of a person, in words."""

from collections.abc import Sequence

from profilehouse.queries.areas import Place, SoleArea
from profilehouse.queries.git_work import Collaborator, GitSkill, GitWork, Quality
from profilehouse.wording import (
    Blocks,
    Note,
    Table,
    counted,
    first_rows,
    folder,
    in_words,
    month,
    percent,
)

MEASURES = {
    "with_tests_pct": "code changes with tests",
    "reverted_pct": "commits reverted",
    "reworked_pct": "lines rewritten in 3 weeks",
    "surviving_pct": "lines that survive",
    "median_lines": "lines in a usual commit",
    "ai_pct": "commits that declare AI",
}


def measure(name: str, value: float | None) -> str:
    return percent(value) if value is None or name.endswith("_pct") else f"{value:,.0f}"


def areas(work: GitWork, most: int | None) -> Blocks:
    rows = [
        (_place(area, work.areas), f"expert {area.rank:,}" if area.rank else "", area.why)
        for area in work.areas
    ]
    return first_rows(("Folder", "Rank", "Their work"), rows, most)


def rests_on(work: GitWork, most: int | None) -> Blocks:
    for repo in work.key_repos[:most]:
        parts = {
            "commits": repo.recent_pct,
            "reviews": repo.reviews_pct,
            "merges": repo.merges_pct,
            "releases": repo.releases_pct,
        }
        shares = [f"{percent(share)} of the {kind}" for kind, share in parts.items() if share]
        yield f"A key person of {repo.repo}, with {in_words(shares)} in its last year."
    if work.alone:
        yield Note("Folders that no other active person knows, and who is next best there:")
    rows = [
        (_place(area, work.alone), counted(area.lines, "line"), next_best(area))
        for area in work.alone
    ]
    yield from first_rows(("Folder", "Size", "Next best"), rows, most)


def next_best(area: SoleArea) -> str:
    if not area.next_best_name:
        return "nobody credible"
    return f"{area.next_best_name} ({area.next_best_why})"


def _place(area: Place, among: Sequence[Place]) -> str:
    is_one_repo = len({other.repo for other in among}) == 1 and area.area
    return folder(area.area) if is_one_repo else f"{area.repo}: {folder(area.area)}"


def collaborators(work: GitWork, most: int | None) -> Blocks:
    def shared(member: Collaborator) -> str:
        counts = ((member.shared_files, "file"), (member.shared_commits, "commit"))
        return ", ".join(counted(number, thing) for number, thing in counts if number)

    if names := [f"{one.member_name} ({shared(one)})" for one in work.collaborators[:most]]:
        yield ", ".join(names)


def skills(work: GitWork, *, is_whole: bool) -> Blocks:
    languages = [skill for skill in work.skills if skill.category == "language"]
    others = [skill for skill in work.skills if skill not in languages]
    if is_whole:
        yield Table(("Skill", "Commits", "Files", "Last"), [*map(_evidence, languages + others)])
        return
    for label, listed in (("Languages", languages), ("Skills", others)):
        if listed:
            yield f"{label}: {_counts(listed)}"
    if work.skills:
        yield Note("In brackets are the commits that show each.")


def _evidence(skill: GitSkill) -> tuple[str, ...]:
    files = counted(skill.files, "file") if skill.files else ""
    commits = counted(skill.commits, "commit")
    return skill.canonical_skill, commits, files, f"last {month(skill.last_month)}"


def _counts(rows: Sequence[GitSkill]) -> str:
    return ", ".join(f"{row.canonical_skill} ({row.commits:,})" for row in rows)


def quality(repos: Sequence[Quality], when: str) -> Blocks:
    for repo in repos:
        commits = counted(repo.credited_commits, "commit")
        yield Note(f"{commits} in {repo.repo}, {when}. This ranks nobody.")
        own = dict(repo)
        rows = [
            (label, measure(name, own[name]), f"everyone: {measure(name, own[f'repo_{name}'])}")
            for name, label in MEASURES.items()
            if own[name] is not None
        ]
        yield Table(("Measure", "Theirs", "Everyone's"), rows)
