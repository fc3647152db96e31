-- One row per id that a dimension has handed out, by the hash of what it names.
create table _kept.dimension_ids (
    dimension varchar not null,
    key_hash varchar not null,
    id integer not null
);

-- The ids that an older warehouse shows today are the ones that last. A new one has neither table.
create table if not exists dim_skill (skill_id integer, kind varchar, skill varchar);
create table if not exists dim_organization (organization_id integer, organization varchar);

insert into _kept.dimension_ids
select 'dim_skill' as dimension, md5(kind || ' ' || skill) as key_hash, skill_id from dim_skill
union all
select 'dim_organization' as dimension, md5(organization) as key_hash, organization_id
from dim_organization;

drop table dim_skill;
drop table dim_organization;
