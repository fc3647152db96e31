-- The staged files as source_files will list them.
create or replace temp view listed_files as
select * from staged_files;
