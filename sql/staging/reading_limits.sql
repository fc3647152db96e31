-- One row per repository with a reading: where it is cut, and how many files lack their lines.
--
-- Partition: reading
with readings as (
    select repo_id, repo_key, is_shallow, since, until, version > 1 as has_tags
    from _kept.reading_repository
    inner join read_repos using (repo_key)
    semi join changed_readings using (repo_id)
    where has_details
),

shallow as (
    select repo_key, sha, day
    from _kept.reading_commits
    inner join readings using (repo_key)
    where is_shallow
),

with_parents as (
    select children.repo_key, children.sha
    from _kept.reading_parents as children
    inner join shallow on children.repo_key = shallow.repo_key and parent_sha = shallow.sha
),

-- A shallow clone is cut on each of its branches, so the newest cut decides.
cuts as (
    select repo_key, max(day) as cut_day
    from shallow
    anti join with_parents using (repo_key, sha)
    group by repo_key
),

lacking as (
    select distinct repo_key, path, true as is_lacking
    from _kept.reading_file_changes
    semi join readings using (repo_key)
    where hunks is null
),

held as (
    select repo_key, count(is_lacking) / count(*) as lacking_share
    from _parsed.file_roles
    semi join readings using (repo_key)
    left join lacking using (repo_key, path)
    where role in ('code', 'test', 'docs', 'config')
    group by repo_key
)

select repo_id, is_shallow, since, until, has_tags, cut_day, lacking_share
from readings
left join cuts using (repo_key)
left join held using (repo_key)
