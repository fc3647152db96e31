"""How well each person fits a change: a query over `places`, its paths and folders with weights."""

_WRITING = 0.4  # Beside reviewing, which counts 1.
# A merge stands in for a review where the repository records few, or the place has had none.
_MERGING = 0.6
_LATELY = 0.4  # Beside the plain count of the last 12 months.
_SLOWING = 0.3  # A person fades once their share of the last weeks is under this much of the usual.
_DOUBT = 0.2  # Added to a total, so that one old visit to a quiet file is not all of its work.

FITS = f"""
    with placed as (
        select path_id, place, weight from dim_path inner join places on path = place
        union all
        select path_id, place, weight from bridge_path_area inner join places on area = place
    ),
    commits as (
        select
            commit_id, credited_id, count(*) over (partition by credited_id, day) as series,
            -- A patch is reviewed shortly before it lands, which can be weeks after its date.
            abs(recent_since + 364 - least(greatest(day, committed_at::date), day + 90)) as age
        from fact_commit inner join fact_repo_reading using (repo_id) where repo_id = $repo_id
    ),
    acts as materialized (
        select
            place, weight, commit_id, contributor_id,
            case when role in ('reviewer', 'merger') then role else 'writer' end as part,
            sum(share) as share
        from fact_evidence inner join placed using (path_id)
        where repo_id = $repo_id
        group by all
    ),
    counted as (
        select
            place, weight, part, contributor_id,
            count(*) filter (age < 365) as recent,
            sum(sqrt(share) / series * 60 / (60 + age)) as lately,
            sum(pow(0.5, age / 30)) as last_weeks
        from (
            from acts inner join commits using (commit_id)
            union all by name
            select * replace (null as place, 1 as weight)
            from acts inner join commits using (commit_id)
            where place = '' and part != 'writer' and credited_id = $author_id
        )
        group by all
    ),
    habits as (
        select 5 * sum(recent) filter (part = 'reviewer') > sum(recent) filter (part = 'merger')
            as has_reviews
        from counted where place = ''
    ),
    shares as (
        select
            part, contributor_id,
            weight * case
                when part = 'reviewer' then 1 when part = 'writer' then {_WRITING}
                when has_reviews and bool_or(part = 'reviewer') over (partition by place) then 0
                else {_MERGING}
            end * (
                recent / greatest(1, sum(recent) over own)
                + {_LATELY} * lately / (sum(lately) over own + {_DOUBT})
            ) as share
        from counted, habits
        window own as (partition by place, part)
    ),
    presence as (
        select
            part, contributor_id,
            least(1, last_weeks / sum(last_weeks) over own
                / ({_SLOWING} * recent / sum(recent) over own)) as presence
        from counted where place = '' and recent > 0 window own as (partition by part)
    )
    select contributor_id, round(sum(share * presence), 9) as fit
    from shares inner join presence using (part, contributor_id) group by all
"""
