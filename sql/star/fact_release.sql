-- One row per tag that is a release. A person who prepared it comes before a bot that tagged it.
--
-- Partition: repository
with humans as (
    select repo_key, identity_key, contributor_id
    from read_identities
    inner join people using (contributor_id)
    where not is_bot
)

select
    tags.* exclude (repo_key, tagger_key, preparer_key),
    read_repos.repo_id,
    coalesce(tagger.contributor_id, preparer.contributor_id) as contributor_id
from _parsed.release_tags as tags
inner join read_repos using (repo_key)
semi join changed_repos using (repo_id)
left join humans as tagger on tags.repo_key = tagger.repo_key and tagger_key = tagger.identity_key
left join humans as preparer
    on tags.repo_key = preparer.repo_key and preparer_key = preparer.identity_key
