"""Reads a roster: a CSV file of people, with their organizations, teams and dates."""

import re
from datetime import date
from pathlib import Path

from profilehouse.cli.decision_files import read_table
from profilehouse.errors import ProfilehouseError
from profilehouse.schemas.columns import LAST_YEAR, NO_VALUE
from profilehouse.sources.files.dates import DateError, is_day_first, read_span
from profilehouse.transforms.git.domains import registrable
from profilehouse.warehouse.roster import RosterRow

_OWN = (
    r"((work|business|company|corporate|personal|private|primary|secondary|other|alternate"
    r"|git|commit|author|user|employee|contributor)_?)?"
)
_FORGE = r"(git_?hub|git_?lab|gh|git|forge)"
_DATE = r"(_?(date|day|month|on|at))?"
# The headers of each field, the likeliest first. They match whole: `manager_email` is not `email`.
_HEADERS = {
    "address": (rf"{_OWN}(e_?)?mails?(_?address(es)?)?(_?\d|_work|_home)?|address",),
    "login": (
        rf"({_FORGE}_?)?(login|user_?name|handle)|{_FORGE}(_?(user|id|account|url|profile))?",
    ),
    "name": (
        r"((full|display|employee|author|contributor)_?)?name",
        r"(preferred|legal)_?name|employee",
    ),
    "anyone": (r"person|who|identity|user|author|contributor|developer|member",),
    "given_name": (r"(first|given)_?name",),
    "surname": (r"(last|family|sur)_?name",),
    "organization": (r"(organi[sz]ation|company|employer|affiliation|org)(_?(name|domain))?",),
    "team": (r"team(_?name)?", r"squad", r"(department|dept)(_?name)?", r"group"),
    "start": (
        rf"(valid_?|effective_?|date_?)?(start(ed)?|from|since|begin|first){_DATE}",
        rf"(date_?)?(hired?|join(ed|ing)?){_DATE}",
    ),
    "end": (
        rf"(valid_?|effective_?|date_?)?(end(ed)?|to|until|last){_DATE}",
        rf"(date_?)?(left|leav(e|ing)|exit|termination|terminated){_DATE}",
    ),
}
_WHO = ("address", "login", "name", "anyone", "surname")
_EXPECTED = (
    "A roster needs a header row with one of email, login and name, and one of organization and "
    "team. It may have start and end."
)
_EMPTY = NO_VALUE | {"–", "—", "?", "#n/a", "tbd", "unaffiliated", "unknown"}
_OPEN = frozenset({"present", "current", "now", "today", "ongoing", "active"})
_ADDRESS = re.compile(r"[^\s<>,;:|()\"]+@[^\s<>,;:|()\"]+")
_AROUND_A_DOMAIN = re.compile(r"^(?:\S*@|https?://)|/$")

Cells = dict[str, list[str]]  # By field, those that are not empty.


def read_roster(file: Path) -> list[RosterRow]:
    header, rows = read_table(file, _is_header, _EXPECTED)
    places = _places(header)
    filled = {line: _by_field(cells, places) for line, cells in rows}
    day_first = is_day_first(c for row in filled.values() for c in row["start"] + row["end"])
    roster = []
    for line, cells in filled.items():
        try:
            roster.append(_row(line, cells, day_first))
        except (ProfilehouseError, DateError) as error:
            raise ProfilehouseError(f"{file}:{line}: {error} Nothing was recorded.") from None
    # A list of everybody, with only some filled in, is the natural file to give.
    if roster := [row for row in roster if row.organization or row.team]:
        return roster
    raise ProfilehouseError(f"{file} gives nobody an organization or a team. Fill in a row.")


def _is_header(header: list[str]) -> bool:
    places = _places(header)
    return any(places[field] for field in _WHO) and bool(places["organization"] or places["team"])


def _places(header: list[str]) -> dict[str, list[int]]:
    """Each field's columns: those of its first pattern that fits any."""
    places = {}
    for field, patterns in _HEADERS.items():
        fits = ([n for n, name in enumerate(header) if re.fullmatch(p, name)] for p in patterns)
        places[field] = next(filter(None, fits), [])
    return places


def _by_field(cells: list[str], places: dict[str, list[int]]) -> Cells:
    cells = [" ".join(cell.split()) for cell in cells]
    return {
        field: [cells[place] for place in own if cells[place].lower() not in _EMPTY]
        for field, own in places.items()
    }


def _row(line: int, cells: Cells, day_first: bool | None) -> RosterRow:
    first = {field: values[0] if values else "" for field, values in cells.items()}
    anyone = _without_addresses(first["anyone"])
    name = _without_addresses(first["name"]) or f"{first['given_name']} {first['surname']}".strip()
    logins = [_without_addresses(login) for login in (*cells["login"], anyone)]
    start = read_span(first["start"], day_first)[0].date() if first["start"] else None
    end = _last_day(first["end"], day_first)
    if start and end and end < start:
        raise ProfilehouseError(f"It ends on {end}, before its start on {start}. Correct one.")
    return RosterRow(
        line=line,
        addresses=[found for f in _WHO for cell in cells[f] for found in _ADDRESS.findall(cell)],
        logins=[login.rstrip("/").rpartition("/")[2].lstrip("@") for login in logins if login],
        name=name or anyone or None,
        organization=_organization(first["organization"]),
        team=first["team"] or None,
        first_day=start,
        last_day=end,
    )


def _last_day(cell: str, day_first: bool | None) -> date | None:
    if not cell or cell.lower() in _OPEN:
        return None
    day = read_span(cell, day_first)[1].date()
    return None if day.year > LAST_YEAR else day  # Personnel systems write "no end" as 9999-12-31.


def _without_addresses(cell: str) -> str:
    return _ADDRESS.sub("", cell).strip(" <>,;()")


def _organization(cell: str) -> str | None:
    """As addresses give it, if it is a domain, so that the two are one organization."""
    name = _AROUND_A_DOMAIN.sub("", cell.lower())
    return registrable(name) or name or None
