-- One row per source and organization, and one per source for everyone (is_total), without bots.
-- Pages count pieces of work and git counts commits, so the two are never added. From git, a commit
-- counts for the organization of its time, and one who moved counts in each.
--
-- source: page or git.
-- organization: The organization's domain. NULL if unknown, and where is_total.
-- is_total: The row covers everyone from this source. Leave it out of sums.
-- people: People whose features and bugs are known.
-- features: Their features. Git counts commits; pages count pieces of work.
-- bugs: Their bug fixes. Git counts commits; pages count pieces of work.
-- feature_pct: features as a share of features and bugs. Busy people weigh more.
-- median_feature_pct: The median of each person's own share. Everyone weighs the same.
-- median_commits: The median of their commits.
-- median_lines_of_code: The median of their lines of code.
with people as (
    select contributor_id, source, organization_id, commits, features, bugs, lines_of_code
    from dim_contributor
    where not is_bot and features is not null and bugs is not null
),

jobs as (
    select
        contributor_id,
        source,
        own.organization_id,
        sum(own.commits) as commits,
        sum(own.features) as features,
        sum(fixes) as bugs,
        sum(lines_added + lines_deleted) as lines_of_code
    from fact_work as own
    inner join people using (contributor_id)
    where source = 'git' and is_counted and own.commits > 0
    group by contributor_id, source, own.organization_id
),

mixes as (
    select * replace (null as organization_id), true as is_total from people
    union all by name
    select *, false as is_total from jobs
    union all by name
    select *, false as is_total from people anti join jobs using (contributor_id)
)

select
    source,
    organization,
    is_total,
    count(*) as people,
    sum(features)::bigint as features,
    sum(bugs)::bigint as bugs,
    round(100 * sum(features) / nullif(sum(features + bugs), 0), 1) as feature_pct,
    -- A page with neither features nor bugs prints 0%, which is no mix at all.
    round(median(100 * features / nullif(features + bugs, 0)), 1) as median_feature_pct,
    median(commits) as median_commits,
    median(lines_of_code) as median_lines_of_code
from mixes
left join dim_organization using (organization_id)
group by source, organization, is_total
