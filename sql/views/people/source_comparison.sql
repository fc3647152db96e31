-- One row per month of each person known from both pages and git, side by side. Never add the two:
-- they count the same work, a page over all repositories and git over those that were read.
--
-- page_commits: The month's commits on the pages. NULL if they do not show the month.
-- git_commits: The month's commits in the repositories read. NULL if there are none.
-- page_features: Pieces of work that the pages call features.
-- git_features: Commits that add a feature.
with in_both as (
    select contributor_id, name, is_bot
    from dim_contributor
    where source = 'page' and contributor_id in (select contributor_id from fact_work)
),

from_git as (
    select
        contributor_id,
        month,
        sum(commits)::bigint as git_commits,
        sum(features)::bigint as git_features
    from fact_work
    where is_counted and commits > 0 and month is not null
    group by contributor_id, month
),

from_pages as (
    select contributor_id, month, commits as page_commits, features as page_features
    from fact_contributor_month
    semi join in_both using (contributor_id)
)

select contributor_id, name, month, page_commits, git_commits, page_features, git_features, is_bot
from from_pages
full join from_git using (contributor_id, month)
inner join in_both using (contributor_id)
