-- One row per person read from git: their summary.
--
-- Partition: person
select contributor_id, string_agg(sentence, ' ' order by position) as git_summary
from fact_sentence
semi join changed_people using (contributor_id)
where month is null
group by contributor_id
