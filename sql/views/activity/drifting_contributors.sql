-- One row per person with 3 or more active months whom a dated capture shows to have been quiet for
-- the 3 or more whole months since, without bots. An undated, old or cut capture is no departure.
--
-- source: page or git: where the person's months come from.
-- commits: The person's commits in all.
-- active_months: Months with at least one commit.
-- last_month: The last active month that the newest capture shows.
-- seen_until: The last whole month that the newest capture could have seen; from git, the last
--     before anyone's last commit in their repository.
-- quiet_months: Whole months without a commit, up to seen_until.
with in_repos as (
    select
        contributor_id,
        max(month) as last_month,
        max(max(month)) over (partition by repo_id) as repo_last_month
    from fact_git_commit
    group by contributor_id, repo_id
),

-- A clone can be read long after it was fetched, so silence counts only while others went on.
in_git as (
    select
        contributor_id,
        last_month,
        (min(repo_last_month) - interval 1 month)::date as went_on_until
    from in_repos
    group by contributor_id, last_month
    qualify last_month = max(last_month) over (partition by contributor_id)
),

watched as (
    select
        contributor_id,
        least(dated_until, case when source = 'git' then went_on_until end) as seen_until
    from dim_contributor as people
    inner join seen_spans as spans using (contributor_id)
    left join in_git using (contributor_id)
    where
        dated_until is not null
        and spans.first_month <= people.last_month + interval 1 month
        -- A later commit or co-author credit in git shows that they are still there.
        and coalesce(in_git.last_month <= people.last_month, true)
)

select
    contributor_id,
    name,
    organization,
    source,
    commits,
    active_months,
    last_month,
    seen_until,
    date_diff('month', last_month, seen_until) as quiet_months
from watched
inner join dim_contributor using (contributor_id)
left join dim_organization using (organization_id)
where not is_bot and active_months >= 3 and seen_until >= last_month + interval 3 month
