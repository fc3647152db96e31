-- One row per person with 3 or more active months whom a dated capture shows to have been quiet for
-- the 3 or more whole months since, without bots. An undated, old or cut capture is no departure,
-- and a credit as co-author in those 3 months shows that they are still there.
--
-- commits: The person's commits in all.
-- seen_until: The last whole month that the newest capture could have seen; from git, the last
--     before anyone's last commit in their repository.
-- quiet_months: Whole months without a commit, up to seen_until.
-- Other columns: dim_contributor
with credits as (
    select contributor_id, repo_id, month, role = 'author' as is_work from fact_git_commit
    union all
    select credited_id as contributor_id, repo_id, month, true as is_work from fact_commit
),

in_repos as (
    select
        contributor_id,
        max(month) filter (is_work) as last_month,
        max(month) as last_credit,
        max(max(month)) over (partition by repo_id) as repo_last_month
    from credits
    group by contributor_id, repo_id
),

-- A clone can be read long after it was fetched, so silence counts only while others went on.
in_git as (
    select
        contributor_id,
        max(last_month) as last_month,
        max(last_credit) as last_credit,
        (min(repo_last_month) filter (is_latest) - interval 1 month)::date as went_on_until
    from (
        select *, last_month = max(last_month) over (partition by contributor_id) as is_latest
        from in_repos
    )
    group by contributor_id
),

on_pages as (
    select contributor_id, max(last_month) as last_month
    from bridge_contributor_capture
    where source = 'page'
    group by contributor_id
),

watched as (
    select
        contributor_id,
        least(dated_until, case when source = 'git' then went_on_until end) as seen_until
    from dim_contributor as people
    inner join seen_spans as spans using (contributor_id)
    left join in_git using (contributor_id)
    where dated_until is not null and spans.first_month <= people.last_month + interval 1 month
    union all
    -- Where git shows newer work than a page does, git is the judge.
    select contributor_id, min(went_on_until) as seen_until
    from in_git
    inner join on_pages using (contributor_id)
    inner join bridge_contributor_capture using (contributor_id)
    where in_git.last_month > on_pages.last_month and source = 'git' and is_current
    group by contributor_id
    having bool_and(is_complete and until is null)
),

longest as (
    select contributor_id, max(seen_until) as seen_until from watched group by contributor_id
)

select
    contributor_id,
    name,
    organization,
    source,
    commits,
    active_months,
    people.last_month,
    seen_until,
    date_diff('month', people.last_month, seen_until) as quiet_months
from longest
inner join dim_contributor as people using (contributor_id)
left join in_git using (contributor_id)
left join dim_organization using (organization_id)
where
    not is_bot
    and active_months >= 3
    and seen_until >= greatest(people.last_month, last_credit) + interval 3 month
