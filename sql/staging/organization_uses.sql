-- One row per person, day and organization whose address they used, under its one name.
select contributor_id, day, names.organization, sum(commits) as commits
from domain_uses
inner join organization_names as names on domain_uses.organization = written
where is_declared or written not in (select organization from private_domains)
group by contributor_id, day, names.organization
