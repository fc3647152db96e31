-- One row per person read from git and month: its work in a sentence.
select contributor_id, month, format('{:,} commits.', commits) as git_narrative from git_months
