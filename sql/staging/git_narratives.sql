-- One row per person read from git and month of commits: its narrative.
--
-- Partition: person
select contributor_id, month, string_agg(sentence, ' ' order by position) as git_narrative
from fact_sentence
semi join changed_people using (contributor_id)
where month is not null
group by contributor_id, month
