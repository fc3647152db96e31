"""What a roster says: whom its rows matched, and the people of a team."""

from typing import NamedTuple

from profilehouse.errors import ProfilehouseError
from profilehouse.times import now
from profilehouse.warehouse.connection import Connection

_SHOWN_TEAMS = 20


class Match(NamedTuple):
    line: int
    contributor_id: int
    name: str
    is_sure: bool


def roster_matches(connection: Connection, decision_id: int) -> dict[int, list[Match]]:
    """By line of the file. A line that matched nobody is left out."""
    query = """
        select line, contributor_id, name, is_sure
        from bridge_roster_row inner join dim_contributor using (contributor_id)
        where decision_id = ? order by all
    """
    matches: dict[int, list[Match]] = {}
    for match in map(Match._make, connection.execute(query, [decision_id]).fetchall()):
        matches.setdefault(match.line, []).append(match)
    return matches


def team_members(connection: Connection, team: str) -> list[int]:
    """The ids of those whom a roster puts in the team this month. Case does not matter."""
    query = """
        select team, contributor_id from affiliations
        where team is not null
            and $1::date between coalesce(first_month, $1) and coalesce(last_month, $1)
    """
    members = connection.execute(query, [now().date().replace(day=1)]).fetchall()
    wanted = " ".join(team.casefold().split())
    if ids := sorted({person for name, person in members if name.casefold() == wanted}):
        return ids
    teams = sorted({name for name, _ in members})
    known = ", ".join(teams[:_SHOWN_TEAMS]) + (", ..." if len(teams) > _SHOWN_TEAMS else "")
    step = f"The teams are {known}." if teams else "Load teams with `profilehouse roster FILE`."
    raise ProfilehouseError(f'Nobody is in the team "{team}" now. {step}')
