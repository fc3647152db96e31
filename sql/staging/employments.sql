-- One row per person and period with one employer: their timeline. Periods do not overlap, and an
-- open end is infinite. A commit's, a month's and today's employer are all looked up here.
-- The organization is NULL while the user says that they had none.
with starts as (
    select distinct contributor_id, unnest([first_day, last_day + 1]) as start
    from employer_claims
),

pieces as (
    select
        *,
        lead(start) over person - 1 as finish,
        row_number() over person as place
    from starts
    window person as (partition by contributor_id order by start)
),

settled as (
    select
        pieces.*,
        arg_min_null(organization, preference) as organization,
        arg_min(source, preference) as source
    from pieces
    inner join employer_claims as claims
        on pieces.contributor_id = claims.contributor_id and start between first_day and last_day
    where finish is not null
    group by all
),

runs as (
    select
        *,
        place - row_number() over (partition by contributor_id, organization, source order by start)
            as run
    from settled
)

select contributor_id, organization, source, min(start) as first_day, max(finish) as last_day
from runs
group by contributor_id, organization, source, run
