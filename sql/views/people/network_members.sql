-- One row per person and listed member. Only nine are listed; they are bare names, which can repeat
-- or be bots.
--
-- Other columns: bridge_network_member
select contributor_id, name, position, member_name
from bridge_network_member
inner join dim_contributor using (contributor_id)
