-- Removes what the captures in `erased` leave behind, once their own rows are gone.
update _kept.contributor_ids set capture_id = null
where capture_id in (select capture_id from erased);

update _kept.decisions set
    capture_ids = list_filter(capture_ids, lambda id: id not in getvariable('erased')),
    other_capture_ids = list_filter(other_capture_ids, lambda id: id not in getvariable('erased'));

delete from _kept.decisions
where capture_ids = [] or (other_capture_ids = [] and kind != 'organization');

delete from _parsed.doubts
where other_capture_id in (select capture_id from erased);

-- A repository can be named after its owner.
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
