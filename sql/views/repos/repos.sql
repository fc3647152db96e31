-- One row per repository. It counts only the people in this collection, bots included.
--
-- contributors: People in this collection who have contributed to it.
-- bots: The bots among them.
-- first_month: The first month in which one of them did.
-- last_month: The last month in which one of them did.
-- Other columns: dim_repo
select
    repo_id,
    repo,
    owner,
    repo_name,
    count(contributor_id) as contributors,
    min(cards.first_month) as first_month,
    max(cards.last_month) as last_month,
    is_read_from_git,
    count(*) filter (is_bot) as bots,
    last_work_day,
    is_dormant
from dim_repo
left join bridge_contributor_repo as cards using (repo_id)
left join dim_contributor using (contributor_id)
group by all
