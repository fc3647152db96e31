-- One row per problem found in a file that loaded, or kind of problem in a repository's commits.
-- Cut and rejected files are in source_files.
--
-- path: The file, a member or row of an archive or crawl, or a repository's name.
-- line: The line of the file, from 1. NULL if no one line is at fault.
-- code: The kind of problem.
-- message: What is wrong, and what was done about it.
select
    path,
    -- The kept text has no blank lines: count them back in.
    (length(array_to_string(string_split(layout, '1')[:issues.line], '')) + issues.line)::integer
        as line,
    code,
    message
from _kept.files
inner join _parsed.issues as issues using (capture_id)
union all
select path, null as line, 'how_saved' as code, note as message
from _kept.files
where note is not null
union all
select
    repo as path,
    null as line,
    code,
    format('Commits with this fault: {}. One is {}.', count(*), min(sha)) as message
from (select repo_key, sha, unnest(faults) as code from _kept.reading_commits)
inner join _kept.reading_repository using (repo_key)
group by repo, code
union all
select
    path,
    null as line,
    'captures_disagree' as code,
    format(
        'The months of this person''s captures add up to {}, but the total is {}. '
        || 'They may be of two people: see the view captures.',
        shown_commits,
        dim_contributor.commits
    ) as message
from (
    select contributor_id, sum(commits)::bigint as shown_commits
    from fact_contributor_month
    group by contributor_id
    having min(capture_id) != max(capture_id)
)
inner join dim_contributor using (contributor_id)
inner join bridge_contributor_capture using (contributor_id, source)
inner join _kept.files using (capture_id)
where recency = 1 and shown_commits > dim_contributor.commits
