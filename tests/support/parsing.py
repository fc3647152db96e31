"""A parsed page and an invented profile as plain values that can be compared."""

from profilehouse.transforms.pages.normalize import normalize
from profilehouse.transforms.pages.parse import parse_page
from profilehouse.transforms.skills.vocabulary import load_vocabulary

FIGURES = (
    *("commits", "features", "bugs", "feature_pct", "lines_of_code", "active_months"),
    *("network_size", "organization_size", "shared_repo_size"),
)


def parse(text):
    return parse_page(normalize(text).text, load_vocabulary())


def codes(page):
    return [issue.code for issue in page.issues]


def facts(page):
    """Every value that the page gave. A list stands glued, so that only the parser is judged."""
    found = {figure: page.figures.get(figure) for figure in FIGURES}
    found |= {"name": page.name, "summary": page.summary, "organization": page.organization}
    found |= {"members": page.members and tuple(page.members), **page.scores}
    found |= {"languages": _glued(page.languages), "skills": _glued(page.skills)}
    for number, month in page.months.items():
        found |= _under(
            number, commits=month.commits, features=month.features, text=month.narrative
        )
    for card in page.cards:
        dates = {"first": card.first_month, "last": card.last_month, "active": card.active_months}
        lists = {"languages": _glued(card.languages), "skills": _glued(card.skills)}
        found |= _under(card.repo, is_there=True, **dates, **lists)
    return {key: value for key, value in found.items() if value is not None}


def truth(profile):
    known = {figure: getattr(profile, figure) for figure in (*FIGURES, "name", "summary")}
    known |= {"organization": profile.organization, "members": profile.members or None}
    known |= {f"{score}_pct": value for score, value in profile.scores.items()}
    known |= {"languages": "".join(profile.languages), "skills": "".join(profile.skills)}
    for month in profile.months:
        counts = {"commits": month.commits, "features": month.features}
        known |= _under(_number(month.month), **counts, text=month.narrative)
    for card in profile.cards:
        dates = {"first": _number(card.first_month), "last": _number(card.last_month)}
        lists = {"languages": "".join(card.languages), "skills": "".join(card.skills)}
        known |= _under(card.repo, is_there=True, active=card.active_months, **dates, **lists)
    return {key: value for key, value in known.items() if value is not None}


def _under(owner, **values):
    return {(owner, name): value for name, value in values.items()}


def _glued(listing):
    return None if listing is None or listing.items is None else "".join(listing.items)


def _number(month):
    return month.year * 12 + month.month - 1
