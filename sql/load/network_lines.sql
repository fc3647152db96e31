-- One row per line of the network section of each page in `checked`.
create or replace temp table network_lines as
select
    capture_id,
    unnest(string_split(regexp_extract(skeleton, '(?s)\nYour Network.*?(\nWork History|$)'), chr(10)))
        as line
from _kept.captures
semi join checked using (capture_id)
semi join _parsed.contributors using (capture_id)
