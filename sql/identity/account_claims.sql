-- One row per forge account and identity of git whose commits are in its requests, or its own.
with in_git as (
    select identity_key, arg_min(node, position) as node, min(position) as position
    from git_nodes
    where source = 'git' and is_current
    group by identity_key
)

select own.node, in_git.node as git_node, is_confirmed, requests
from _parsed.account_authors as authors
inner join git_nodes as own on authors.repo_key = own.repo_key and account_key = own.identity_key
inner join in_git on authors.identity_key = in_git.identity_key
order by requests desc, own.position asc, in_git.position asc
