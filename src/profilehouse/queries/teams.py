"""The people of a team."""

from profilehouse.errors import ProfilehouseError
from profilehouse.times import now
from profilehouse.warehouse.connection import Connection

Teams = dict[str, list[int]]  # Each team's people, in the order of the teams' names.

_SHOWN_TEAMS = 20
_MEMBERS = """
    select min(team) as name, list(distinct contributor_id order by contributor_id)
    from affiliations
    where team is not null
        and contributor_id not in (select contributor_id from person_status where has_left)
        and $1::date between coalesce(first_month, $1) and coalesce(last_month, $1)
    group by lower(team) order by lower(team)
"""


def teams_of(connection: Connection) -> Teams:
    """Those whom a roster puts in each team this month."""
    return dict(connection.execute(_MEMBERS, [now().date().replace(day=1)]).fetchall())


def teams_by_person(teams: Teams) -> dict[int, list[str]]:
    found: dict[int, list[str]] = {}
    for team, people in teams.items():
        for person in people:
            found.setdefault(person, []).append(team)
    return found


def team_members(connection: Connection, team: str) -> list[int]:
    """The ids of its people. Case does not matter."""
    members, wanted = teams_of(connection), " ".join(team.casefold().split())
    if ids := [key for name, own in members.items() if name.casefold() == wanted for key in own]:
        return ids
    teams = list(members)
    known = ", ".join(teams[:_SHOWN_TEAMS]) + (", ..." if len(teams) > _SHOWN_TEAMS else "")
    step = f"The teams are {known}." if teams else "Load teams with `profilehouse roster FILE`."
    raise ProfilehouseError(f'Nobody is in the team "{team}" now. {step}')
