-- One row per person and folder that no other active person knows: what is lost if they leave, and
-- who is next best there. Folders nest, so never add up their lines.
--
-- contributor_id: The only active person who knows the folder.
-- own_lines_pct: The share of its lines that they wrote.
-- is_topmost: The folder above it does not rest on them alone.
-- next_best_id: The best-ranked other expert who could take it over. NULL if there is none.
-- next_best_name: That person's name.
-- next_best_commits: Their commits there.
-- next_best_lines_pct: The share of its lines that they wrote.
-- next_best_last_day: The day of their last work there.
-- next_best_why: What they did there, in words.
-- Other columns: area_risk
with sole as materialized (
    select * from area_risk where contributor_id is not null
),

experts as materialized (
    select * from area_experts where is_active
),

next_best as (
    select experts.*
    from sole
    inner join experts using (repo_id, area)
    where experts.contributor_id != sole.contributor_id and could_take_over
    qualify rank = min(rank) over (partition by repo_id, area)
)

select
    sole.contributor_id,
    sole.name,
    sole.repo_id,
    sole.repo,
    sole.area,
    sole.files,
    sole.lines,
    sole.recent_credited_commits,
    own.lines_pct as own_lines_pct,
    coalesce(above.contributor_id != sole.contributor_id, true) as is_topmost,
    next_best.contributor_id as next_best_id,
    next_best.name as next_best_name,
    next_best.commits as next_best_commits,
    next_best.lines_pct as next_best_lines_pct,
    next_best.last_day as next_best_last_day,
    next_best.why as next_best_why,
    sole.is_slight,
    sole.is_bot
from sole
inner join experts as own using (repo_id, area, contributor_id)
left join next_best using (repo_id, area)
left join sole as above on sole.repo_id = above.repo_id and sole.parent_area = above.area
