"""What only a person's page on the profile site shows, in words."""

from profilehouse.queries.profile_records import Contributor, Profile, Skill
from profilehouse.wording import Blocks, Note, Table

MISSING = "Missing from the captured page."
_SCORE_BAR = 20


def _figures(figures: dict[str, int | str | None]) -> Table:
    rows = [
        (label, f"{value:,}" if isinstance(value, int) else value or "unknown")
        for label, value in figures.items()
    ]
    return Table(("Measure", "Value"), rows)


def statistics(person: Contributor) -> Blocks:
    figures: dict[str, int | str | None] = {
        "Commits": person.commits,
        "Features": person.features,
        "Bugs": person.bugs,
    }
    if (share := person.feature_pct) is not None and (person.features or person.bugs):
        figures["Split"] = f"{share:.0f}% features, {100 - share:.0f}% bugs"
    figures["Lines of code"] = person.lines_of_code
    figures["Active months"] = person.active_months
    if person.coauthored_commits is not None:
        figures["Co-authored in git"] = person.coauthored_commits
        figures["AI-assisted in git"] = person.ai_assisted_commits
    yield _figures(figures)


def network(profile: Profile) -> Blocks:
    person = profile.person
    if person.network_size is None:
        yield Note("Not shown on the page.")
        return
    sizes = {
        "People": person.network_size,
        "Same organization": person.organization_size,
        "In the same repos": person.shared_repo_size,
    }
    yield _figures({label: size for label, size in sizes.items() if size is not None})
    if profile.members:
        yield "Among them: " + ", ".join(name or "(forgotten)" for name in profile.members)


def scores(profile: Profile) -> Blocks:
    if profile.scores is None:
        yield Note(MISSING)
        return
    rows = [
        (
            column.removesuffix("_pct").capitalize().replace("Ai_", "AI "),
            "unknown" if score is None else f"{score:.1f}%",
            "■" * round((score or 0) * _SCORE_BAR / 100),
        )
        for column, score in profile.scores.items()
    ]
    yield Table(("Measure", "Score", ""), rows)
    yield Note(
        "These are the site's own opinion. AI usage has a floor of 20%, which may mean none."
    )


def listed(label: str, items: list[Skill] | None) -> str:
    if items is None:
        return Note(f"{label}: missing")
    return f"{label}: {', '.join(item.skill for item in items) or 'none'}"


def skills(profile: Profile) -> Blocks:
    if profile.languages is None and profile.skills is None:
        yield Note(MISSING)
        return
    yield listed("Languages", profile.languages)
    yield listed("Skills", profile.skills)
    if profile.person.has_capped_skills:
        yield Note("The list stops at its cap of 15. The repositories may show more.")
