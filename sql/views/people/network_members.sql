-- One row per person and listed member, nine at most. From git they work on the same files or share
-- commits: the recent ones first, then the closest. A page's are bare names, which can repeat.
--
-- Other columns: bridge_network_member
select
    contributor_id,
    name,
    position,
    member_name,
    member_id,
    shared_files,
    shared_commits,
    is_bot,
    last_shared_day
from bridge_network_member
inner join dim_contributor using (contributor_id)
