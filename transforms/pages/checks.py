"""Where a page disagrees with itself. What it reports is kept as reported."""

from profilehouse.transforms.pages.ending import cards_cover_months
from profilehouse.transforms.pages.months import spell
from profilehouse.transforms.pages.record import Card, Page


def check_page(page: Page) -> None:
    _check_totals(page)
    _check_months(page)
    _check_network(page)
    for card in page.cards:
        if fault := _card_fault(page, card):
            page.note(card.position, "card_dates", f"The card of {card.repo} {fault}.")
    if page.cut is None:
        _check_cards_together(page)


def _disagree(page: Page, figure: str, code: str, message: str) -> None:
    page.note(page.positions.get(figure), code, f"{message}. The figures are kept as reported.")


def _check_totals(page: Page) -> None:
    commits, total, features, bugs, share = map(
        page.figures.get, ("commits", "total", "features", "bugs", "feature_pct")
    )
    if total is not None and total != commits:
        _disagree(page, "total", "total_differs", f"Total is {total}, but Commits is {commits}")
    if commits is None or features is None or bugs is None:
        return
    work = features + bugs
    if work > commits:
        message = f"{features} features and {bugs} bugs are more than {commits} commits"
        _disagree(page, "features", "work_exceeds_commits", message)
    if work and share is not None and abs(share - 100 * features / work) > 0.5 + 1e-9:
        message = f"{features} features and {bugs} bugs do not make {share}% features"
        _disagree(page, "feature_pct", "percentage_differs", message)


def _check_months(page: Page) -> None:
    months = page.months.values()
    _check_sum(page, "commits", [month.commits for month in months])
    _check_sum(page, "features", [month.features for month in months])
    expected = page.figures.get("active_months")
    if expected is not None and (
        len(months) > expected or (len(months) < expected and not page.cut)
    ):
        message = f"The history has {len(months)} months, but Activity Months is {expected}"
        _disagree(page, "active_months", "month_count_differs", message)


def _check_sum(page: Page, figure: str, values: list[int | None]) -> None:
    total, shown = page.figures.get(figure), sum(filter(None, values))
    if total is None or shown == total:
        return
    if shown > total or (page.has_all_months and None not in values):
        message = f"The months' {figure} add up to {shown}, but the total is {total}"
        _disagree(page, figure, "months_sum_differs", message)


def _check_network(page: Page) -> None:
    size, colleagues, shared = map(
        page.figures.get, ("network_size", "organization_size", "shared_repo_size")
    )
    parts = [part for part in (colleagues, shared) if part is not None]
    is_all = len(parts) == 2 or (parts and page.months)
    if size is not None and (sum(parts) > size or (is_all and sum(parts) != size)):
        message = f"The network's parts add up to {sum(parts)}, but its size is {size}"
        _disagree(page, "network_size", "network_sum_differs", message)


def _card_fault(page: Page, card: Card) -> str | None:
    first, last, active = card.first_month, card.last_month, card.active_months
    if first is None or last is None:
        return None
    if first > last:
        return "ends before it starts"
    if active is not None and not 1 + (first < last) <= active <= last - first + 1:
        return f"cannot have {active} active months from {spell(first)} to {spell(last)}"
    if page.has_all_months:
        for month in (first, last):
            if month not in page.months:
                return f"names {spell(month)}, which the work history lacks"
    return None


def _check_cards_together(page: Page) -> None:
    counted = page.figures.get("repos")
    if counted is not None and counted != len(page.cards):
        message = f"The page counts {counted} repositories, but shows {len(page.cards)}"
        _disagree(page, "repos", "repo_count_differs", message)
    if page.cards and not cards_cover_months(page):
        message = "The repositories' dates do not cover every active month."
        page.note(page.cards[0].position, "card_dates", message)
