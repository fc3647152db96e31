-- The id of a thing in a repository, such as a commit. It is the same in every run.
create or replace macro memory.main.id_in(repo_id, thing) as
(md5_number_lower(repo_id || ' ' || thing) >> 1)::bigint;

-- "a, b and c", where `last_joint` is ' and '.
create or replace macro memory.main.in_words(items, last_joint) as
nullif(concat_ws(last_joint, nullif(array_to_string(items[:-2], ', '), ''), items[-1]), '');
