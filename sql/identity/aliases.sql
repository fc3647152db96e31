-- One row per identity of an author and other identity that their own commits suggest is theirs.
select own.node, other.node as other_node, is_alike, sign_offs
from _parsed.identity_aliases as aliases
inner join git_nodes as own using (repo_key, identity_key)
inner join git_nodes as other
    on aliases.repo_key = other.repo_key and aliases.other_key = other.identity_key
order by sign_offs desc, own.position asc, other.position asc
