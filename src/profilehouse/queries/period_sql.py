"""The queries of a person's period.

{now} and {earlier} stand for conditions on `day` and `month`: the period, and the one before.
"""

from profilehouse.queries.pieces import THEMES
from profilehouse.warehouse.scripts import script

THEIRS = "from fact_commit where credited_id = {person:d} and is_counted"

# A commit in several repositories is merged, reviewed or released once.
_DUTIES = """
    select distinct on (duty, sha) *, day as month from fact_duty
    where contributor_id = {person:d} and {now} order by duty, sha, repo_id
"""
_HELPED = f"""
    from fact_commit semi join (from ({_DUTIES}) where duty != 'releases') using (commit_id)
"""
# Whether or not it landed, a pull request counts once in each period in which they reviewed it.
REQUEST_REVIEWS = """
    select repo_id, number, contributor_id, min(day) as day, min(day) as month
    from (select *, submitted_at::date as day, day as month from fact_review where is_response)
    where contributor_id is not null
    group by repo_id, number, contributor_id, {now}, {earlier}
"""
_REVIEWED = f"""
    select repo_id, number from ({REQUEST_REVIEWS}) where contributor_id = {{person:d}} and {{now}}
"""

FIGURES = f"""
    with theirs as ({THEIRS} and {{now}}),
    own as (
        select
            count(*) filter (contributor_id = credited_id) as commits,
            count(*) filter (contributor_id is distinct from credited_id) as agent_commits,
            count(*) filter (kind = 'feature') as features,
            count(*) filter (kind = 'fix') as fixes,
            sum(lines_added)::bigint as lines_added,
            sum(lines_deleted)::bigint as lines_deleted,
            100 * avg((ai_role is not null)::int) as ai_pct
        from theirs
    ),
    shared as (
        select count(*) as coauthored_commits
        from bridge_commit_person as people inner join fact_commit using (commit_id)
        where people.contributor_id = {{person:d}} and role = 'coauthor' and is_counted and {{now}}
            and credited_id is distinct from people.contributor_id
    ),
    duties as (
        select
            count(*) filter (duty = 'reviews') as reviewed_commits,
            count(*) filter (duty = 'merges') as merges,
            count(*) filter (duty = 'releases') as releases
        from ({_DUTIES})
    ),
    everyone as (
        select 100 * avg((ai_role is not null)::int) as everyone_ai_pct
        from fact_commit semi join theirs using (repo_id)
        where not is_automated and is_counted and {{now}}
    )
    select *, (select count(*) from ({_REVIEWED})) as reviewed_requests
    from own, shared, duties, everyone
"""

THEME_COUNTS = f"""
    with chosen as ({THEIRS} and ({{now}} or {{earlier}})), {THEMES}
    select theme, count(*) filter ({{now}}) as commits, count(*) - commits as earlier_commits
    from chosen left join themes using (commit_id) group by theme order by commits desc, theme
"""

LISTS = {
    "repos": f"""
        select repo as name, count(*) as commits
        from ({THEIRS} and {{now}}) inner join dim_repo using (repo_id)
        group by repo order by commits desc, repo
    """,
    "helped_people": f"""
        with helped as (select credited_id as contributor_id from ({_HELPED}))
        select name, count(*) as commits
        from (
            from helped
            union all
            select contributor_id from fact_pull_request
            semi join ({_REVIEWED}) using (repo_id, number)
            anti join helped using (contributor_id)
        )
        inner join dim_contributor using (contributor_id)
        where not is_bot group by contributor_id, name order by 2 desc, name
    """,
    "helped_themes": f"""
        with chosen as ({_HELPED}), {THEMES}
        select topic as name, count(*) as commits from topics
        group by topic having commits > 1 order by commits desc, topic limit 3
    """,
}


def quality() -> str:
    """The view `measured_quality`, over the period's commits alone."""
    view = script("views/quality/measured_quality")
    return f"""
        with area_commits as (
            from (select *, day as month from main.area_commits) where {{now}}
                and repo_id in (select repo_id from ({THEIRS} and {{now}}))
        )
        from ({view})
        where contributor_id = {{person:d}} and ai_pct is not null
        order by credited_commits desc, repo
    """
