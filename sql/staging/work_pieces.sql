-- One row per changed person, month and piece of work that can be told, by the clause of its
-- weightiest commit. Its other commits can at most quadruple its weight. A trifle is left out of a
-- month in which they did something far larger, even if that cannot be told.
with pieces as (
    select
        contributor_id,
        month,
        repo_id,
        piece_id,
        list(commit_id) as commit_ids,
        sum(weight) as all_weight,
        max(max(weight)) over (partition by contributor_id, month) as heaviest,
        arg_max({
            'clause': clause || case when is_by_agent then ' (through an AI agent)' else '' end,
            'weight': weight,
            'is_fix': is_fix
        }, (weight, commit_id)) filter (clause is not null) as main
    from work_commits
    group by contributor_id, month, repo_id, piece_id
)

select
    contributor_id,
    month,
    repo_id,
    repo,
    piece_id,
    commit_ids,
    main['clause'] as clause,
    main['is_fix'] as is_fix,
    main['weight'] + least(all_weight, 3 * main['weight']) as weight
from pieces
inner join dim_repo using (repo_id)
where 10 * main['weight'] >= heaviest
