"""The labelled numbers: overall statistics and the five scores."""

import re
from collections.abc import Iterator

from profilehouse.transforms.pages.record import MOST_LINES, NUMBER, NotAProfileError, Page, Span

# A number is whole only if something follows it.
IS_WHOLE = r"(?=\n| [A-Za-z@]|[A-Z])"

_FIGURES = {
    "Bugs": "bugs",
    "Commits": "commits",
    "Features": "features",
    "Lines of code": "lines_of_code",
    "Activity Months": "active_months",
    "Total": "total",
    "%": "feature_pct",
}
_RANGES = {"lines_of_code": (-MOST_LINES, MOST_LINES), "feature_pct": (0, 100)}
_STATISTIC = re.compile(
    r"\s*(?:Feature vs Bugs|Repository Contributions"
    rf"|(Bugs|Commits|Features|Lines of code|Activity Months)[\s:]*({NUMBER}){IS_WHOLE}"
    rf"|({NUMBER})\s*(?:(Total)|%\s*Features)"
    r"|(?P<other>.+))"
)

SCORES = {
    "Correctness": "correctness_pct",
    "Maintainability": "maintainability_pct",
    "Architecture": "architecture_pct",
    "Performance": "performance_pct",
    "AI Usage": "ai_usage_pct",
}
_SCORE = re.compile(
    rf"\s*(?:(?P<label>{'|'.join(SCORES)})[\s:]*(?P<value>[-−]?\d+(?:[.,]\d+)?)\s*%|(?P<other>.+))"
)


def tokens(page: Page, pattern: re.Pattern[str], span: Span) -> Iterator[re.Match[str]]:
    """The pattern's matches in a section. Each run of lines that fit no label is noted once."""
    was_known = True
    # One character more, so that the pattern sees the newline that proves a number whole.
    for match in pattern.finditer(page.text, span.start, span.end + 1):
        is_known = match.lastgroup != "other"
        if is_known:
            yield match
        elif was_known and not _is_cut_off(page, match):
            page.skip_unknown(match.start("other"), match.end())
        was_known = is_known


def _is_cut_off(page: Page, match: re.Match[str]) -> bool:
    """A label on the line before the last has lost its value to the cut."""
    return page.text.find("\n", match.end() + 1) < 0


def read_statistics(page: Page, span: Span, opening_start: int) -> None:
    for match in tokens(page, _STATISTIC, span):
        label, value, leading, trailing, _ = match.groups()
        if not (value or leading):
            continue
        label = label or trailing or "%"
        figure = _FIGURES[label]
        if figure not in page.figures:
            position = page.positions[figure] = match.end() - 1
            what = "The share of features" if label == "%" else label
            page.figures[figure] = page.number(
                value or leading, position, what, *_RANGES.get(figure, ())
            )
            if not page.opening and figure in ("total", "commits"):
                page.opening = page.text[opening_start : match.end()]
    _settle_commits(page)


def _settle_commits(page: Page) -> None:
    if page.figures.get("commits") is None:
        page.figures["commits"] = page.figures.get("total")
    if page.figures["commits"] is None:
        cause = page.issues[-1].message.partition(". ")[0] if page.opening else "the page is cut"
        raise NotAProfileError(f"no commit total: {cause}. Save the whole page again")


def read_scores(page: Page, span: Span) -> None:
    for match in tokens(page, _SCORE, span):
        label, written = match["label"], match["value"]
        if SCORES[label] in page.scores:
            continue
        score: float | None = float(written.replace(",", ".").replace("−", "-"))
        if score is not None and not 0 <= score <= 100:
            cause = f'{label} "{written[:30]}%" is not from 0% to 100%'
            page.drop(match.start("value"), "out_of_range", cause)
            score = None
        page.scores[SCORES[label]] = score
