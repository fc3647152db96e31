-- One row per person, month and repository. It adds up to fact_contributor_month.
-- A page gives no commits by repository, so repo_id is NULL unless only one card can hold them.
with sole_cards as (
    select months.contributor_id, months.month, min(cards.repo_id) as repo_id
    from page_months as months
    inner join page_cards as cards
        on
            months.contributor_id = cards.contributor_id
            and coalesce(months.month between cards.first_month and cards.last_month, true)
    where months.contributor_id in (select contributor_id from page_totals where has_all_repos)
    group by months.contributor_id, months.month
    having count(*) = 1
)

select contributor_id, month, repo_id, commits
from page_months
left join sole_cards using (contributor_id, month)
union all
select contributor_id, month, repo_id, sum(commits) as commits
from fact_work
semi join git_months using (contributor_id, month)
where is_counted and commits + agent_commits > 0
group by contributor_id, month, repo_id
