-- One row per forge account that has reviewed or merged in its repository.
with reviewers as (
    select repo_key, account_key as identity_key from _kept.forge_events where event = 'review'
    union
    select repo_key, merger_key as identity_key from _kept.forge_items
)

select node
from git_nodes
semi join reviewers using (repo_key, identity_key)
