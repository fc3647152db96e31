-- One row per person of whom the user says when they left. The last decision counts. In a roster, a
-- row without a termination date, which is kept as the year 9999, outweighs an older job's.
select
    contributor_id,
    arg_max(left_on, (decision_id, left_on)) as left_on,
    max(decided_at)::date as said_on
from supplied_facts
where left_on is not null
group by contributor_id
