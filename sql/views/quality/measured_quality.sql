-- One row per person and repository with a reading, without bots. A measure is NULL unless it rests
-- on 10 commits. These describe kinds of work as much as care: they do not rank people.
--
-- commits: The commits that they authored.
-- credited_commits: Those, and the commits of agents that they directed. The measures count these.
-- code_commits: Those that change code.
-- with_tests_pct: The share of code_commits that also add to a test.
-- settled_commits: Those at least 21 days older than the repository's newest commit.
-- reverted_pct: The share of settled_commits that a later commit reverts.
-- settled_lines: The lines that settled_commits added.
-- reworked_pct: The share of settled_lines that anybody changed or deleted within 21 days.
-- surviving_pct: The share of settled_lines that are at the head. Older work has less.
-- median_lines: The median of the lines added plus deleted, over commits that wrote any.
-- ai_pct: The share of commits that declare an AI tool.
-- repo_with_tests_pct: with_tests_pct of all people in the repository.
-- repo_reverted_pct: reverted_pct of all people in the repository.
-- repo_reworked_pct: reworked_pct of all people in the repository.
-- repo_surviving_pct: surviving_pct of all people in the repository.
-- repo_median_lines: median_lines of all people in the repository.
-- repo_ai_pct: ai_pct of all people in the repository.
with measures as materialized (
    select
        repo_id,
        repo,
        contributor_id,
        any_value(name) as name,
        grouping(contributor_id) = 1 as is_repo,
        count(*) filter (not is_by_agent) as commits,
        count(*) as credited_commits,
        count(has_tests) as code_commits,
        count(is_reverted) as settled_commits,
        sum(traced_lines)::bigint as settled_lines,
        case when code_commits >= 10 then round(100 * avg(has_tests::int), 1) end as with_tests_pct,
        case when settled_commits >= 10 then round(100 * avg(is_reverted::int), 1) end
            as reverted_pct,
        case
            when count(nullif(traced_lines, 0)) >= 10
                then round(100 * sum(reworked_lines) / settled_lines, 1)
        end as reworked_pct,
        case
            when count(nullif(traced_lines, 0)) >= 10
                then round(100 * sum(surviving_lines) / settled_lines, 1)
        end as surviving_pct,
        case when count(changed_lines) >= 10 then median(changed_lines) end as median_lines,
        case when count(*) >= 10 then round(100 * avg(is_ai::int), 1) end as ai_pct
    from area_commits
    where area = ''
    group by grouping sets ((repo_id, repo, contributor_id), (repo_id, repo))
)

select
    own.contributor_id,
    own.name,
    own.* exclude (contributor_id, name, is_repo),
    whole.with_tests_pct as repo_with_tests_pct,
    whole.reverted_pct as repo_reverted_pct,
    whole.reworked_pct as repo_reworked_pct,
    whole.surviving_pct as repo_surviving_pct,
    whole.median_lines as repo_median_lines,
    whole.ai_pct as repo_ai_pct,
    false as is_bot
from measures as own
inner join measures as whole using (repo_id)
where own.contributor_id is not null and whole.is_repo
