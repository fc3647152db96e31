"""A digest's queries. They read `commits` and `duties`: people's work within its scope.

{now} and {earlier} stand for conditions on `day` and `month`: the period, and the one before.
"""

from profilehouse.queries.period_sql import REQUEST_REVIEWS

# A commit in several of the repositories counts once.
_WORK = """
    with commits as (
        from fact_commit as own
        where not is_automated and {has_commit}
        qualify row_number() over (partition by original_id order by not is_counted, repo_id) = 1
    ),
    duties as (
        from (
            select *, day as month from fact_duty
            union all by name
            select *, 'requests' as duty, repo_id || '/' || number as sha from ({request_reviews})
        ) as own
        anti join (from dim_contributor where is_bot) using (contributor_id)
        where {has_duty}
        qualify
            row_number() over (partition by duty, sha, contributor_id, {now} order by repo_id) = 1
    ),
    acts as (
        select
            repo_id, credited_id as contributor_id, 'commits' as duty, day, month, organization_id
        from commits
        union all by name
        select repo_id, contributor_id, duty, day, month from duties
    ),
    -- Nobody is new in a history whose start is unread.
    arrivals as (
        select contributor_id, min(day) as day, min(month) as month
        from fact_work left join fact_repo_reading using (repo_id)
        where {in_repos} and contributor_id in (select contributor_id from acts where {now})
        group by contributor_id having bool_and(has_whole_history is not false)
    ),
    -- Their silence reached three months in the period, after work within the scope.
    quiet as (
        select contributor_id, name, last_work_day, has_left, count(*) as last_year
        from (
            select
                contributor_id, name, last_work_day, has_left,
                to_months(datediff('month', lately_since - 1, as_of)) as quiet_time,
                (last_work_day + quiet_time)::date as day, day as month
            from drifting_contributors
            inner join (
                select contributor_id, lately_since, as_of from fact_person_status
                where not has_history_ended
            ) using (contributor_id)
        )
        inner join (select contributor_id, month as worked from acts) using (contributor_id)
        where {now} and worked > last_work_day - interval 1 year
        group by all
    )
"""
WORK = _WORK.replace("{request_reviews}", REQUEST_REVIEWS)

FIGURES = """
    , totals as (select duty, count(*) filter ({now}) as done from duties group by duty)
    select
        count(*) as credited_commits,
        count(distinct credited_id) as people,
        (select count(*) from arrivals where {now}) as newcomers,
        (select count(*) from quiet) as quiet,
        count(*) filter (kind = 'feature') as features,
        count(*) filter (kind = 'fix') as fixes,
        100 * avg((organization_id is not null)::int) as affiliated_pct,
        count(ai_role) as ai_commits,
        100 * avg((ai_role is not null)::int) as ai_pct,
        (select done from totals where duty = 'releases') as releases,
        (select done from totals where duty = 'reviews') as reviews,
        (select done from totals where duty = 'requests') as request_reviews,
        (select done from totals where duty = 'merges') as merges
    from commits where {now}
"""

# A request's wait for review belongs to the period of its opening, as in `review_flow`.
REQUESTS = """
    , requests as (from fact_pull_request as own where not is_automated and {has_request}),
    opened as (
        select
            count(*) as opened_requests,
            median(hours_to_first_review) as median_hours_to_first_review
        from (select *, opened_at::date as day, day as month from requests) where {now}
    ),
    merged as (
        select
            count(*) as merged_requests, median(hours_to_merge) as median_hours_to_merge,
            100 * avg((hours_from_review_to_merge is null)::int) as merged_unreviewed_pct
        from (select *, merged_at::date as day, day as month from requests) where {now}
    )
    from opened, merged where exists (from fact_forge_reading where {in_repos})
"""

