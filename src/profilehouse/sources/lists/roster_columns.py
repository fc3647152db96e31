"""Which of a roster's columns holds what."""

import re

from profilehouse.sources.lists.tables import Row

_OWN = (
    r"((work|business|company|corporate|personal|private|primary|secondary|other|alternate|home"
    r"|official|office|contact|public|git|commit|author|user|employee|worker|contributor)_?)*"
)
_FORGE = r"(git_?hub|git_?lab|gh|git|forge)"
_DATE = r"(_?(date(_?time)?|dt|day|month|on|at))?"
_STAFF = r"(employee|emp|empl|worker|staff|personnel|associate|person|badge)"
_WHOSE = rf"(({_STAFF}|legal|preferred|full|display|payroll|author|contributor)_?)*"
_PART_OF = rf"(user_)?{_WHOSE}(name_)?"  # As in "Legal Name - First Name".
_JOB = (
    r"((employment|employee|contract|job|position|valid|effective|actual|company|enterprise"
    r"|date(_?of)?)_?)*"
)
_CURRENT = r"((current|home|primary|user|employee)_?)?"
_HIRE = rf"((original|last|latest)_?)?{_JOB}((re_?)?hired?(_rehire)?|join(ed|ing)?|entry){_DATE}"
# As in "Last Name [Required]", "Forename(s)" and "Name (Last, First)".
_REMARK = r"(_(required|optional|legal|preferred|s|last(_suffix)?_first(_mi)?|mm|dd|yyyy|yy))*"

# The headers of each field, the likeliest first. They match whole: `manager_email` is not `email`.
_HEADERS = {
    "address": (
        rf"{_OWN}(e_?)?mails?(_?addr(ess(es)?)?)?(_?\d|_?id)?_?{_OWN}|user_?principal_?name",
    ),
    "login": (
        rf"{_FORGE}_?(login|user_?name|handle|user|id|account|url|profile)?",
        r"login|user_?name|handle",
    ),
    "name": (rf"{_WHOSE}name|(last|first)_?name_(last|first)_?name", r"employee|worker|associate"),
    "given name": (rf"{_PART_OF}(first|given|fore|nick)_?names?", r"first"),
    "surname": (rf"{_PART_OF}(last|family|sur)_?name", r"last"),
    "person": (r"person|who|identity|user|author|contributor|developer|member|address",),
    "staff number": (rf"(user_)?({_STAFF}|pers)_?(number|num|no|nr|id|code)",),
    "organization": (
        r"(company|employer|affiliation)(_?(name|domain))?",
        r"(user_)?(organi[sz]ation|org)(_?(name|domain))?",
        r"legal_?(entity|employer)",
    ),
    "team": (
        rf"{_CURRENT}(teams?|squad)(_?name)?",
        r"sup(ervisory)?_?org(ani[sz]ation)?(_?name)?",
        rf"{_CURRENT}(department|dept)(_?(name|descr(iption)?))?",
        r"group|org(ani[sz]ation(al)?)?_?unit|division|business_?unit",
        r"cost_?cent(er|re)(_?name)?",
    ),
    "start": (
        rf"{_JOB}(start(ed)?|from|since|begin){_DATE}|first_?(date|day|month)",
        _HIRE,
    ),
    "end": (rf"(?!employ){_JOB}(end(ed)?|to|until){_DATE}|last_?(date|day|month)",),
    "termination date": (
        rf"{_JOB}(left|leaving|exit|term|terminat(ion|ed)|separation|departure|dismissal"
        rf"|relieving){_DATE}"
        rf"|(employment_?end|end_?(of_?)?employment){_DATE}|{_JOB}leave_?date(_?time)?",
        r"last_?(day|date)_?(of_?)?(work(ed)?|employment)|last_?work(ing)?_?(day|date)",
    ),
}
# What personnel systems write in German, French, Spanish, Chinese and Japanese.
_TRANSLATIONS = {
    "address": "e_mail_adresse|courriel|adresse_e_mail|correo(_electrónico)?|邮箱|メールアドレス",
    "name": "nom|姓名|氏名",
    "given name": "vorname|prénom|nombre",
    "surname": "nachname|familienname|nom_de_famille|apellidos?",
    "staff number": "personalnummer|matricule|工号|社員番号",
    "organization": "firma|unternehmen|société|entreprise|empresa|公司|会社",
    "team": "abteilung|département|équipe|service|departamento|equipo|部门|部署",
    "start": "eintritt(sdatum)?|date_d_(entrée|embauche)|fecha_de_alta|入职日期|入社日",
    "termination date": "austritt(sdatum)?|date_de_(sortie|départ)|fecha_de_baja|离职日期|退職日",
}
WHO = ("address", "login", "name", "person", "surname")
WHAT = ("organization", "team", "termination date")
_STAFF_NUMBER = re.compile(r"[A-Za-z]{0,4}[-# ]?\d+")
_YES_OR_NO = re.compile(r"(?i)yes|no|y|n|true|false")

Places = dict[str, list[int]]  # Each field's columns, by their numbers.


def is_header(header: list[str]) -> bool:
    places = places_of(header, [])
    return any(places[field] for field in WHO) and any(places[field] for field in WHAT)


def places_of(header: list[str], rows: list[Row]) -> Places:
    """Each field takes the columns of its first pattern that fits any."""

    def headed(pattern: str) -> list[int]:
        fits = (n for n, name in enumerate(header) if re.fullmatch(f"({pattern}){_REMARK}", name))
        # "Terminated" may head either dates or Yes and No.
        return [place for place in fits if not _holds(_YES_OR_NO, place, rows)]

    places = {}
    for field, patterns in _HEADERS.items():
        fits = map(headed, (*patterns, _TRANSLATIONS.get(field, patterns[0])))
        places[field] = next(filter(None, fits), [])
    for field in ("name", "person"):  # "Employee" may head either names or numbers.
        numbers = [place for place in places[field] if _holds(_STAFF_NUMBER, place, rows)]
        places[field] = [place for place in places[field] if place not in numbers]
        places["staff number"] += numbers
    if places["staff number"] or headed(_HIRE):
        _as_of_personnel(places, forge_logins=headed(_HEADERS["login"][0]))
    for field in (*WHAT, "start", "end", "staff number"):
        del places[field][1:]
    return places


def _as_of_personnel(places: Places, forge_logins: list[int]) -> None:
    """There an end is the employment's, and a user name may be a stranger's on a forge."""
    if not places["termination date"]:
        places["termination date"], places["end"] = places["end"], []
    if places["address"] or places["name"] or places["surname"]:
        places["login"] = forge_logins


def _holds(kind: re.Pattern[str], place: int, rows: list[Row]) -> bool:
    filled = [cells[place] for _, cells in rows if cells[place]]
    return bool(filled) and all(map(kind.fullmatch, filled))
