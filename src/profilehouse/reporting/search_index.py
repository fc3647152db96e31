"""What the people search reads. It is a script, because a page on disk may not fetch."""

import json

from profilehouse.queries.search import plain
from profilehouse.reporting.scope import UNKNOWN
from profilehouse.warehouse.connection import Connection

# Each term is written once, the commonest first, and people refer to it by its place.
_TERMS = {
    "organizations": f"""
        select contributor_id, coalesce(organization, '{UNKNOWN}') as term, 0 as weight
        from contributors
    """,
    "skills": """
        select contributor_id, canonical_skill as term, repos as weight from contributor_skills
    """,
    "repos": "select contributor_id, repo as term, active_months as weight from contributor_repos",
}
_HOLDERS = """
    select contributor_id, list(term order by weight desc nulls last, term) from ({}) group by all
"""
_ORDERED = "select term from ({}) group by term order by count(*) desc, term"
_SPELLINGS = """
    select canonical_skill, list(distinct skill order by skill) from skills
    where lower(skill) != lower(canonical_skill)
    group by canonical_skill
"""
_PEOPLE = """
    select
        contributor_id,
        name,
        case when is_bot then 'Bot' when not has_all_repos then 'Incomplete' else '' end,
        commits,
        coalesce(strftime(last_month, '%Y-%m'), '')
    from dim_contributor
    order by contributor_id
"""


def search_index(connection: Connection) -> bytes:
    people = [list(row) for row in connection.execute(_PEOPLE).fetchall()]
    people.sort(key=lambda person: plain(person[1]))
    spellings = {"skills": dict(connection.execute(_SPELLINGS).fetchall())}
    index = {"people": people}
    for kind, query in _TERMS.items():
        terms = [term for (term,) in connection.execute(_ORDERED.format(query)).fetchall()]
        places = {term: place for place, term in enumerate(terms)}
        held = dict(connection.execute(_HOLDERS.format(query)).fetchall())
        index[kind] = [[term, *spellings.get(kind, {}).get(term, [])] for term in terms]
        for person in people:
            person.append([places[term] for term in held.get(person[0], [])])
    # Escaped, so that it stays text even if a tool inlines the script into a page.
    text = json.dumps(index, separators=(",", ":")).replace("<", "\\u003c")
    return f"const PROFILEHOUSE = {text};\n".encode()
