"""Which pages a report has, and the answers that each one shows."""

from collections.abc import Iterator, Mapping
from itertools import dropwhile

from profilehouse.queries.ai_use import ai_comparisons, ai_work
from profilehouse.queries.attention import Risks, busy_people, risks_in, stopped_people
from profilehouse.queries.commit_log import citing_sentences
from profilehouse.queries.contents import Contents
from profilehouse.queries.data_quality import data_quality
from profilehouse.queries.digest import digest
from profilehouse.queries.digest_records import Digest
from profilehouse.queries.git_work import git_work_of
from profilehouse.queries.group_records import Group, known_share
from profilehouse.queries.groups import organizations_of, teams_with_work
from profilehouse.queries.losses import losses_in
from profilehouse.queries.monthly import MONTHS_AFTER
from profilehouse.queries.narrowing import UNKNOWN, Scope
from profilehouse.queries.overview import overview_of
from profilehouse.queries.profile import profiles_of
from profilehouse.queries.profile_records import ActivityMonth, Profile
from profilehouse.queries.repo_charts import charts_of
from profilehouse.queries.repo_members import members_of
from profilehouse.queries.repo_records import RepoProfile
from profilehouse.queries.requests import requests_in
from profilehouse.queries.reviews import forge_work_of, reviews_in
from profilehouse.queries.teams import teams_by_person
from profilehouse.queries.ties import ties_of
from profilehouse.reporting.digest import digest_wording
from profilehouse.reporting.rendering import Page
from profilehouse.wording import Wording


def pages_of(scope: Scope, contents: Contents, repos: list[RepoProfile]) -> Iterator[Page]:
    """How few people carry a repository means nothing of a part of them, so that is of all."""
    comparisons = ai_comparisons(scope.whole, contents.repo_urls)
    organizations = organizations_of(scope.chosen, repos)
    risks, known = risks_in(scope.whole, repos), known_share(organizations)
    yield from _people(scope, contents, repos)
    reviews = reviews_in(scope.whole, contents.repo_urls)
    yield from _repos(scope, repos, risks, comparisons=comparisons, reviews=reviews)
    yield from _groups("organizations", organizations, affiliated_pct=known)
    if contents.teams:
        yield from _groups("teams", teams_with_work(scope.chosen, contents, repos))
    yield _page("quality", **dict(data_quality(scope.chosen, is_narrowed=bool(scope.labels))))

    overview, ai = overview_of(scope.chosen), ai_work(scope.chosen)
    busy, stopped = busy_people(scope.chosen), stopped_people(scope.chosen)
    figures = dict(overview, repos=repos, organizations=organizations, comparisons=comparisons)
    figures |= {"risks": risks, "ai": ai, "busy": busy, "stopped": stopped, "affiliated_pct": known}
    told = _digest(scope) if contents.has_commits else None
    figures |= {
        "reviews": reviews,
        "digest": told,
        "wording": told and _filled(digest_wording(told)),
    }
    has_rows = {
        "index": True,
        "people": True,
        "commits": contents.has_commits,
        "skills": overview.skills,
        "risk": risks.sole_repos or risks.sole_duties or risks.sole_areas or risks.unknown_areas,
        "active": busy,
        "quiet": stopped,
        "ai": ai.months,
        "digest": told,
    }
    yield from (_page(name, **figures) for name, rows in has_rows.items() if rows)


def _page(name: str, /, **figures: object) -> Page:
    return Page(f"{name}.html", f"{name}.html", figures)


def _digest(scope: Scope) -> Digest | None:
    """Of the last whole month. A digest cannot be of chosen people, or of the unknown employer."""
    repos, teams, orgs = (
        scope.labels.get(kind, []) for kind in ("repository", "team", "organization")
    )
    if "contributor" in scope.labels or UNKNOWN in orgs:
        return None
    return digest(scope.whole, None, repos, teams, orgs)


def _filled(wording: Wording) -> Wording:
    """Without its empty tables and lists."""
    sections = {
        title: [one for one in blocks if getattr(one, "rows", getattr(one, "items", one))]
        for title, blocks in wording.sections.items()
    }
    return wording._replace(sections=sections)


def _people(scope: Scope, contents: Contents, repos: list[RepoProfile]) -> Iterator[Page]:
    ids = contents.person_ids
    work, ties = git_work_of(scope.whole, ids), ties_of(scope.chosen, ids)
    teams, handovers = teams_by_person(contents.teams), losses_in(scope.whole, repos)
    sentences, on_forges = citing_sentences(scope.chosen), forge_work_of(scope.whole, ids)
    for profile in profiles_of(scope.whole, ids, MONTHS_AFTER):
        key = profile.person.contributor_id
        figures = vars(profile) | vars(ties.pop(key))
        figures |= {"activity": _charted(profile), "work": work.pop(key)}
        figures |= {"teams": teams.get(key, []), "handover": handovers.get(key)}
        figures |= {"sentences": sentences.get(key, {}), "forge_work": on_forges[key]}
        template = "person_page.html" if profile.person.source == "page" else "person.html"
        yield Page(f"people/{key:d}.html", template, figures)


def _charted(profile: Profile) -> list[ActivityMonth]:
    """From their first commit. All of a page's can be older than the site's own records."""
    months = [*dropwhile(lambda one: one.commits == 0 and not one.agent_commits, profile.activity)]
    return months if any(one.commits or one.agent_commits for one in months) else []


def _repos(
    scope: Scope,
    repos: list[RepoProfile],
    risks: Risks,
    **answers: Mapping[int, object],
) -> Iterator[Page]:
    ids = [repo.health.repo_id for repo in repos]
    members, charts = members_of(scope.chosen, ids), charts_of(scope.whole, ids)
    answers["requests"] = requests_in(scope.whole, ids)
    yield _page("repos", repos=repos)
    for repo in repos:
        key = repo.health.repo_id
        figures = vars(repo) | vars(members.pop(key)) | vars(charts.pop(key))
        figures["unknown_areas"] = [area for area in risks.unknown_areas if area.repo_id == key]
        figures |= {name: by_repo[key] for name, by_repo in answers.items()}
        yield Page(f"repos/{key:d}.html", "repo.html", figures)


def _groups(kind: str, groups: list[Group], **figures: object) -> Iterator[Page]:
    yield Page(f"{kind}.html", "groups.html", {"kind": kind, "groups": groups, **figures})
    for group in groups:
        yield Page(f"{kind}/{group.key:d}.html", "group.html", dict(group, kind=kind))
