-- One row per person whom only replaced readings of git know, as after a force push. They are in no
-- other view, but their profiles are kept until `profilehouse forget` is given this id.
select contributor_id, min(name) as name
from _parsed.former_owners
inner join _parsed.identities using (capture_id)
group by contributor_id
