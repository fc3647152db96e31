-- One row per repository that was removed. A reading from before that time is not loaded again.
-- A reading that was made elsewhere can have another key, so a hash of the name is kept too.
create table _kept.removed_repos (
    repo_key varchar not null,
    name_hash varchar not null,
    removed_at timestamp not null
);
