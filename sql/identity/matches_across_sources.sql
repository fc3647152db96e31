-- One row per git capture and group of pages with a name, a repository and a month in common.
-- Replaced readings count too: a narrower one does not take back what an earlier one showed.
with namesakes as (
    select git.capture_id as git_capture_id, lower(git.repo) as lower_repo, pages.capture_id
    from _parsed.git_profiles as git
    inner join _parsed.contributors as pages using (name_key)
),

page_repos as (
    select capture_id, lower(repo) as lower_repo
    from _parsed.repos
    semi join namesakes using (capture_id)
    union all
    select capture_id, lower(unnest(mentions)) as lower_repo
    from _parsed.contributors
    semi join namesakes using (capture_id)
),

git_months as (
    select distinct capture_id as git_capture_id, month from _parsed.git_commits
)

select distinct git_capture_id, group_id
from namesakes
semi join page_repos using (capture_id, lower_repo)
inner join git_months using (git_capture_id)
semi join _parsed.commits_per_month using (capture_id, month)
inner join _parsed.groups using (capture_id)
order by git_capture_id, group_id
