-- One row per month, without bots. Cut pages lose their oldest months and old captures lack the
-- newest, so read commits beside known_people. The whole_history columns leave cut pages out.
--
-- people: People in the collection. It is the same in every month.
-- known_people: Those whose commits in the month are known, be they none.
-- unknown_people: Those whose captures could not have seen the month.
-- known_pct: known_people as a share of people.
-- active_people: Those known to have committed in the month, themselves or through an agent.
-- commits: The known people's commits. NULL if nobody's month is known.
-- median_commits: The median of the active people's commits.
-- whole_history_active_people: active_people among those who lack no old month.
-- whole_history_commits: commits of those who lack no old month. New ones can be unseen.
-- agent_commits: Commits that AI agents authored for these people. Not part of commits.
select
    month,
    count(*) as people,
    count(months.commits) as known_people,
    count(*) - count(months.commits) as unknown_people,
    round(100 * count(months.commits) / count(*), 1) as known_pct,
    count(*) filter (is_active) as active_people,
    sum(months.commits)::bigint as commits,
    median(nullif(months.commits, 0)) as median_commits,
    count(*) filter (has_all_months and is_active) as whole_history_active_people,
    sum(months.commits) filter (has_all_months)::bigint as whole_history_commits,
    sum(months.agent_commits)::bigint as agent_commits
from contributor_activity as months
inner join dim_contributor using (contributor_id)
where not months.is_bot
group by month
order by month
