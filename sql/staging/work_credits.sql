-- One row per changed person: sentences on the commits of others that they co-authored or reviewed.
with credits as (
    select
        people.contributor_id,
        role,
        repo,
        month,
        commit_key,
        weight,
        concat('“' || label || '”', ' (' || short_sha || ')') as example,
        label is null as is_untitled
    from bridge_commit_person as people
    semi join changed_people using (contributor_id)
    inner join told_commits using (commit_id)
    where role in ('coauthor', 'reviewer') and people.contributor_id is distinct from credited_id
),

totals as (
    select
        contributor_id,
        role,
        count(*) as commits,
        list_sort(list(distinct repo)) as repos,
        strftime(min(month), '%B %Y') as first_month,
        strftime(max(month), '%B %Y') as last_month,
        arg_min(example, (-weight, commit_key)) filter (not is_untitled) as example
    from credits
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
