"""Which pages a report has, and the answers that each one shows."""

from collections.abc import Iterator
from itertools import dropwhile

from profilehouse.queries.ai_use import Comparison, ai_comparisons, ai_work
from profilehouse.queries.attention import Risks, busy_people, risks_in, stopped_people
from profilehouse.queries.contents import Contents
from profilehouse.queries.data_quality import data_quality
from profilehouse.queries.git_work import git_work_of
from profilehouse.queries.group_records import Group
from profilehouse.queries.groups import known_share, organizations_of, teams_with_work
from profilehouse.queries.losses import losses_in
from profilehouse.queries.monthly import MONTHS_AFTER
from profilehouse.queries.narrowing import Scope
from profilehouse.queries.overview import overview_of
from profilehouse.queries.profile import profiles_of
from profilehouse.queries.profile_records import ActivityMonth, Profile
from profilehouse.queries.repo_charts import charts_of
from profilehouse.queries.repo_members import members_of
from profilehouse.queries.repo_records import RepoProfile
from profilehouse.queries.teams import teams_by_person
from profilehouse.queries.ties import ties_of
from profilehouse.reporting.rendering import Page


def pages_of(scope: Scope, contents: Contents, repos: list[RepoProfile]) -> Iterator[Page]:
    """How few people carry a repository means nothing of a part of them, so that is of all."""
    comparisons = ai_comparisons(scope.whole, contents.repo_urls)
    organizations = organizations_of(scope.chosen, repos)
    risks, known = risks_in(scope.whole, repos), known_share(organizations)
    yield from _people(scope, contents, repos)
    yield from _repos(scope, repos, risks, comparisons)
    yield from _groups("organizations", organizations, affiliated_pct=known)
    if contents.teams:
        yield from _groups("teams", teams_with_work(scope.chosen, contents, repos))
    yield _page("quality", **dict(data_quality(scope.chosen, is_narrowed=bool(scope.labels))))

    overview, ai = overview_of(scope.chosen), ai_work(scope.chosen)
    busy, stopped = busy_people(scope.chosen), stopped_people(scope.chosen)
    figures = dict(overview, repos=repos, organizations=organizations, comparisons=comparisons)
    figures |= {"risks": risks, "ai": ai, "busy": busy, "stopped": stopped, "affiliated_pct": known}
    has_rows = {
        "index": True,
        "people": True,
        "commits": contents.has_commits,
        "skills": overview.skills,
        "risk": risks.sole_repos or risks.sole_duties or risks.sole_areas or risks.unknown_areas,
        "active": busy,
        "quiet": stopped,
        "ai": ai.months,
    }
    yield from (_page(name, **figures) for name, rows in has_rows.items() if rows)


def _page(name: str, /, **figures: object) -> Page:
    return Page(f"{name}.html", f"{name}.html", figures)


def _people(scope: Scope, contents: Contents, repos: list[RepoProfile]) -> Iterator[Page]:
    ids = contents.person_ids
    work, ties = git_work_of(scope.whole, ids), ties_of(scope.chosen, ids)
    teams, handovers = teams_by_person(contents.teams), losses_in(scope.whole, repos)
    for profile in profiles_of(scope.whole, ids):
        key = profile.person.contributor_id
        figures = vars(profile) | vars(ties.pop(key))
        figures |= {"activity": _charted(profile), "work": work.pop(key)}
        figures |= {"teams": teams.get(key, []), "handover": handovers.get(key)}
        yield Page(f"people/{key:d}.html", "person.html", figures)


def _charted(profile: Profile) -> list[ActivityMonth]:
    """From their first commit to a while after their last."""
    months = list(
        dropwhile(lambda one: one.commits == 0 and not one.agent_commits, profile.activity)
    )
    worked = [place for place, one in enumerate(months) if one.commits or one.agent_commits]
    if not worked:  # All of their months are older than the site's own records.
        return []
    return months if profile.person.source == "page" else months[: worked[-1] + 1 + MONTHS_AFTER]


def _repos(
    scope: Scope,
    repos: list[RepoProfile],
    risks: Risks,
    comparisons: dict[int, dict[str, Comparison]],
) -> Iterator[Page]:
    ids = [repo.health.repo_id for repo in repos]
    members, charts = members_of(scope.chosen, ids), charts_of(scope.whole, ids)
    yield _page("repos", repos=repos)
    for repo in repos:
        key = repo.health.repo_id
        figures = vars(repo) | vars(members.pop(key)) | vars(charts.pop(key))
        figures["unknown_areas"] = [area for area in risks.unknown_areas if area.repo_id == key]
        figures["comparisons"] = comparisons[key]
        yield Page(f"repos/{key:d}.html", "repo.html", figures)


def _groups(kind: str, groups: list[Group], **figures: object) -> Iterator[Page]:
    yield Page(f"{kind}.html", "groups.html", {"kind": kind, "groups": groups, **figures})
    for group in groups:
        yield Page(f"{kind}/{group.key:d}.html", "group.html", dict(group, kind=kind))
