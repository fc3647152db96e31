-- One row per person, moment and organization whose address they used then.
select * from domain_uses anti join private_domains using (organization)
