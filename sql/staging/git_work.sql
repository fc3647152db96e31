-- One row per commit and person whose work it is: its author, and whoever directed an agent that is
-- its author. A commit in several forks has rows in each.
select contributor_id, repo_id, capture_id, month, kind, is_counted, false as is_by_agent
from fact_git_commit
where role = 'author'
union all by name
select credited_id as contributor_id, repo_id, month, is_counted, true as is_by_agent
from fact_commit
where credited_id is distinct from contributor_id
