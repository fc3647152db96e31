"""What git shows of a person, laid out for the terminal."""

from collections.abc import Sequence

from profilehouse.cli.layout import Lines, columns, folder, month, note, percent, text
from profilehouse.cli.terminal import counted
from profilehouse.queries.git_work import GitWork
from profilehouse.queries.period import Period
from profilehouse.queries.sections import Record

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


def areas(work: GitWork, most: int | None) -> Lines:
    rows = [
        (
            _place(area, work.areas),
            f"expert {area['rank']:,}",
            counted(area["commits"], "commit"),
            f"{percent(area['lines_pct'])} of its lines" if area["lines_pct"] else "",
            f"last {month(area['last_day'])}",
        )
        for area in work.areas
    ]
    return columns(rows, most)


def rests_on(work: GitWork, most: int | None) -> Lines:
    for repo in work.key_repos[:most]:
        share = percent(repo["recent_pct"])
        yield text(f"A key person of {repo['repo']}, with {share} of its last year's commits.")
    if work.alone:
        yield note("Folders that no other active person knows, and who is next best there:")
    rows = [
        (_place(area, work.alone), counted(area["lines"], "line"), next_best(area))
        for area in work.alone
    ]
    yield from columns(rows, most)


def next_best(area: Record) -> str:
    if not area["next_best_name"]:
        return "nobody active"
    return f"{area['next_best_name']} ({counted(area['next_best_commits'], 'commit')})"


def _place(area: Record, among: Sequence[Record]) -> str:
    is_one_repo = len({other["repo"] for other in among}) == 1 and area["area"]
    return folder(area["area"]) if is_one_repo else f"{area['repo']}: {folder(area['area'])}"


def collaborators(work: GitWork, most: int | None) -> Lines:
    def shared(member: Record) -> str:
        counts = ((member["shared_files"], "file"), (member["shared_commits"], "commit"))
        return ", ".join(counted(number, thing) for number, thing in counts if number)

    if names := [f"{one['member_name']} ({shared(one)})" for one in work.collaborators[:most]]:
        yield text(", ".join(names))


def skills(work: GitWork, *, is_whole: bool) -> Lines:
    languages = [skill for skill in work.skills if skill["category"] == "language"]
    others = [skill for skill in work.skills if skill not in languages]
    if is_whole:
        yield from columns([_evidence(skill) for skill in (*languages, *others)])
        return
    for label, listed in (("Languages", languages), ("Skills", others)):
        if listed:
            yield text(f"{label}: {_counts(listed, 'canonical_skill')}")
    if work.skills:
        yield note("In brackets are the commits that show each.")


def _evidence(skill: Record) -> tuple[str, ...]:
    files = counted(skill["files"], "file") if skill["files"] else ""
    commits = counted(skill["commits"], "commit")
    return skill["canonical_skill"], commits, files, f"last {month(skill['last_month'])}"


def _counts(rows: Sequence[Record], name: str = "name") -> str:
    return ", ".join(f"{row[name]} ({row['commits']:,})" for row in rows)


def quality(work: GitWork, most: int | None) -> Lines:
    for repo in work.quality[:most]:
        yield note(f"{counted(repo['commits'], 'commit')} in {repo['repo']}. This ranks nobody.")
        rows = [
            (label, measure(name, repo[name]), f"everyone: {measure(name, repo[f'repo_{name}'])}")
            for name, label in MEASURES.items()
            if repo[name] is not None
        ]
        yield from columns(rows)


def period(found: Period) -> Lines:
    totals = found.totals
    if found.repos:
        by_agents = f", and {totals['agent_commits']:,} by an AI agent for them"
        yield text(
            f"{counted(totals['commits'], 'commit')}{by_agents * bool(totals['agent_commits'])}: "
            f"{counted(totals['features'], 'feature')} and "
            f"{counted(totals['fixes'], 'fix', 'fixes')}."
        )
    if totals["lines_added"] is not None:
        yield text(f"Lines: {totals['lines_added']:,} added, {totals['lines_deleted']:,} deleted")
    lists = {"In": found.repos, "Folders": found.folders, "With": found.skills}
    yield from (text(f"{label}: {_counts(rows)}") for label, rows in lists.items() if rows)
    for row in found.helped:
        role = "Co-author" if row["name"] == "coauthor" else "Reviewer"
        yield text(f"{role} of {counted(row['commits'], 'commit')} by others")
