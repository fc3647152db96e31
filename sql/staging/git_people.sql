-- One row per person and repository in that repository's latest reading.
select
    git_profiles.* exclude (repo),
    git_readings.repo,
    is_from_file,
    contributor_id,
    captured_at,
    recency,
    repo_id,
    contributor_id not in (select contributor_id from pages) as is_git_only
from _parsed.git_profiles
inner join bridge_contributor_capture using (capture_id)
inner join git_readings using (capture_id)
inner join _kept.repo_ids on lower(git_readings.repo) = lower_repo
