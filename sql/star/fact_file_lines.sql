-- One row per file at the head, author of lines in it, and person credited for them.
--
-- Partition: repository
with authors as (
    select repo_key, sha, contributor_id
    from _kept.reading_commit_people
    inner join read_identities using (repo_key, identity_key)
    semi join changed_repos using (repo_id)
    where credit = 'author'
)

-- A merge writes the lines that none of its parents has, and is not in fact_commit.
select
    path_id,
    coalesce(fact_commit.contributor_id, authors.contributor_id) as contributor_id,
    coalesce(credited_id, authors.contributor_id) as credited_id,
    sum(lines)::integer as lines
from _parsed.head_lines
inner join read_repos using (repo_key)
semi join changed_repos using (repo_id)
inner join dim_path using (repo_id, path)
left join authors using (repo_key, sha)
left join fact_commit using (repo_id, sha)
group by all
