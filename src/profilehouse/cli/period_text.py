"""A person's period, in words."""

from profilehouse.cli.profile_text import months, who
from profilehouse.cli.work_text import quality
from profilehouse.queries.period import Period
from profilehouse.queries.pieces import Piece
from profilehouse.wording import Blocks, Bullets, Heading, Wording, compared, counted, in_words

_SHOWN = 4
_LABELS = {
    "commits": "Commits",
    "agent_commits": "By an AI agent for them",
    "features": "Features",
    "fixes": "Fixes",
    "lines_added": "Lines added",
    "lines_deleted": "Lines deleted",
    "coauthored_commits": "Others' commits co-authored",
    "reviewed_commits": "Others' commits reviewed",
    "reviewed_requests": "Pull requests reviewed",
    "merges": "Others' changes merged",
    "releases": "Releases",
    "ai_pct": "Commits that declare AI",
    "everyone_ai_pct": "The same, of everyone there",
}


def period_wording(period: Period, *, with_evidence: bool) -> Wording:
    figures = compared(_LABELS, period.figures, period.earlier, period.span)
    has_narratives = period.months and not any(theme.pieces for theme in period.themes)
    notes = [who(period.person)]
    if period.known_until:
        notes.append(f"The newest work that is known is of {period.known_until}.")
    if not any(dict(period.figures).values()) and not period.months:
        notes.append("Nothing of theirs is in the warehouse for this period.")
    sections = {
        "What they did": _themes(period, with_evidence),
        "Whole months": months(period.months) if has_narratives else [],
        "Reviewing and merging": _helping(period),
        "Figures": [figures],
        "Measured quality": quality(period.quality, "in this period"),
    }
    return Wording(f"{period.person.name}, {period.span}", notes, sections)


def _themes(period: Period, with_evidence: bool) -> Blocks:
    def told(piece: Piece) -> str:
        remarks = [
            piece.repo * (len(period.repos) > 1),
            "through an AI agent" * piece.is_by_agent,
            in_words([sha[:9] for sha in piece.shas], 3) * with_evidence,
        ]
        remark = "; ".join(filter(None, remarks))
        return f"{piece.sentence.removesuffix('.')} ({remark})." if remark else piece.sentence

    if repos := [f"{one.name} ({counted(one.commits, 'commit')})" for one in period.repos]:
        yield f"They worked on {in_words(repos, _SHOWN)}."
    for theme in period.themes:
        if len(period.themes) > 1 or theme.theme:
            before = f", against {theme.earlier_commits:,} before" * bool(period.earlier)
            commits = counted(theme.commits, "commit")
            yield Heading(f"{theme.theme or 'Other work'}: {commits}{before}")
        yield Bullets([*map(told, theme.pieces)])


def _helping(period: Period) -> Blocks:
    if not (people := [one.name for one in period.helped_people]):
        return
    now = period.figures
    done = {"reviewed": now.reviewed_commits + now.reviewed_requests, "merged": now.merges}
    verbs = " and ".join(verb for verb, count in done.items() if count)
    yield f"They {verbs} the work of {in_words(people, _SHOWN)}."
    if themes := [one.name for one in period.helped_themes]:
        yield f"That work included {in_words(themes)}."
