-- One row per commit that is a copy of one in another repository, where it counts instead.
-- A copy has the author, time and subject of its original, and changes a file of the same name.
-- One script can do that in strangers too, so the two repositories must share a history: they have
-- a commit with the same id, or one begins with copies of the other's commits, or they share a
-- stretch: copies by three authors or more that are a tenth of the commits from the first to the
-- last of them. The original is in the largest.
with commits as not materialized (
    select repo_id, repo_key, sha, position, commit_key, authored_at, message
    from _kept.reading_commits
    inner join read_repos using (repo_key)
    where not is_merge
),

file_counts as (
    select repo_key, count(*) as changes from _kept.reading_file_changes group by repo_key
),

repos as (
    select
        repo_id,
        count(*) as size,
        min_by(sha, position, 2) as beginning,
        row_number() over (order by size desc, max(changes) desc, lower_repo asc) as place
    from commits
    inner join _kept.repo_ids using (repo_id)
    left join file_counts using (repo_key)
    group by repo_id, lower_repo
),

repeats as (
    select commit_key from commits group by commit_key having count(*) > 1
),

-- A published folder's commits, and a cleaned copy's, have fewer files and so another key.
moments as (
    select authored_at
    from commits
    group by authored_at
    having min(repo_id) != max(repo_id) and min(sha) != max(sha)
),

simultaneous as (
    select * from commits semi join moments using (authored_at)
),

authors as (
    select repo_key, sha, address_key, name
    from _kept.reading_commit_people
    inner join _kept.reading_identities using (repo_key, identity_key)
    where credit = 'author'
),

keys as (
    select repo_id, repo_key, sha, position, commit_key as key, true as has_same_names
    from commits
    semi join repeats using (commit_key)
    union all
    select
        repo_id,
        repo_key,
        sha,
        position,
        -- Whoever publishes a history may change its addresses, and label or number its subjects.
        concat(
            authored_at,
            regexp_extract(message, '^(?:[\[(].*?[\])] )?(.*?)(?: \(\S*[#!]\d+\))?(?:\n|$)', 1)
        ) as key,
        false as has_same_names
    from simultaneous
),

repeated as (
    select keys.*, address_key, name, size, place, list_contains(beginning, sha) as is_beginning
    from keys
    inner join repos using (repo_id)
    left join authors using (repo_key, sha)
    qualify count(*) over (partition by key) > 1
),

contents as (
    select repo_key, sha, list(hash(parse_filename(path), coalesce(new_blob, old_blob))) as files
    from _kept.reading_file_changes
    semi join simultaneous using (repo_key, sha)
    semi join repeated using (repo_key, sha)
    group by repo_key, sha
),

described as (
    select * from repeated left join contents using (repo_key, sha)
),

matches as (
    select
        own.repo_id,
        own.sha,
        own.position,
        own.size,
        own.address_key,
        other.repo_id as other_repo_id,
        other.sha as other_sha,
        other.place,
        coalesce(list_has_any(own.files, other.files), true) as shares_contents,
        own.is_beginning and shares_contents as begins_own,
        other.is_beginning and shares_contents as begins_other
    from described as own
    inner join described as other using (key)
    where
        other.place < own.place
        and (
            own.has_same_names
            or (shares_contents and (own.address_key = other.address_key or own.name = other.name))
        )
),

relatives as (
    select repo_id, other_repo_id
    from matches
    group by repo_id, other_repo_id, size
    having
        bool_or(sha = other_sha)
        or count(distinct sha) filter (begins_own) >= least(size, 2)
        or count(distinct other_sha) filter (begins_other) >= 2
        or (
            count(distinct address_key) >= 3
            and 10 * count(distinct sha) > max(position) - min(position)
        )
)

select
    repo_id,
    sha,
    arg_min(other_repo_id, place) as original_repo_id,
    arg_min(other_sha, (place, other_sha != sha, other_sha)) as original_sha
from matches
semi join relatives using (repo_id, other_repo_id)
group by repo_id, sha
