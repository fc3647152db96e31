-- One row per person, month and piece of work that has a subject to quote: that of its weightiest
-- commit.
with pieces as (
    select
        contributor_id,
        month,
        repo,
        count(*) as commits,
        count(*) filter (is_by_agent) as by_agent,
        (2 * max(weight) + sum(weight))::bigint as weight,
        arg_min(
            {
                'key': commit_key,
                'label': label,
                'sha': short_sha,
                'work': work,
                'undone': is_reverted
            },
            (label is null, -weight, commit_key)
        ) as main
    from work_commits
    group by contributor_id, month, repo, piece
)

select
    contributor_id,
    month,
    weight,
    main.key as commit_key,
    main.work = 'fix' as is_fix,
    '“' || main.label || '”' as quoted,
    nullif(concat_ws(
        ', ',
        case when count(distinct repo) over (partition by contributor_id) > 1 then repo end,
        main.sha || case commits
            when 1 then '' when 2 then ' and 1 related commit'
            else format(' and {:,} related commits', commits - 1)
        end,
        case
            when by_agent = commits then 'by an agent' when by_agent > 0 then 'partly by an agent'
        end,
        case when main.undone then 'later reverted' end
    ), '') as evidence
from pieces
where main.label is not null
