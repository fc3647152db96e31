"""Which commits show a term: by their skills, their paths or their subjects."""

from collections.abc import Sequence

from profilehouse.queries.terms import Term
from profilehouse.warehouse.connection import Connection

_TERMS = """
    create or replace temp table terms as
    select
        generate_subscripts($1::varchar[], 1) - 1 as term, unnest($1::varchar[]) as label,
        unnest($2::varchar[]) as skill
"""
_TEXTS = """
    select path_id, path as text from dim_path
    union all by name
    select commit_id, subject as text from fact_commit where subject is not null
"""
_TABLES = """
    create or replace temp table term_skills as
    select term, skill_id from terms inner join dim_skill on terms.skill = canonical_skill;

    -- A file is named by its path then, or by its present one.
    create or replace temp table term_changes as
    select term, own.commit_id, present_path_id
    from fact_change_outcome as own inner join naming on own.path_id = naming.path_id
    union
    select term, own.commit_id, present_path_id
    from fact_change_outcome as own inner join naming on present_path_id = naming.path_id;

    create or replace temp table term_commits as
    with signs as (
        select term, commit_id, weight, null::boolean as is_named
        from bridge_commit_skill inner join term_skills using (skill_id)
        union all
        select term, commit_id, case when role = 'docs' then 0.25 else 1 end, null
        from term_changes inner join dim_path on present_path_id = path_id
        union all
        select term, commit_id, 0.5, true from naming inner join fact_commit using (commit_id)
        where sha is null or commit_id in (
            select commit_id
            from fact_change_outcome inner join dim_path on present_path_id = dim_path.path_id
            where role in ('code', 'test')
        )
    )
    select
        term, label, commit_id, is_named,
        weight * (1 + is_named) / sqrt(greatest(files, 1)) as weight
    from (
        select term, commit_id, max(weight) as weight, count(is_named) as is_named
        from signs group by all
    )
    inner join fact_commit using (commit_id)
    inner join terms using (term)
"""


def find_commits(connection: Connection, terms: Sequence[Term]) -> None:
    """Fills the temporary tables term_skills, term_changes and term_commits.

    Their column `term` is a place in `terms`.
    """
    labels, skills = [term.label for term in terms], [term.skill for term in terms]
    connection.execute(_TERMS, [labels, skills])
    create = "create or replace temp table naming as"
    if len(terms) == 1:
        query = f"{create} select 0 as term, * from ({_TEXTS}) where regexp_matches(text, ?)"
        connection.execute(query, [terms[0].pattern])
    else:
        from profilehouse.queries.term_texts import naming

        connection.register("found", naming(connection.sql(_TEXTS).pl(), terms).to_arrow())
        connection.execute(f"{create} from found").unregister("found")
    connection.execute(_TABLES)
