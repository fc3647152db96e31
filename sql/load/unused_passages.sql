-- Removes the prose that no capture holds any more.
delete from _kept.passages
where passage_id not in (
    select unnest(passage_ids) from _kept.captures
    union all
    select summary_id from _parsed.contributors where summary_id is not null
    union all
    select narrative_id from _parsed.commits_per_month where narrative_id is not null
);
