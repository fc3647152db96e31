-- Adds what version 1 profiles tell of their people and repositories, and no reading has room for.
update _parsed.identities set months = adapted.months, commit_keys = adapted.commit_keys
from _parsed.adapted_profiles as adapted
where identities.capture_id = adapted.capture_id;

-- A file that is missing shows in the count of all commits, which each of the others has.
update _parsed.repositories set commits = greatest(commits, repo_commits)
from (
    select repo_key, max(repo_commits) as repo_commits
    from profiles
    where read_at = newest_at
    group by repo_key
) as counted
where repositories.repo_key = counted.repo_key and not has_details;
