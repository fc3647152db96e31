-- One row per repository. The stamp changes with anything that a model with the partition
-- `repository` reads: the reading, who its people are, their employers, its copies and its forge.
with spans as (
    select
        repo_id,
        identity_key,
        min(coalesce(day, '-infinity')) as first_seen,
        max(coalesce(day, '-infinity')) as last_seen
    from identity_days
    group by repo_id, identity_key
),

stamps as (
    select repo_id, stamp from reading_stamps
    union all
    select repo_id, hash(identity_key, contributor_id, name, is_bot) as stamp
    from read_identities
    inner join people using (contributor_id)
    union all
    -- A job that goes on elsewhere is no change here.
    select
        repo_id,
        hash(
            identity_key,
            organization,
            source,
            greatest(first_day, first_seen),
            least(last_day, last_seen)
        ) as stamp
    from spans
    inner join read_identities using (repo_id, identity_key)
    inner join employments using (contributor_id)
    where first_day <= last_seen and first_seen <= last_day
    union all
    select repo_id, hash(copies) as stamp from copies
    union all
    select repo_id, hash(digest, default_branch) as stamp from forge_repos
    union all
    select repo_id, hash(forge_people) as stamp from forge_people
    union all
    select repo_id, hash(kind, skill, skill_id) as stamp
    from repo_spellings
    inner join shown_spellings using (kind, skill)
)

select repo_id, sum(stamp) as stamp
from stamps
group by repo_id
