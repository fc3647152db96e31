-- One row per person: sentences on the commits of others that they co-authored or reviewed.
with credits as (
    select contributor_id, role, repo_id, month, commit_key
    from fact_git_commit
    anti join work_commits using (contributor_id, commit_key)
    where role = 'coauthor'
    union all
    select people.contributor_id, role, repo_id, month, commit_key
    from bridge_commit_person as people
    inner join fact_commit using (commit_id)
    where role = 'reviewer' and people.contributor_id is distinct from credited_id
),

examples as (
    select commit_key, weight, concat('“', label, '”', ' (' || short_sha || ')') as example
    from work_commits
    where label is not null and not is_by_agent
),

totals as (
    select
        contributor_id,
        role,
        count(distinct commit_key) as commits,
        list_sort(list(distinct repo)) as repos,
        strftime(min(month), '%B %Y') as first_month,
        strftime(max(month), '%B %Y') as last_month,
        arg_min(example, (-weight, commit_key)) as example
    from credits
    inner join dim_repo using (repo_id)
    left join examples using (commit_key)
    group by contributor_id, role
),

worded as (
    select
        contributor_id,
        concat(
            case role when 'coauthor' then 'Co-authored ' else 'Reviewed ' end,
            format('{:,} commit{} by others', commits, case when commits > 1 then 's' else '' end)
        ) as briefly,
        concat(
            ' in ',
            array_to_string(repos[:3], ', '),
            case when len(repos) > 3 then format(' and {:,} more', len(repos) - 3) end,
            case
                when first_month = last_month then ' in ' || last_month
                else ' from ' || first_month || ' to ' || last_month
            end,
            case when commits = 1 then ': ' else ', such as ' end || example
        ) as details
    from totals
)

select
    contributor_id,
    string_agg(briefly || '.', ' ' order by briefly) as briefly,
    string_agg(briefly || details || '.', ' ' order by briefly) as in_full
from worded
group by contributor_id
