-- One row per known organization.
select distinct organization from current_organizations
