"""The teams that a roster gives this month."""

from profilehouse.times import now
from profilehouse.warehouse.connection import Connection

Teams = dict[str, list[int]]  # Each team's people, in the order of the teams' names.

_MEMBERS = """
    select min(team) as name, list(distinct contributor_id order by contributor_id)
    from affiliations
    where team is not null
        and $1::date between coalesce(first_month, $1) and coalesce(last_month, $1)
    group by lower(team) order by lower(team)
"""


def teams_of(connection: Connection) -> Teams:
    return dict(connection.execute(_MEMBERS, [now().date().replace(day=1)]).fetchall())


def teams_by_person(teams: Teams) -> dict[int, list[str]]:
    found: dict[int, list[str]] = {}
    for team, people in teams.items():
        for person in people:
            found.setdefault(person, []).append(team)
    return found
