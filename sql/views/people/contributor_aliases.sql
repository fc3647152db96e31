-- One row per id ever handed out, with the person whom it means now. Join a saved id through this.
--
-- Other columns: bridge_contributor_alias
select alias_id, contributor_id, name, is_bot
from bridge_contributor_alias
inner join dim_contributor using (contributor_id)
