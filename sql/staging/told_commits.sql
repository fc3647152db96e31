-- One row per commit in which a changed person had a part, with what a summary says of it, and its
-- weight.
with chosen as (
    select commit_id from bridge_commit_person semi join changed_people using (contributor_id)
    union
    select commit_id from fact_commit where credited_id in (from changed_people)
),

told as (
    select
        commit_id,
        contributor_id as author_id,
        credited_id,
        commit_key,
        dim_repo.repo,
        is_partly_read,
        month,
        left(sha, 7) as short_sha,
        reverted_by is not null as is_reverted,
        area,
        present_area,
        -- Version 1 profile files give only a kind, lines and some subjects.
        coalesce(fact_commit.work, kind, 'other') as work,
        coalesce(label, subject) as label,
        coalesce(is_vague, false) as is_vague,
        coalesce(size, lines_added, 0) as size,
        coalesce(fact_commit.piece, commit_key) as piece
    from fact_commit
    semi join chosen using (commit_id)
    inner join dim_repo using (repo_id)
    left join read_repos using (repo_id)
    left join _parsed.commit_work using (repo_key, sha)
    where is_counted
),

worth as (
    select kinds.* from (
        values
        ('feature', 1, 'feature', 'features'),
        ('fix', 0.8, 'fix', 'fixes'),
        ('performance', 0.9, 'speed-up', 'speed-ups'),
        ('refactoring', 0.25, 'refactoring', 'refactorings'),
        ('docs', 0.2, 'change to docs', 'changes to docs'),
        ('tests', 0.15, 'change to tests', 'changes to tests'),
        ('build', 0.1, 'change to the build', 'changes to the build'),
        ('dependencies', 0.03, 'dependency update', 'dependency updates'),
        ('style', 0.03, 'tidy-up', 'tidy-ups'),
        ('release', 0.03, 'release', 'releases'),
        ('revert', 0.03, 'revert', 'reverts'),
        ('chore', 0.15, null, null),
        ('other', 0.25, null, null)
    ) as kinds (work, factor, singular, plural)
)

select
    told.*,
    singular,
    plural,
    -- A whole number, so that sums do not depend on the order of rows.
    round(
        100 * factor * pow(log2(2 + least(size, 2000)), 1.5)
        * case when is_reverted then 0.05 when is_vague then 0.4 else 1 end
    )::bigint as weight
from told
inner join worth using (work)
