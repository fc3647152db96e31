-- One row per repository, group of commits and measure, with its 95% interval. A group is a folder,
-- or the commits with or without a declared AI tool, in the months in which some declare one.
--
-- area: The folder, with all below it. The top is ''.
-- ai_use: declared or undeclared. NULL for a folder's commits of both kinds.
-- measure: with_tests_pct, reverted_pct, reworked_pct, surviving_pct, median_lines or ai_pct, as in
--     measured_quality; or fixes_pct, the share of commits that are fixes.
-- commits: The commits that the measure rests on.
-- denominator: What it is a share of: those commits, or the lines that they added.
-- value: The measure. NULL below 10 commits.
-- low: The lower end of its 95% interval.
-- high: The upper end.
-- expected: The share if each commit had been like the repository's changes to code in its month.
--     NULL for median_lines.
with ai_months as (
    select distinct repo_id, month from fact_commit where ai_tool is not null
),

-- Habits change over the years, and a folder of code has more fixes than a mix with documentation.
dated as (
    select
        *,
        area = '' and has_tests is not null as is_code,
        avg(has_tests::int) filter (is_code) over months as usual_tests,
        avg(is_reverted::int) filter (is_code) over months as usual_reverts,
        avg((kind = 'fix')::int) filter (is_code) over months as usual_fixes,
        avg(is_ai::int) filter (is_code) over months as usual_ai,
        nullif(sum(traced_lines) filter (is_code) over months, 0) as code_lines,
        sum(reworked_lines) filter (is_code) over months / code_lines as usual_rework,
        sum(surviving_lines) filter (is_code) over months / code_lines as usual_survival
    from area_commits
    window months as (partition by repo_id, repo, date_trunc('month', day))
),

grouped as (
    select
        dated.*,
        unnest(case
            when area != '' or ai_months.month is null then [null]
            when is_ai then [null, 'declared']
            else [null, 'undeclared']
        end) as ai_use
    from dated
    left join ai_months
        on dated.repo_id = ai_months.repo_id and date_trunc('month', day) = ai_months.month
),

totals as (
    select
        repo_id,
        repo,
        area,
        ai_use,
        count(has_tests) as coding,
        count(is_reverted) as settled,
        count(nullif(traced_lines, 0)) as writing,
        sum(traced_lines)::bigint as lines,
        -- Lines come and go by the commit, so they weigh as fewer draws: Kish's effective size.
        pow(lines, 2) / nullif(sum(traced_lines::hugeint * traced_lines), 0) as draws,
        list_sort(list(changed_lines) filter (changed_lines is not null)) as sizes,
        [
            { 'measure': 'with_tests_pct', 'commits': coding, 'part': sum(has_tests::int) },
            { 'measure': 'reverted_pct', 'commits': settled, 'part': sum(is_reverted::int) },
            { 'measure': 'fixes_pct', 'commits': count(kind), 'part': sum((kind = 'fix')::int) },
            { 'measure': 'ai_pct', 'commits': count(*), 'part': sum(is_ai::int) },
            { 'measure': 'reworked_pct', 'commits': writing, 'part': sum(reworked_lines) },
            { 'measure': 'surviving_pct', 'commits': writing, 'part': sum(surviving_lines) },
            { 'measure': 'median_lines', 'commits': count(changed_lines), 'part': null }
        ] as measures,
        [
            avg(usual_tests) filter (has_tests is not null),
            avg(usual_reverts) filter (is_reverted is not null),
            avg(usual_fixes),
            avg(usual_ai),
            sum(usual_rework * traced_lines) / nullif(sum(traced_lines) filter (code_lines > 0), 0),
            sum(usual_survival * traced_lines)
            / nullif(sum(traced_lines) filter (code_lines > 0), 0)
        ] as usual_shares
    from grouped
    group by repo_id, repo, area, ai_use
),

medians as (
    select
        * exclude (sizes, measures, usual_shares),
        unnest(usual_shares) as usual_share,
        list_median(sizes) as middle,
        sizes[greatest(floor(len(sizes) / 2 - 0.98 * sqrt(len(sizes)) + 0.5), 1)::int] as below,
        sizes[-greatest(floor(len(sizes) / 2 - 0.98 * sqrt(len(sizes)) + 0.5), 1)::int] as above,
        unnest(measures, recursive := true)  -- noqa: AL03
    from totals
),

-- Wilson's interval.
shares as (
    select
        *,
        measure in ('reworked_pct', 'surviving_pct') as is_of_lines,
        case when is_of_lines then lines else commits end as denominator,
        case when is_of_lines then draws else commits end as n,
        part / nullif(denominator, 0) as p,
        (n * p + 1.9208) / (n + 3.8416) as center,
        1.96 * sqrt(n * p * (1 - p) + 0.9604) / (n + 3.8416) as margin
    from medians
)

select
    repo_id,
    repo,
    area,
    ai_use,
    measure,
    commits,
    denominator,
    case when commits >= 10 then coalesce(round(100 * p, 1), middle) end as value,
    case when commits >= 10 then coalesce(round(100 * abs(center - margin), 1), below) end as low,
    case when commits >= 10 then coalesce(round(100 * (center + margin), 1), above) end as high,
    case when commits >= 10 then round(100 * usual_share, 1) end as expected
from shares
