-- One row per person known only from git and month, with a narrative made from the commits.
with months as (
    select
        contributor_id,
        month,
        count(*)::integer as commits,
        count(*) filter (kind = 'feature')::integer as features,
        count(*) filter (kind = 'fix') as fixes,
        sum(lines_added) as added,
        sum(lines_deleted) as deleted,
        list_sort(list(distinct repo)) as repos,
        list(subject order by lines_added + lines_deleted desc, commit_key asc)
        filter (subject is not null) as subjects,
        arg_min(capture_id, recency) as capture_id
    from fact_git_commit
    inner join git_people using (capture_id, contributor_id)
    where is_git_only and is_counted and role = 'author' and month is not null
    group by contributor_id, month
)

select
    contributor_id,
    month,
    commits,
    features,
    capture_id,
    concat(
        format('{:,} commit{} in ', commits, if(commits = 1, '', 's')),
        array_to_string(repos, ', '),
        format(': {:,} feature{}', features, if(features = 1, '', 's')),
        format(' and {:,} fix{}.', fixes, if(fixes = 1, '', 'es')),
        format(' Lines: {:,} added, {:,} deleted.', added::bigint, deleted::bigint),
        ' Largest: “' || array_to_string(subjects[:3], '”; “') || '”.'
    ) as git_narrative
from months
