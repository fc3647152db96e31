-- The id of a thing in a repository, such as a commit. It is the same in every run.
create or replace macro memory.main.id_in(repo_id, thing) as
(md5_number_lower(repo_id || ' ' || thing) >> 1)::bigint;
