-- One row per commit of a changed repository, kind and skill as written. file_ids tell files apart
-- within a repository.
with languages as (
    select commit_id, unnest(languages) as language
    from _parsed.commit_sizes
    inner join read_commits using (repo_key, sha)
),

files as (
    select commit_id, language, list((hash(path) >> 1)::bigint) as file_ids
    from _parsed.change_roles
    inner join read_commits using (repo_key, sha)
    where shows_language
    group by commit_id, language
)

select commit_id, 'skill' as kind, skill, category, weight, file_numbers::bigint[] as file_ids
from _parsed.commit_skills
inner join read_commits using (repo_key, sha)
union all
select
    commit_id, 'language' as kind, language as skill, 'language' as category, 1 as weight, file_ids
from languages
left join files using (commit_id, language)
