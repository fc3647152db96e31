-- One row per skill or language as written.
select *, row_number() over (order by skill)::integer as spelling_id
from _parsed.spellings
