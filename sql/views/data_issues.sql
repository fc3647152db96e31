-- One row per problem found in a file that loaded. Cut and rejected files are in source_files.
select
    path,
    -- The kept text has no blank lines: count them back in.
    (length(array_to_string(string_split(layout, '1')[:issues.line], '')) + issues.line)::integer
        as line,
    code,
    message
from _kept.files
inner join _parsed.issues as issues using (capture_id)
union all
select path, null as line, 'how_saved' as code, note as message
from _kept.files
where note is not null
