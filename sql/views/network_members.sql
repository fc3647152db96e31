-- One row per person and listed member. Only nine are listed; they are bare names, which can repeat
-- or be bots.
select contributor_id, name, position, member_name
from bridge_network_member
inner join dim_contributor using (contributor_id)
