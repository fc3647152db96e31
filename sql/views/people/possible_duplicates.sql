-- One row per pair of people who may be one, with the evidence and the most commits first. Settle a
-- pair with `profilehouse merge`.
--
-- evidence: What speaks for and against, in words.
-- other_name: The name of the person who may be the same.
-- commits: The commits of both, which is how much the answer matters.
-- Other columns: bridge_possible_duplicate
with named_repos as (
    select contributor_id, list(repo) as repos
    from (
        select contributor_id, repo from contributor_repos
        union all
        select contributor_id, repo from bridge_repo_mention
    )
    where
        contributor_id in (
            select unnest([contributor_id, other_contributor_id]) from bridge_possible_duplicate
        )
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
            when 'no_common_month'
                then 'No month is in common, and the totals do not differ by just the newer months.'
            when 'page_and_git' then 'A page and git give one name, but no month is in common.'
            when 'same_address' then 'They use one address, under names that are not alike.'
            when 'signs_off_as' then 'The commits of one are usually signed off by the other alone.'
            when 'sent_commits' then 'One has opened pull requests with only the other''s commits.'
            when 'same_name' then 'They have used the same full name.'
            when 'same_fork' then 'The commits of one were merged from the fork of the other.'
            when 'similar_name' then 'One name could be a form of the other.'
            when 'same_login' then 'They use the same handle as a name or a login.'
            when 'similar_handle' then 'The handle of one is like the name or handle of the other.'
            when 'same_given_name' then 'One goes by a given name that only these two have there.'
        end,
        ' Seen as ' || seen_as || '.',
        ' Repositories in common: ' || nullif(
            array_to_string(list_sort(list_intersect(own_repos.repos, other_repos.repos)), ', '), ''
        ) || '.',
        format(
            ' Commits: {} and {}.',
            least(own.commits, other.commits),
            greatest(own.commits, other.commits)
        )
    ) as evidence,
    other.name as other_name,
    own.commits::bigint + other.commits as commits,
    own.is_bot
from bridge_possible_duplicate as pairs
inner join dim_contributor as own on pairs.contributor_id = own.contributor_id
inner join dim_contributor as other on pairs.other_contributor_id = other.contributor_id
left join named_repos as own_repos on pairs.contributor_id = own_repos.contributor_id
left join named_repos as other_repos on pairs.other_contributor_id = other_repos.contributor_id
order by own.commits::bigint + other.commits desc, own.name asc, other.name asc
