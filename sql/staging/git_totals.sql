-- One row per person read from git: their totals there, with each commit counted once.
with totals as (
    select
        contributor_id,
        count(*) filter (role = 'author')::integer as commits,
        count(*) filter (role = 'author' and kind = 'feature')::integer as features,
        count(*) filter (role = 'author' and kind = 'fix')::integer as bugs,
        sum(lines_added + lines_deleted) filter (role = 'author')::bigint as lines_of_code,
        count(distinct month) filter (role = 'author')::integer as active_months,
        count(*) filter (role = 'author' and is_ai_assisted)::integer as ai_assisted_commits,
        count(distinct commit_key) filter (role = 'coauthor')::integer as coauthored_commits,
        bool_and(role = 'coauthor' or month is not null) as is_all_dated
    from fact_git_commit
    where is_counted or role = 'coauthor'
    group by contributor_id
)

select
    contributor_id,
    name,
    organization,
    is_bot,
    is_git_only,
    captured_at,
    coalesce(commits, 0) as commits,
    features,
    bugs,
    round(100 * features / nullif(features + bugs, 0)) as feature_pct,
    lines_of_code,
    active_months,
    ai_assisted_commits,
    coauthored_commits,
    coalesce(organization_size, 0) + shared_repo_size as network_size,
    organization_size,
    shared_repo_size,
    true as has_last_month,
    is_read_whole and coalesce(is_all_dated, true) as has_all_months,
    is_read_whole as has_all_repos,
    concat(
        format('{:,} commit{}', commits, if(commits = 1, '', 's')),
        format(' over {:,} active month{} in ', active_months, if(active_months = 1, '', 's')),
        array_to_string(repos[:5], ', '),
        if(len(repos) > 5, format(' and {:,} more', len(repos) - 5), ''),
        format(': {:,} feature{}', features, if(features = 1, '', 's')),
        format(' and {:,} fix{}.', bugs, if(bugs = 1, '', 'es')),
        if(coauthored_commits > 0, format(' Co-author of {:,} more.', coauthored_commits), '')
    ) as git_summary
from git_identities
left join totals using (contributor_id)
inner join git_networks using (contributor_id)
