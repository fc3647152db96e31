-- One row per changed person: the sentence on their role, which opens their summary.
with places as (
    select *, bool_or(is_partly_read) over (partition by contributor_id) as is_any_partly_read
    from work_places
    semi join changed_people using (contributor_id)
),

others as (
    select
        contributor_id,
        case
            when count(*) <= 2 then string_agg(repo, ' and ' order by place)
            else format('{} and {:,} other repositories', arg_min(repo, place), count(*) - 1)
        end as others
    from places
    where place > 1
    group by contributor_id
),

told as (
    select
        *,
        last_year is not null as is_of_last_year,
        case when is_of_last_year then last_year.merged else merged_changes end as merged,
        case when is_of_last_year then last_year.reviewed else reviews end as reviewed,
        case when is_of_last_year then last_year.released else releases end as released,
        case
            when is_bot then []
            else list_filter([
                case
                    when is_of_last_year
                        then format(
                            'wrote {}{:.0f}% of the commits',
                            case when last_year.has_agents then 'or directed ' else '' end,
                            recent_pct
                        )
                end,
                case
                    when least(merged, reviewed) >= 5
                        then format('reviewed {:,} and merged {:,}', reviewed, merged)
                    when merged >= 5 then format('merged {:,}', merged)
                    when reviewed >= 5 and commits + coauthored > 0
                        then format('reviewed {:,}', reviewed)
                end || ' changes by others',
                case
                    when released < 2 then null
                    when not is_of_last_year then format('made {:,} releases', released)
                    when last_year.all_released = 2 then 'made both releases'
                    when released = last_year.all_released
                        then format('made all {:,} releases', released)
                    else format('made {:,} of the {:,} releases', released, last_year.all_released)
                end
            ], lambda deed: deed is not null)
        end as deeds,
        case when greatest(coauthored, reviews) = 1 then 'a change' else 'changes' end as changes
    from places
    where place = 1
),

parts as (
    select contributor_id, repo_id, commit_id, day from fact_duty
    union all
    select credited_id, repo_id, commit_id, day from fact_commit
    union all
    select parts.contributor_id, repo_id, commit_id, day
    from bridge_commit_person as parts
    semi join changed_people using (contributor_id)
    inner join fact_commit using (commit_id)
    where role in ('author', 'coauthor', 'reviewer')
),

-- Where the sentence speaks of the last year, so do its commits.
evidence as (
    select parts.contributor_id, list(distinct commit_id) as commit_ids
    from parts
    inner join told using (contributor_id)
    where
        commit_id is not null
        and (parts.repo_id != told.repo_id or not is_of_last_year or day >= recent_since)
    group by parts.contributor_id
)

select
    contributor_id,
    repo_id,
    is_bot,
    is_current,
    is_any_partly_read as is_partly_read,
    concat(
        case
            when is_bot then 'An automated account that has worked on'
            when standing = 'maintainer' then 'Maintains'
            when commits = 0 and reviews >= coauthored and is_current then 'Reviews changes to'
            when standing = 'reviewer' then 'Contributes to and reviews'
            when is_current then 'Contributes to'
            when commits > 0 then 'Contributed to'
            when reviews > coauthored then 'Reviewed ' || changes || ' to'
            when coauthored > 0 then 'Co-authored ' || changes || ' to'
            else 'Took part in'
        end,
        ' ' || repo,
        case
            when is_current then null
            when first_month = last_month then strftime(last_month, ' in %B %Y')
            when is_partly_read then strftime(last_month, ', most recently in %B %Y')
            else strftime(first_month, ' from %B %Y') || strftime(last_month, ' to %B %Y')
        end,
        case
            when len(deeds) = 0 then null
            when is_of_last_year then ', where in the last year they '
            when is_current then ', where they have '
            when first_month = last_month or is_partly_read then ', and '
            else ', and in that time '
        end || in_words(deeds, ' and '),
        case
            when is_bot then ', as well as on '
            when len(deeds) = 0 then ', and has also worked on '
            else '. They have also worked on '
        end || others,
        '.'
    ) as sentence,
    coalesce(commit_ids, []) as commit_ids
from told
left join others using (contributor_id)
left join evidence using (contributor_id)
