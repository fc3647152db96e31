-- One row per commit: what it did, how much that mattered, and its piece of work. It mattered if
-- its lines lasted, and if others went on to work in the files that it began.
--
-- Partition: repository
with commits as (
    select * from fact_commit semi join changed_repos using (repo_id)
),

changes as (
    select commit_id, present_path_id, surviving_lines, credited_id, is_automated, authored_at
    from fact_change_outcome as outcomes
    inner join commits using (commit_id)
    inner join dim_path on present_path_id = dim_path.path_id
    where outcomes.is_counted and is_at_head and role = 'code'
),

code_files as (
    select
        arg_min(commit_id, (authored_at, commit_id)) as commit_id,
        count(distinct credited_id) filter (not is_automated) as people
    from changes
    group by present_path_id
),

begun as (
    select commit_id, max(people) as builders from code_files group by commit_id
),

outcomes as (
    select commit_id, sum(surviving_lines) as lasting from changes group by commit_id
),

weighed as (
    select
        commit_id,
        commits.repo_id,
        credited_id,
        case when reverted_by is null then clause end as clause,
        told.area,
        -- Its own verb is surer than a kind that was guessed.
        case
            when regexp_matches(told.clause, '^(fixed|corrected) ') then true
            when regexp_matches(told.clause, '^(added|deprecated|implemented|introduced|re[mn])')
                then false
            else coalesce(coalesce(commits.work, kind) = 'fix', false)
        end as is_fix,
        least(coalesce(size, lines_added, 0), 2000) as written,
        -- A whole number, so that sums do not depend on the order of rows.
        round(
            (
                30 * pow(log2(2 + written), 1.5)
                + 70 * pow(log2(2 + least(coalesce(lasting, 0), written)), 1.5)
            )
            * (1 + log2(greatest(builders, 1)) / 5)
            * case coalesce(commits.work, kind)
                when 'feature' then 1 when 'performance' then 1 when 'fix' then 0.8
                when 'refactoring' then 0.4 when 'docs' then 0.4 when 'other' then 0.4
                else 0.15
            end
            * case when reverted_by is null then coalesce(worth, 0.5) else 0.05 end
            -- A sweep leaves a few lines in each of many files.
            * case when files > 10 and lines_added < 15 * files then 0.3 else 1 end
            * case when credited_id != contributor_id then 0.4 else 1 end
        )::integer as weight,
        id_in(
            commits.repo_id, concat_ws(' ', credited_id, month, coalesce(commits.piece, commit_key))
        ) as own_piece
    from commits
    left join read_repos using (repo_id)
    left join _parsed.commit_work as told
        on read_repos.repo_key = told.repo_key and told.sha = coalesce(commits.sha, commit_key)
    left join outcomes using (commit_id)
    left join begun using (commit_id)
),

-- A request's commits are one piece, but a merge of many brings a whole branch.
requests as (
    select
        arg_max(own_piece, (weight, weighed.commit_id)) as request_piece,
        unnest(list(distinct weighed.commit_id)) as commit_id
    from weighed
    inner join bridge_commit_person using (commit_id)
    left join request_commits using (commit_id, repo_id)
    where role = 'merger' or number is not null
    group by repo_id, credited_id, coalesce(number::varchar, merge_sha)
    having count(distinct weighed.commit_id) between 2 and 20
),

joined as (
    select commit_id, min(request_piece) as request_piece from requests group by commit_id
)

select
    commit_id,
    repo_id,
    clause,
    area,
    is_fix,
    weight,
    coalesce(request_piece, own_piece) as piece_id
from weighed
left join joined using (commit_id)
