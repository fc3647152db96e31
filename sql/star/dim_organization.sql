-- One row per organization that somebody belongs or belonged to.
select organization from employments
union
select organization from supplied_affiliations where organization is not null
