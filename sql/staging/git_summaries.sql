-- One row per person read from git: their work in a sentence.
select
    contributor_id,
    format('{:,} commits in ', count(*) filter (role = 'author'))
    || string_agg(distinct repo, ', ' order by repo) || '.' as git_summary
from fact_git_commit
inner join dim_repo using (repo_id)
group by contributor_id
