-- One row per source and organization, and one per source for everyone (is_total), without bots.
-- Pages count pieces of work and git counts commits, so the two are never added.
select
    source,
    organization,
    grouping(organization) = 1 as is_total,
    count(*) as people,
    sum(features)::bigint as features,
    sum(bugs)::bigint as bugs,
    round(100 * sum(features) / nullif(sum(features + bugs), 0), 1) as feature_pct,
    -- A page with neither features nor bugs prints 0%, which is no mix at all.
    round(median(100 * features / nullif(features + bugs, 0)), 1) as median_feature_pct,
    median(commits) as median_commits,
    median(lines_of_code) as median_lines_of_code
from dim_contributor
left join dim_organization using (organization_id)
where not is_bot and features is not null and bugs is not null
group by grouping sets ((source, organization), (source))
