-- One row per person and listed member: a page's nine bare names, or the nine closest in git.
-- Those of the last year in which they worked with anybody come first.
with from_pages as (
    select
        contributor_id,
        generate_subscripts(members, 1)::integer as position,
        nullif(unnest(members), '[forgotten]') as member_name,
        null::bigint as member_id,
        null::integer as shared_files,
        null::integer as shared_commits,
        null::date as last_shared_day
    from page_totals
    inner join _parsed.contributors on members_capture_id = capture_id
),

from_git as (
    select
        pairs.contributor_id,
        row_number() over (
            partition by pairs.contributor_id
            order by is_recent desc nulls last, points desc, name asc, member_id asc
        )::integer as position,
        name as member_name,
        member_id,
        case when shared_repo_size is not null then shared_files end as shared_files,
        shared_commits,
        last_shared_day
    from collaborators as pairs
    inner join git_networks using (contributor_id)
    inner join people as members on member_id = members.contributor_id
    where pairs.contributor_id not in (select contributor_id from from_pages)
    qualify position <= 9
)

select * from from_pages
union all
select * from from_git
