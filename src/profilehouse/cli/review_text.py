"""Pull requests, reviews and issues, in words."""

from collections.abc import Sequence

from profilehouse.queries.reviews import Flow, ForgeWork, Issues, RepoReviews
from profilehouse.wording import Blocks, Note, counted, duration, first_rows, percent

_SHOWN = 4
_WAITS = {"first_response": "responded", "first_review": "reviewed", "merge": "merged"}
_INCOMPLETE = "Incomplete: part of the forge is still unread. The next run with --forge goes on."


def repo_reviews(reviews: RepoReviews | None) -> Blocks:
    if not reviews:
        yield Note("Unknown. To read its pull requests and issues, add --forge to the run.")
        return
    if not reviews.is_forge_complete:
        yield Note(_INCOMPLETE)
    yield from _flow(reviews.recent) if reviews.recent else ["No pull request in 12 months."]
    if (new := reviews.newcomers) and new.responded:
        wait = duration(new.median_hours_to_first_response)
        answered = f"{new.responded:,} of {new.opened:,} answered"
        yield f"Newcomers: {answered}, half of those within {wait}"
    if waiting := reviews.waiting:
        yield (
            f"Waiting for a review on {reviews.forge_read_on}: {waiting.requests:,} "
            f"({waiting.unanswered:,} unanswered), half for {duration(24 * waiting.median_days)} "
            "or more"
        )
    if reviewers := reviews.reviewers[:_SHOWN]:
        shares = (
            f"{one.name} {one.recent_reviews:,} ({percent(one.reviews_pct)})" for one in reviewers
        )
        yield f"Pull requests reviewed: {', '.join(shares)}"
    if reviews.issues:
        yield _issues(reviews.issues)


def _flow(flow: Flow) -> Blocks:
    otherwise = f", {flow.landed_otherwise:,} landed otherwise" * bool(flow.landed_otherwise)
    yield (
        f"Pull requests in 12 months: {flow.opened:,} opened, {flow.merged:,} merged{otherwise}, "
        f"{flow.declined:,} declined"
    )
    figures = dict(flow)
    for wait, number in _WAITS.items():
        median, p90 = (duration(figures[f"{kind}_hours_to_{wait}"]) for kind in ("median", "p90"))
        if ended := figures[number]:
            label = wait.replace("_", " ").capitalize()
            yield f"{label}: half of {ended:,} within {median}, nine in ten within {p90}"
    if flow.merged:
        yield (
            f"Merged with no review on the forge: {percent(flow.merged_unreviewed_pct)}; "
            f"by their own author: {percent(flow.self_merged_pct)}"
        )


def _issues(issues: Issues) -> str:
    line = f"Issues: {issues.open_now:,} open; {issues.opened:,} opened in 12 months"
    if (hours := issues.median_hours_to_first_response) is None:
        return line
    answered = issues.opened - issues.unanswered
    return f"{line}, {answered:,} answered, half of those within {duration(hours)}"


def forge_work(work: Sequence[ForgeWork], most: int | None) -> Blocks:
    yield from first_rows(("Repository", "Part"), [(one.repo, _part(one)) for one in work], most)
    if not all(one.is_forge_complete for one in work):
        yield Note(_INCOMPLETE)


def _part(work: ForgeWork) -> str:
    share = f" ({percent(work.reviews_pct)} of the last year's reviewing)" * bool(
        work.recent_reviews
    )
    parts = {
        f"opened {work.opened_requests:,} ({work.landed_requests:,} landed)": work.opened_requests,
        f"reviewed {work.reviews:,}{share}": work.reviews,
        f"merged {work.merged_requests:,}": work.merged_requests,
        f"opened {counted(work.opened_issues, 'issue')}": work.opened_issues,
    }
    return ", ".join(part for part, number in parts.items() if number)
