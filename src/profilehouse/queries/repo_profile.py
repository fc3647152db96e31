"""One repository's answers: whom it rests on, who knows its parts, and how it is made."""

from collections.abc import Collection
from pathlib import PurePosixPath

from profilehouse.queries.areas import main_folders
from profilehouse.queries.duties import Duty, duties_in
from profilehouse.queries.owners import OWNERSHIP
from profilehouse.queries.repo_records import RepoProfile
from profilehouse.queries.reviews import RepoReviews, reviews_in
from profilehouse.queries.sections import Record, Sections, sections_by
from profilehouse.warehouse.connection import Connection

_SECTIONS = {
    "health": """
        select
            dim_repo.*, repo_health.* exclude (repo_id, repo, is_partly_read, is_dormant),
            dim_repo.last_work_day < (select min(lately_since) from fact_person_status) as is_quiet
        from dim_repo left join repo_health using (repo_id) where {chosen}
    """,
    "risk": "from repo_risk where as_of is not null and {chosen}",
    "key_people": "from key_people where {chosen} order by rank",
    "ownership": OWNERSHIP,
    "people": """
        from repo_contributions where {chosen}
        qualify row_number() over (partition by repo_id order by commits desc, name) <= 10
        order by commits desc, name
    """,
    "active_people": """
        from repo_people where recent_credited_commits > 0 and name is not null and {chosen}
        window busiest as (partition by repo_id order by recent_credited_commits desc, name)
        qualify row_number() over busiest <= 10
        order by recent_credited_commits desc, name
    """,
    "areas": f"""
        with experts as (
            select
                repo_id, area,
                list(struct_pack(contributor_id, name, is_active, is_quiet, why) order by rank)
                    as experts
            from area_experts where rank <= 3 and {{chosen}} group by repo_id, area
        )
        select main.*, coalesce(experts, []) as experts
        from ({main_folders("area_risk", "coalesce(lines, files)", "repo_id", one_in=20)}) as main
        left join experts using (repo_id, area)
        order by lines desc, files desc, area
    """,
    "sole_areas": """
        from departure_impact where is_topmost and not is_slight and {chosen}
        order by lines desc, area
    """,
    "organizations": """
        select
            repo_id, organization, count(*) as commits,
            100 * count(*) / sum(count(*)) over (partition by repo_id) as commits_pct
        from fact_commit inner join fact_repo_reading using (repo_id)
        left join (from dim_organization where is_confirmed) using (organization_id)
        where day >= recent_since and not is_automated and {chosen}
        group by repo_id, organization order by organization is null, commits desc, organization
    """,
    "ai": """
        select
            repo_id,
            100 * avg((ai_role is not null)::int) filter (day >= recent_since) as recent_pct,
            100 * avg((ai_role is not null)::int) filter (day < recent_since) as earlier_pct,
            count(ai_role) filter (day >= recent_since) as commits,
            mode(ai_tool order by ai_tool) filter (day >= recent_since) as main_tool
        from fact_commit inner join fact_repo_reading using (repo_id)
        where day >= recent_since - interval 1 year and not is_automated and {chosen}
        group by repo_id
    """,
    # A fix brings its test, so folders of tests would lead every list of fixes.
    "quality": """
        with test_areas as (
            select repo_id, area from dim_path inner join bridge_path_area using (path_id)
            where is_at_head and area != '' and {chosen}
            group by all having bool_or(role = 'test') and not bool_or(role = 'code')
        )
        from quality_by_area anti join test_areas using (repo_id, area)
        where (area = '' or finding = 'higher') and {chosen}
    """,
}


def repo_profiles(connection: Connection, ids: Collection[int]) -> dict[int, RepoProfile]:
    found = sections_by(connection, "repo_id", ids, _SECTIONS)
    duties, reviews = duties_in(connection, ids), reviews_in(connection, ids)
    return {key: _assembled(own, duties[key], reviews[key]) for key, own in found.items()}


def _assembled(own: Sections, duties: list[Duty], reviews: RepoReviews | None) -> RepoProfile:
    fixes = [row for row in own["quality"] if row["area"] and row["measure"] == "fixes_pct"]
    fixes.sort(key=lambda row: (-row["low"], -len(row["area"]), row["area"]))
    single = {name: next(iter(own[name]), None) for name in ("health", "risk", "ai", "ownership")}
    quality = [row for row in own["quality"] if not row["area"]]
    parts = {"duties": duties, "reviews": reviews, "quality": quality, "fix_areas": _apart(fixes)}
    return RepoProfile.model_validate(own | single | parts)


def _apart(rows: list[Record]) -> list[Record]:
    """Leaves out each folder that is inside an earlier one, or around it."""
    kept: dict[PurePosixPath, Record] = {}
    for row in rows:
        area = PurePosixPath(row["area"])
        if not any(area.is_relative_to(other) or other.is_relative_to(area) for other in kept):
            kept[area] = row
    return list(kept.values())
