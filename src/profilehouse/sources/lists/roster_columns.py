"""Which of a roster's columns holds what."""

import re

from profilehouse.sources.lists.tables import Row

_OWN = (
    r"((work|business|company|corporate|personal|private|primary|secondary|other|alternate|home"
    r"|public|git|commit|author|user|employee|worker|contributor)_?)*"
)
_FORGE = r"(git_?hub|git_?lab|gh|git|forge)"
_DATE = r"(_?(date|day|month|on|at))?"
_STAFF = r"(employee|emp|empl|worker|staff|personnel|associate|person|badge)"
_WHOSE = rf"(({_STAFF}|legal|preferred|full|display|author|contributor)_?)*"
_PART_OF = rf"{_WHOSE}(name_)?"  # As in "Legal Name - First Name".
_JOB = r"((employment|employee|contract|job|position|valid|effective|date(_?of)?)_?)?"

# The headers of each field, the likeliest first. They match whole: `manager_email` is not `email`.
_HEADERS = {
    "address": (rf"{_OWN}(e_?)?mails?(_?address(es)?)?(_?\d|_?id)?_?{_OWN}",),
    "login": (
        rf"{_FORGE}_?(login|user_?name|handle|user|id|account|url|profile)?",
        r"login|user_?name|handle",
    ),
    "name": (rf"{_WHOSE}name|(last|first)_?name_(last|first)_?name", r"employee|worker|associate"),
    "given name": (rf"{_PART_OF}(first|given|fore|nick)_?names?", r"first"),
    "surname": (rf"{_PART_OF}(last|family|sur)_?name", r"last"),
    "person": (r"person|who|identity|user|author|contributor|developer|member|address",),
    "staff number": (rf"{_STAFF}_?(number|num|no|nr|id|code)",),
    "organization": (
        r"(company|employer|affiliation)(_?(name|domain))?",
        r"(organi[sz]ation|org)(_?(name|domain))?",
        r"legal_?(entity|employer)",
    ),
    "team": (
        r"(team|squad)(_?name)?",
        r"sup(ervisory)?_?org(ani[sz]ation)?(_?name)?",
        r"(home_?)?(department|dept)(_?(name|description))?",
        r"group|org(ani[sz]ation(al)?)?_?unit|division|business_?unit",
    ),
    "start": (
        rf"{_JOB}(start(ed)?|from|since|begin){_DATE}|first_?(date|day|month)",
        rf"(original_?)?{_JOB}(hired?|join(ed|ing)?){_DATE}",
    ),
    "end": (rf"(?!employ){_JOB}(end(ed)?|to|until){_DATE}|last_?(date|day|month)",),
    "termination date": (
        rf"{_JOB}(left|leaving|exit|term|terminat(ion|ed)|separation|departure){_DATE}"
        rf"|(employment_?end|end_?(of_?)?employment){_DATE}|leave_?date",
        r"last_?(day|date)_?(of_?)?(work(ed)?|employment)|last_?work(ing)?_?(day|date)",
    ),
}
WHO = ("address", "login", "name", "person", "surname")
WHAT = ("organization", "team", "termination date")
_STAFF_NUMBER = re.compile(r"[A-Za-z]{0,4}[-# ]?\d+")

Places = dict[str, list[int]]  # Each field's columns, by their numbers.


def is_header(header: list[str]) -> bool:
    places = places_of(header, [])
    return any(places[field] for field in WHO) and any(places[field] for field in WHAT)


def places_of(header: list[str], rows: list[Row]) -> Places:
    """Each field takes the columns of its first pattern that fits any."""
    places = {}
    for field, patterns in _HEADERS.items():
        fits = ([n for n, name in enumerate(header) if re.fullmatch(p, name)] for p in patterns)
        places[field] = next(filter(None, fits), [])
    for field in ("name", "person"):  # "Employee" may head either names or numbers.
        numbers = [place for place in places[field] if _holds_numbers(place, rows)]
        places[field] = [place for place in places[field] if place not in numbers]
        places["staff number"] += numbers
    for field in (*WHAT, "start", "end", "staff number"):
        del places[field][1:]
    return places


def _holds_numbers(place: int, rows: list[Row]) -> bool:
    filled = [cells[place] for _, cells in rows if cells[place]]
    return bool(filled) and all(map(_STAFF_NUMBER.fullmatch, filled))
