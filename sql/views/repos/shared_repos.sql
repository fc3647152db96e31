-- One row per repository, person and other person in it, without bots. So that a large repository
-- cannot blow up, the other is always one of its 20 most active people: see has_all_pairs.
--
-- other_contributor_id: Another person in the repository, among its 20 most active.
-- other_name: That person's name.
-- is_concurrent: Their times in the repository, from first month to last, overlap.
-- repo_people: The repository's people in this collection.
-- has_all_pairs: It has at most 20 people, so every pair is listed, in both directions.
with members as materialized (
    select
        repo_id,
        repo,
        contributor_id,
        name,
        is_bot,
        first_month,
        last_month,
        count(*) over (partition by repo_id) as repo_people,
        row_number() over (
            partition by repo_id
            order by
                active_months desc nulls last, commits desc, unplaced_commits desc, name asc,
                first_month asc, last_month asc, contributor_id asc
        ) as place
    from repo_contributions
)

select
    own.contributor_id,
    own.name,
    other.contributor_id as other_contributor_id,
    other.name as other_name,
    repo_id,
    own.repo,
    own.first_month <= other.last_month and other.first_month <= own.last_month as is_concurrent,
    own.repo_people,
    own.repo_people <= 20 as has_all_pairs,
    own.is_bot
from members as own
inner join members as other using (repo_id)
where other.place <= 20 and own.contributor_id != other.contributor_id
