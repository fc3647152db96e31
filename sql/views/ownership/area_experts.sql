-- One row per folder at the head, at any depth, and person worth asking about it. A folder that
-- only passers-by have touched has no row. Beside an active expert, somebody who has gone needs a
-- tenth of its lines.
--
-- rank: From 1, by score. Those who are active come before all others.
-- Other columns: area_people
with experts as (
    select *
    from area_people
    where is_expert
    qualify
        is_active is not false
        or lines_pct >= 10
        or not bool_or(is_active) over (partition by repo_id, repo, area)
)

select
    repo_id,
    repo,
    area,
    contributor_id,
    name,
    row_number() over (
        partition by repo_id, repo, area
        order by is_active is false, score desc, last_day desc, name asc, contributor_id asc
    ) as rank,
    * exclude (repo_id, repo, area, contributor_id, name, is_expert)
from experts
