"""A person's period, in words."""

from profilehouse.cli.profile_text import months, who
from profilehouse.queries.period import Period
from profilehouse.wording import Blocks, Wording, compared

_LABELS = {
    "commits": "Commits",
    "agent_commits": "By an AI agent for them",
    "features": "Features",
    "fixes": "Fixes",
    "lines_added": "Lines added",
    "lines_deleted": "Lines deleted",
    "coauthored_commits": "Others' commits co-authored",
    "reviewed_commits": "Others' commits reviewed",
    "merges": "Others' changes merged",
    "ai_pct": "Commits that declare AI",
    "everyone_ai_pct": "The same, of everyone there",
}


def period_wording(period: Period) -> Wording:
    figures = compared(_LABELS, period.figures, period.earlier, period.span)
    notes = [who(period.person)]
    if period.known_until:
        notes.append(f"The warehouse knows nothing after {period.known_until}.")
    if not figures.rows and not period.months:
        notes.append("Nothing of theirs is in the warehouse for this period.")
    sections = {"Figures": [figures], "Where": _where(period), "Months": months(period.months)}
    return Wording(f"{period.person.name}, {period.span}", notes, sections)


def _where(period: Period) -> Blocks:
    lists = {"Repositories": period.repos, "Folders": period.folders, "Skills": period.skills}
    for label, rows in lists.items():
        if rows:
            yield f"{label}: " + ", ".join(f"{row.name} ({row.commits:,})" for row in rows)
