"""What the people search reads. It is a script, because a page on disk may not fetch."""

import json
from collections import Counter, defaultdict
from typing import Any

from profilehouse.queries.search import plain
from profilehouse.reporting.scope import UNKNOWN
from profilehouse.reporting.teams import Teams, teams_by_person
from profilehouse.transforms.skills.canonical import LANGUAGE_USES
from profilehouse.transforms.skills.vocabulary import load_vocabulary
from profilehouse.transforms.skills.word_lists import read_table
from profilehouse.warehouse.connection import Connection
from profilehouse.warehouse.format import read_settings

# Each field of a person: the kind of term that it holds, and who holds which.
_FIELDS = {
    "org": (
        "org",
        f"select contributor_id, coalesce(organization, '{UNKNOWN}'), 0 from contributors",
    ),
    "skill": ("skill", "select contributor_id, canonical_skill, repos from contributor_skills"),
    "repo": (
        "repo",
        """
        select contributor_id, repo, active_months from contributor_repos
        union all select contributor_id, repo, 0 from repo_people where name is not null
        union all select contributor_id, repo, -1 from repo_mentions
        """,
    ),
    # What a person's commits show, but too little of for their profile.
    "lesser": (
        "skill",
        "select contributor_id, canonical_skill, commits from git_skills where not is_listed",
    ),
}
_HOLDERS = """
    select contributor_id, list(term order by weight desc nulls last, term)
    from (
        select contributor_id, term, max(weight) as weight
        from ({}) as held (contributor_id, term, weight) group by all
    )
    group by all
"""
_USED = """
    select contributor_id, repo, list(distinct canonical_skill order by canonical_skill)
    from repo_skills group by all order by all
"""
_OTHER_NAMES = """
    select contributor_id, list(distinct other order by other)
    from (select contributor_id, name, unnest([login, identity_name]) as other from identities)
    where other != name and not contains(other, '@') group by contributor_id
"""
_PEOPLE = """
    select
        contributor_id,
        name,
        case
            when is_bot then 'Bot' when source = 'page' and not has_all_repos then 'Incomplete'
            else ''
        end,
        commits + coalesce(agent_commits, 0),
        coalesce(strftime(last_month, '%Y-%m'), '')
    from dim_contributor
    order by contributor_id
"""


def search_index(connection: Connection, teams: Teams) -> bytes:
    """Each term is written once, the commonest first, and people refer to it by its place."""
    held = {
        field: (kind, dict(connection.execute(_HOLDERS.format(query)).fetchall()))
        for field, (kind, query) in _FIELDS.items()
    }
    held["team"] = ("team", teams_by_person(teams))
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for kind, holders in held.values():
        counts[kind].update(term for terms in holders.values() for term in terms)
    places = {kind: _places(count) for kind, count in counts.items()}
    spellings = {"skill": _spellings(connection)}
    index: dict[str, Any] = {
        kind: [[term, *sorted(spellings.get(kind, {}).get(term, ()))] for term in terms]
        for kind, terms in places.items()
    }
    used, other_names = _used(connection, places), dict(connection.execute(_OTHER_NAMES).fetchall())
    index["people"] = [
        [
            *row,
            other_names.get(row[0], []),
            *([places[kind][term] for term in own.get(row[0], ())] for kind, own in held.values()),
            used.get(row[0], {}),
        ]
        for row in sorted(connection.execute(_PEOPLE).fetchall(), key=lambda row: plain(row[1]))
    ]
    # Escaped, so that it stays text even if a tool inlines the script into a page.
    text = json.dumps(index, separators=(",", ":")).replace("<", "\\u003c")
    return f"const PROFILEHOUSE = {text};\n".encode()


def _places(count: Counter[str]) -> dict[str, int]:
    ordered = sorted(count, key=lambda term: (-count[term], term))
    return {term: place for place, term in enumerate(ordered)}


def _used(
    connection: Connection, places: dict[str, dict[str, int]]
) -> dict[int, dict[int, list[int]]]:
    """Each person's skills by repository."""
    used: dict[int, dict[int, list[int]]] = {}
    for person, repo, skills in connection.execute(_USED).fetchall():
        if repo in places["repo"]:
            own = [places["skill"][skill] for skill in skills]
            used.setdefault(person, {})[places["repo"][repo]] = own
    return used


def _spellings(connection: Connection) -> dict[str, set[str]]:
    """Each skill's other names: as people wrote them, and as `experts` accepts them."""
    vocabulary = load_vocabulary(read_settings(connection).get("words", ""))
    tables = (vocabulary.synonyms, read_table("synonyms")["spellings"])
    names = [name for table in tables for key, others in table.items() for name in (key, *others)]
    names += [f"{name} {use}" for name in vocabulary.common_languages for use in LANGUAGE_USES]
    pairs = connection.execute("select distinct skill, canonical_skill from skills").fetchall()
    found: defaultdict[str, set[str]] = defaultdict(set)
    for name, skill in (*pairs, *((name, vocabulary.canonical(name)) for name in names)):
        if name.lower() != skill.lower():
            found[skill].add(name.lower())
    return found
