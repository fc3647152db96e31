"""The people of a team."""

from profilehouse.errors import ProfilehouseError
from profilehouse.times import now
from profilehouse.warehouse.connection import Connection

_SHOWN_TEAMS = 20


def team_members(connection: Connection, team: str) -> list[int]:
    """The ids of those whom a roster puts in the team this month. Case does not matter."""
    query = """
        select team, contributor_id from affiliations
        where team is not null
            and contributor_id not in (select contributor_id from person_status where has_left)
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
