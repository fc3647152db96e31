-- One row per pair of people of one name who may be one, with the evidence. Only the first five
-- candidates of each are looked for. Settle a pair with `profilehouse merge`.
--
-- other_contributor_id: The person who may be the same.
-- reason: fits_two_people or no_common_month.
-- evidence: What speaks for and against, in words.
with doubts as (
    select doubts.capture_id, doubts.other_capture_id, reason from _parsed.doubts as doubts
    union
    select doubts.other_capture_id, doubts.capture_id, reason from _parsed.doubts as doubts
),

pairs as (
    select
        own.contributor_id,
        other.contributor_id as other_contributor_id,
        min(reason) as reason
    from doubts
    inner join bridge_contributor_capture as own using (capture_id)
    inner join bridge_contributor_capture as other on doubts.other_capture_id = other.capture_id
    where own.contributor_id < other.contributor_id
    group by all
),

named_repos as (
    select contributor_id, list(repo) as repos
    from (
        select contributor_id, repo from contributor_repos
        union all
        select contributor_id, repo from bridge_repo_mention
    )
    where contributor_id in (select unnest([contributor_id, other_contributor_id]) from pairs)
    group by contributor_id
)

select
    pairs.contributor_id,
    own.name,
    other_contributor_id,
    reason,
    concat(
        case reason
            when 'fits_two_people' then 'They fit each other, but one also fits somebody else.'
            else 'No month is in common, and the totals do not differ by just the newer months.'
        end,
        ' Repositories in common: ' || nullif(
            array_to_string(list_sort(list_intersect(own_repos.repos, other_repos.repos)), ', '), ''
        ) || '.',
        format(
            ' Commits: {} and {}.',
            least(own.commits, other.commits),
            greatest(own.commits, other.commits)
        )
    ) as evidence
from pairs
inner join dim_contributor as own on pairs.contributor_id = own.contributor_id
inner join dim_contributor as other on pairs.other_contributor_id = other.contributor_id
left join named_repos as own_repos on pairs.contributor_id = own_repos.contributor_id
left join named_repos as other_repos on pairs.other_contributor_id = other_repos.contributor_id
