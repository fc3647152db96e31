-- Removes the names that only erased rows used. A repository can be named after its owner.
delete from _parsed.repositories
where source = 'page' and repo not in (select repo from _parsed.repos);

update _kept.repo_ids set lower_repo = null
where lower_repo not in (
    select lower(unnest([repo, concat(repo, '-', repo_key[:6])]))
    from _parsed.repositories
    where
        source != 'git'
        or repo_key in (select repo_key from _parsed.identities where capture_id is not null)
);

delete from _parsed.spellings
where skill not in (
    select unnest(list_concat(languages, skills)) from _parsed.skills
    union all
    select unnest(list_concat(languages, skills)) from _parsed.repos
    union all
    select skill from _parsed.commit_skills
    union all
    select unnest(languages) from _parsed.commit_sizes
);
