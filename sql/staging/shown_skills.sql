-- One row per commit of a changed repository, kind and skill as written. file_ids tell files apart
-- within a repository.
with languages as (
    select commit_id, language as skill, list((hash(path) >> 1)::bigint) as file_ids
    from _parsed.change_roles
    inner join read_commits using (repo_key, sha)
    where shows_language
    group by commit_id, language
),

from_profiles as (
    select commit_id, languages, skills
    from profile_commits
    semi join changed_repos using (repo_id)
    where role = 'author'
)

select commit_id, 'skill' as kind, skill, category, weight, file_numbers::bigint[] as file_ids
from _parsed.commit_skills
inner join read_commits using (repo_key, sha)
union all
select commit_id, 'language' as kind, skill, 'language' as category, 1 as weight, file_ids
from languages
union all
select
    commit_id,
    'language' as kind,
    unnest(languages) as skill,
    'language' as category,
    1 as weight,
    null as file_ids
from from_profiles
union all
select
    commit_id,
    'skill' as kind,
    unnest(skills) as skill,
    null as category,
    1 as weight,
    null as file_ids
from from_profiles
