-- One row per contributor who may be automation but counts as a person, the most commits first.
-- Settle each with `profilehouse mark PERSON bot`, or `human`.
--
-- evidence: What speaks for it, in words.
-- Other columns: dim_contributor
select
    contributor_id,
    name,
    commits,
    array_to_string(
        list_transform(signs, lambda sign: case sign
            when 'name' then 'The name hints at a program.'
            when 'address' then 'The address is a job''s, a team''s or a bot''s.'
            when 'repeats' then 'Nearly every subject has one of a few forms.'
            when 'clockwork' then 'It commits at one time of day.'
            when 'says_so' then 'Its messages say that they are automatic.'
            when 'exported' then 'Its commits are exported from another repository.'
        end),
        ' '
    ) as evidence,
    is_bot
from fact_possible_bot
inner join dim_contributor using (contributor_id)
order by commits desc, name asc
