-- One row per changed person and month of commits: what else they did, beside the pieces of work
-- that are named. With no piece to name, this is all of the narrative.
with named as (
    select contributor_id, month, unnest(commit_ids) as commit_id from month_pieces
),

kinds as (
    select
        contributor_id,
        month,
        subject,
        count(*) as commits,
        list(commit_id) as commit_ids,
        bool_and(is_by_agent) as is_by_agent
    from work_commits
    anti join named using (contributor_id, commit_id)
    where month is not null
    group by all
),

told as (
    select distinct contributor_id, month, kind from month_pieces
),

subjects as (
    select
        kinds.contributor_id,
        kinds.month,
        commits,
        commit_ids,
        is_by_agent,
        case
            when commits = 1 and subject in ('new features', 'bug fixes')
                then
                    case when kind is null then 'a ' else 'another ' end
                    || regexp_replace(subject, '(x)es$|s$', '\1')
            when kind is null then subject
            else 'other ' || replace(subject, 'new ', '')
        end as subject
    from kinds
    left join told
        on
            kinds.contributor_id = told.contributor_id
            and kinds.month = told.month
            and kind
            = case subject when 'new features' then 'work' when 'bug fixes' then 'fixes' end
    qualify
        row_number() over (
            partition by kinds.contributor_id, kinds.month
            order by kinds.subject is null, commits desc, kinds.subject asc
        ) <= 3
),

own as (
    select
        contributor_id,
        month,
        list(subject order by commits desc, subject asc) filter (subject is not null) as subjects,
        flatten(list(commit_ids) filter (subject is not null)) as on_subjects,
        flatten(list(commit_ids)) as commit_ids,
        case when bool_and(is_by_agent) then ' (through an AI agent)' end as agent
    from subjects
    group by contributor_id, month
),

duties as (
    select
        contributor_id,
        date_trunc('month', day)::date as month,
        concat_ws(
            ' and ',
            case when bool_or(duty = 'reviews') then 'reviewed' end,
            case when bool_or(duty = 'merges') then 'merged' end
        ) as verbs,
        count(distinct sha) filter (duty = 'releases') as releases,
        list(commit_id) filter (commit_id is not null) as duty_ids,
        list(distinct repo_id) as duty_repo_ids
    from fact_duty
    semi join changed_people using (contributor_id)
    semi join work_places using (contributor_id, repo_id)
    group by contributor_id, date_trunc('month', day)
),

months as (
    select
        contributor_id,
        month,
        list(distinct repo_id) as repo_ids,
        case when count(area) = count(*) and min(area) = max(area) then '`' || min(area) || '`' end
            as area
    from work_commits
    where month is not null
    group by contributor_id, month
),

repos as (
    select contributor_id, month, count(*) as repos, min(repo) as repo, min(area) as area
    from (
        select
            contributor_id,
            month,
            area,
            unnest(list_distinct(repo_ids || coalesce(duty_repo_ids, []))) as repo_id
        from months
        left join duties using (contributor_id, month)
    )
    inner join dim_repo using (repo_id)
    group by contributor_id, month
),

told_months as (
    select distinct contributor_id, month, true as has_pieces from told
),

worded as (
    select
        contributor_id,
        month,
        case when repos = 1 then repo else repos || ' repositories' end as place,
        has_pieces is not null as is_told,
        case
            when subjects is not null
                then
                    'worked on '
                    || in_words(subjects, ' and ')
                    || case when is_told then '' else concat(' in ' || area) end
            when is_told then null
            when len(commit_ids) = 1 then concat('made a change', ' to ' || area)
            else concat('made ', len(commit_ids), ' changes', ' to ' || area)
        end || coalesce(agent, '') as worked,
        list_filter([
            worked,
            nullif(verbs, '') || ' the work of others',
            case releases
                when 0 then null
                when 1 then 'made a release'
                else 'made ' || releases || ' releases'
            end
        ], lambda deed: deed is not null) as deeds,
        coalesce(on_subjects, case when not is_told then commit_ids end, [])
        || coalesce(duty_ids, []) as commit_ids
    from repos
    left join own using (contributor_id, month)
    left join told_months using (contributor_id, month)
    left join duties using (contributor_id, month)
)

select
    contributor_id,
    month,
    concat(
        case
            when not is_told then 'In ' || place || ' they '
            when place like '% repositories' then 'Across ' || place || ' they also '
            else 'They also '
        end,
        in_words(deeds, ', and '),
        '.'
    ) as sentence,
    commit_ids
from worded
where len(deeds) > 0
