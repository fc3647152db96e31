-- Adds the pages and the repositories on their cards that the shared tables lack.
insert into _parsed.identities by name
select 'page' as source, capture_id, true as is_current, name, name_key, is_bot
from _parsed.contributors
anti join _parsed.identities using (capture_id);

insert into _parsed.repositories by name
select distinct 'page' as source, repo
from staged_repos
semi join _parsed.repos using (repo)
except
select source, repo from _parsed.repositories;