LISTS = {
    "places": """
        select
            repo,
            count(*) filter (duty = 'commits' and {now}) as credited_commits,
            count(*) filter (duty = 'commits' and {earlier}) as earlier_credited_commits,
            count(distinct contributor_id) filter (duty = 'commits' and {now}) as people,
            count(distinct contributor_id) filter (duty = 'commits' and {earlier})
                as earlier_people
        from acts inner join dim_repo using (repo_id)
        group by repo having bool_or({now}) order by credited_commits desc, repo
    """,
    "releases": """
        select repo, arg_min(tag, (len(tag), tag)) as tag
        from duties inner join fact_release using (repo_id, sha) inner join dim_repo using (repo_id)
        where duty = 'releases' and {now} group by repo, sha order by repo, min(released_at), tag
    """,
    "carriers": """
        select
            contributor_id, name,
            arg_max(organization, (day, organization)) filter (is_confirmed and {now})
                as organization,
            count(*) filter (duty = 'commits' and {now}) as credited_commits,
            count(*) filter (duty = 'commits' and {earlier}) as earlier_credited_commits,
            count(*) filter (duty = 'reviews' and {now}) as reviews,
            count(*) filter (duty = 'reviews' and {earlier}) as earlier_reviews,
            count(*) filter (duty = 'requests' and {now}) as request_reviews,
            count(*) filter (duty = 'requests' and {earlier}) as earlier_request_reviews,
            count(*) filter (duty = 'merges' and {now}) as merges,
            count(*) filter (duty = 'merges' and {earlier}) as earlier_merges
        from acts
        inner join (select contributor_id, name from dim_contributor) using (contributor_id)
        left join dim_organization using (organization_id)
        group by contributor_id, name
        having credited_commits + reviews + request_reviews + merges > 0
        order by
            2 * credited_commits + greatest(reviews, request_reviews) + merges desc,
            name, contributor_id
        limit 8
    """,
    "employers": """
        from (
            select
                case when is_confirmed then organization end as organization,
                100 * count(*) filter ({now}) / nullif(sum(count(*) filter ({now})) over (), 0)
                    as commits_pct,
                100 * count(*) filter ({earlier})
                    / nullif(sum(count(*) filter ({earlier})) over (), 0) as earlier_commits_pct
            from commits left join dim_organization using (organization_id) group by 1
        )
        where organization is not null and commits_pct > 0
        order by commits_pct desc, organization limit 5
    """,
    "newcomers": """
        select contributor_id, name, count(*) filter (duty = 'commits') as credited_commits
        from acts
        semi join (from arrivals where {now}) using (contributor_id)
        inner join (select contributor_id, name from dim_contributor) using (contributor_id)
        where {now} group by all order by credited_commits desc, name, contributor_id
    """,
    "quiet": "from quiet order by last_year desc, name, contributor_id",
    "duty_risks": """
        select
            repo, replace(duty, 'requests', 'reviews') as duty, contributor_id, name,
            count(*) filter ({now}) as done, sum(done) over place as total,
            count(*) filter ({earlier}) as earlier_done,
            sum(earlier_done) over place as earlier_total
        from acts
        inner join dim_repo using (repo_id)
        left join (select contributor_id, name from dim_contributor) using (contributor_id)
        where duty != 'releases'
            and (duty != 'reviews' or repo_id not in (select repo_id from fact_review))
        group by repo, acts.duty, contributor_id, name
        window place as (partition by repo, acts.duty)
        qualify contributor_id is not null and least(total, earlier_total) >= 10
            and 3 * done >= 2 * total and 2 * earlier_done < earlier_total
        order by done desc, repo, duty
    """,
    "folder_risks": """
        , begun as (
            select repo_id, area, min(day) as day, min(month) as month
            from fact_change_outcome
            inner join fact_commit using (commit_id)
            inner join bridge_path_area on present_path_id = bridge_path_area.path_id
            where {in_repos} group by repo_id, area
        )
        select
            repo, area, lines, contributor_id, name,
            case when {now} then 'new' else 'quiet' end as cause
        from departure_impact inner join begun using (repo_id, area)
        where is_topmost and lines >= 500 and area not like '.%' and {in_repos} and (
            contributor_id in (select contributor_id from quiet)
            or {now} and contributor_id in (select contributor_id from acts)
        )
        order by lines desc, repo, area limit 5
    """,
}
