-- One row per line of the network section of each page in `checked`.
create or replace temp table network_lines as
with networks as (
    select capture_id, regexp_extract(skeleton, '(?s)\nYour Network.*?(\nWork History|$)') as lines
    from _kept.captures
    semi join checked using (capture_id)
    semi join _parsed.contributors using (capture_id)
)

select capture_id, unnest(string_split(lines, chr(10))) as line
from networks
