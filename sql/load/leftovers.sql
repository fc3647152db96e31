-- Removes the names that only erased rows used. A repository can be named after its owner.
update _kept.repo_ids set lower_repo = null
where lower_repo not in (
    select lower(repo) from _parsed.repos
    union all
    select lower(repo) from _parsed.git_profiles
);

delete from _parsed.spellings
where skill not in (
    select unnest(list_concat(languages, skills)) from _parsed.skills
    union all
    select unnest(list_concat(languages, skills)) from _parsed.repos
    union all
    select unnest(list_concat(languages, skills)) from _parsed.git_commits
    union all
    select skill from _parsed.commit_skills
    union all
    select unnest(languages) from _parsed.commit_sizes
);
