"""A roster as a table: one that somebody typed, or a personnel system's export."""

import re
from datetime import date
from pathlib import Path

from profilehouse.errors import ProfilehouseError
from profilehouse.schemas.columns import LAST_YEAR
from profilehouse.schemas.roster import STILL_THERE, RosterRow
from profilehouse.sources.files.dates import DateError, is_day_first, read_span
from profilehouse.sources.git.identities import login_in
from profilehouse.sources.lists.roster_columns import WHO, Places, is_header, places_of
from profilehouse.sources.lists.tables import read_table
from profilehouse.transforms.git.domains import NOT_SAID, organization_named

_EXPECTED = (
    "A roster needs a header row with one of email, login and name, and one of organization, team "
    "and termination date. It may have start and end."
)
_DATES = ("start", "end", "termination date")
_OPEN = frozenset({"present", "current", "now", "today", "ongoing", "active", "0000-00-00"})
_ORDER = re.compile("(dd_mm|mm_dd)_yy")  # In a header such as "Term Date (MM/DD/YYYY)".
_INITIAL = re.compile(r" [^\W\d]\.?(?= |$)")
_ADDRESS = re.compile(r"[^\s<>,;:|()\"]+@[^\s<>,;:|()\"]+")
# Workday writes "Ana Quill (1001)", and a team with its manager, as "Payments (Bo Marsh)".
_ASIDE = re.compile(r"(?<=\S) ?\(.*\)$")

Cells = dict[str, list[str]]  # By field, those that are not empty.
Columns = list[tuple[str, str | None]]  # Each header, and the field that it was taken for.


def read_roster_table(file: Path, label: str, text: str) -> tuple[list[RosterRow], Columns]:
    table = read_table(file, text, is_header, _EXPECTED)
    places = places_of(table.header, table.rows)
    filled = {line: _by_field(cells, places) for line, cells in table.rows}
    if any(table.header[place].startswith("sup") for place in places["team"]):
        for cells in filled.values():
            cells["team"] = [_ASIDE.sub("", team) for team in cells["team"]]
    day_first = is_day_first(c for row in filled.values() for one in _DATES for c in row[one])
    if day_first is None and (order := _ORDER.search(" ".join(table.header))):
        day_first = order[1] == "dd_mm"
    entries: dict[str, int] = {}
    rows = []
    for line, cells in filled.items():
        try:
            row = _dated(_row(label, line, cells), cells, day_first)
        except (ProfilehouseError, DateError) as error:
            raise ProfilehouseError(f"{file}:{line}: {error} Nothing was recorded.") from None
        if places["termination date"] and not row.last_day:
            row = row._replace(left_on=STILL_THERE)
        if numbers := cells["staff number"]:
            row = row._replace(entry=entries.setdefault(numbers[0], line))
        rows.append(row)
    fields = {place: field for field, own in places.items() for place in own}
    return rows, [(name, fields.get(n)) for n, name in enumerate(table.written_header) if name]


def _by_field(cells: list[str], places: Places) -> Cells:
    tidied = {field: [" ".join(cells[n].split()) for n in own] for field, own in places.items()}
    return {field: [c for c in own if c.lower() not in NOT_SAID] for field, own in tidied.items()}


def _row(label: str, line: int, cells: Cells) -> RosterRow:
    addresses = [found for one in WHO for cell in cells[one] for found in _ADDRESS.findall(cell)]
    persons = list(map(_without_addresses, cells["person"]))
    logins = [*map(_without_addresses, cells["login"]), *persons, *map(login_in, addresses)]
    names = [_without_addresses(_ASIDE.sub("", name)) for name in cells["name"]]
    givens = [own for given in cells["given name"] for own in (given, given.split()[0])]
    surnames = cells["surname"]
    if givens and not surnames and not any(own in name for own in givens for name in names):
        names, surnames = [], names  # Beside a given name, "Name" is the family's.
    names += [f"{given} {surname}" for given in givens for surname in surnames]
    names += [short for name in names if " " in (short := _INITIAL.sub("", name))]
    return RosterRow(
        label,
        line,
        addresses,
        [login.rstrip("/").rpartition("/")[2].lstrip("@") for login in logins if login],
        list(dict.fromkeys(filter(None, names or persons))),
        organization_named("".join(cells["organization"])),
        "".join(cells["team"]) or None,
    )


def _without_addresses(cell: str) -> str:
    return _ADDRESS.sub("", cell).strip(" <>,;()")


def _dated(row: RosterRow, cells: Cells, day_first: bool | None) -> RosterRow:
    start = read_span(cells["start"][0], day_first)[0].date() if cells["start"] else None
    end, left_on = (_last_day(cells[field], day_first) for field in ("end", "termination date"))
    if start and left_on and left_on < start:
        left_on = None  # They were hired again, and the export keeps the old termination.
    if start and end and end < start:
        raise ProfilehouseError(f"It ends on {end}, before its start on {start}. Correct one.")
    last_day = min(filter(None, (end, left_on)), default=None)
    return row._replace(first_day=start, last_day=last_day, left_on=left_on)


def _last_day(cells: list[str], day_first: bool | None) -> date | None:
    if not cells or cells[0].lower() in _OPEN:
        return None
    day = read_span(cells[0], day_first)[1].date()
    return None if day.year > LAST_YEAR else day  # Personnel systems write "no end" as 9999-12-31.
