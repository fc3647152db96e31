-- One row per person: sentences on the strongest skills that their commits show.
with strongest as (
    select
        contributor_id,
        canonical_skill,
        case when category in ('language', 'library') then category else 'topic' end as sort,
        min(rank) as rank,
        sum(commits) as commits
    from fact_contributor_skill
    inner join dim_skill using (skill_id)
    inner join dim_repo using (repo_id)
    where
        is_listed
        -- Kinds of work are left to the count of commits, and a project's own name says nothing.
        and category is distinct from 'work'
        and (category = 'language' or (not is_language and lower(skill) != lower(repo_name)))
    group by contributor_id, canonical_skill, sort
    window same_sort as (partition by contributor_id, sort)
    qualify
        row_number() over (same_sort order by min(rank)) <= 3
        and sum(commits) >= 0.1 * max(sum(commits)) over same_sort
),

lists as (
    select contributor_id, sort, list(canonical_skill order by rank) as named
    from strongest
    group by contributor_id, sort
),

worded as (
    select
        *,
        concat_ws(' and ', nullif(array_to_string(named[:-2], ', '), ''), named[-1]) as words
    from lists
)

select
    contributor_id,
    concat_ws(
        ' ',
        'Used ' || string_agg(words, ', with ' order by sort) filter (sort != 'topic') || '.',
        'Topics: ' || max(words) filter (sort = 'topic') || '.'
    ) as skills
from worded
group by contributor_id
