-- One row per organization that somebody belongs or belonged to.
select organization from current_organizations
union
select organization from commit_organizations
union
select organization from affiliation_periods where organization is not null
