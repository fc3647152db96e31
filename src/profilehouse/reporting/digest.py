"""A digest in words: a page that can be sent on as it is."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from textwrap import shorten

from profilehouse.queries.digest_records import Carrier, Digest, DutyRisk, FolderRisk, Place
from profilehouse.queries.pieces import Piece
from profilehouse.wording import (
    Blocks,
    Bullets,
    Note,
    Table,
    Wording,
    compared,
    counted,
    folder,
    in_words,
    percent,
)

_FIGURES = {
    "credited_commits": "Commits",
    "people": "People who committed",
    "newcomers": "Newcomers",
    "quiet": "Regulars who went quiet",
    "features": "Commits that add a feature",
    "fixes": "Commits that fix a bug",
    "releases": "Releases",
    "ai_pct": "Commits that declare AI",
}
_REVIEWS = {
    "opened_requests": "Pull requests opened",
    "merged_requests": "Pull requests merged",
    "median_hours_to_first_review": "Hours to the first review (median)",
    "median_hours_to_merge": "Hours to merge (median)",
    "merged_unreviewed_pct": "Merged without a review",
    "request_reviews": "Reviews of pull requests",
    "reviews": "Reviews of others' commits",
    "merges": "Merges of others' work",
}
_MOST_NAMED, _LONGEST_NAME = 8, 50


def digest_wording(digest: Digest) -> Wording:
    repos = in_words(digest.repos if len(digest.repos) == 1 else digest.patterns, 3)
    subject = " in ".join(filter(None, (in_words(digest.groups), repos))) or "All repositories"
    sections = {
        "In figures": [compared(_FIGURES, digest.figures, digest.earlier, digest.span)],
        "Where the work was": _places(digest),
        "What was built": _built(digest),
        "What was fixed": [Bullets([_told(piece, digest) for piece in digest.fixed])],
        "Who carried it": _carriers(digest),
        "Who is new, and who went quiet": _comings_and_goings(digest),
        "Reviews": _reviews(digest),
        "New risks": _risks(digest),
    }
    return Wording(f"{subject}: {digest.span}", [*_opening(digest)], sections)


def _opening(digest: Digest) -> Iterator[str]:
    now, earlier = digest.figures, digest.earlier
    made = "No commits were made"
    if now.credited_commits:
        people = counted(now.people, "person", "people")
        made = f"{people} made {counted(now.credited_commits, 'commit')}"
    where = f" in {len(digest.repos):,} repositories" if len(digest.repos) > 1 else ""
    before = ""
    if earlier:
        before = (
            f", against {earlier.credited_commits:,} in the period before ({digest.earlier_span})"
        )
    brackets = " A figure in brackets is of that period." * bool(earlier and digest.carriers)
    yield f"{made}{where}{before}.{brackets} Bots are left out."
    if digest.known_until:
        yield f"The newest work that is known is of {digest.known_until}."
    if digest.is_partial:
        yield "Part of the history has not been read, so some figures may be too low."


def _told(piece: Piece, digest: Digest) -> str:
    who = piece.name and _named(piece.name) + " through an AI agent" * piece.is_by_agent
    credit = ", ".join(filter(None, (who, _short(piece.repo, digest) * (len(digest.repos) > 1))))
    return f"{piece.sentence.removesuffix('.')} ({credit})." if credit else piece.sentence


def _named(name: str) -> str:
    return shorten(name, _LONGEST_NAME, placeholder="…") if len(name.split()) > 1 else name


def _short(repo: str, digest: Digest) -> str:
    """Without its owner, unless another owner has a repository of that name."""
    name = repo.rpartition("/")[2]
    return name if sum(one.rpartition("/")[2] == name for one in digest.repos) == 1 else repo


def _released(repo: str, tags: str) -> str:
    return tags if tags.startswith(repo) else f"{repo} {tags}"


def _built(digest: Digest) -> Blocks:
    yield Bullets([_told(piece, digest) for piece in digest.built])
    tags = [
        _released(_short(repo, digest), in_words([one.tag for one in own], 4))
        for repo, own in groupby(digest.releases, key=lambda one: one.repo)
    ]
    if tags:
        more = len(tags) - len(tags[:_MOST_NAMED])
        yield (
            f"Released: {'; '.join(tags[:_MOST_NAMED])}" + f"; and {more:,} more" * bool(more) + "."
        )


def _beside(record: Carrier | Place, names: Iterable[str], digest: Digest) -> Iterator[str]:
    own, earlier = dict(record), " ({:,})" if digest.earlier else ""
    return (f"{own[name]:,}" + earlier.format(own[f"earlier_{name}"]) for name in names)


def _places(digest: Digest) -> Blocks:
    if len(digest.places) > 1:
        names = ("credited_commits", "people")
        rows = [(place.repo, *_beside(place, names, digest)) for place in digest.places]
        yield Table(("Repository", "Commits", "People"), rows[:_MOST_NAMED], needs_header=True)
        if rest := rows[_MOST_NAMED:]:
            others = counted(len(rest), "other repository", "other repositories")
            yield f"There was also work in {others}."


def _carriers(digest: Digest) -> Blocks:
    people = digest.carriers
    reviews = "request_reviews" if digest.figures.request_reviews else "reviews"
    columns = {"credited_commits": "Commits", reviews: "Reviews", "merges": "Merges"}
    shown = [name for name in columns if any(dict(person)[name] for person in people)]
    # The digest of one employer need not say so in every row.
    is_mixed = [one.organization for one in digest.employers] != digest.groups or not digest.groups
    has_employers = is_mixed and any(person.organization for person in people)

    def row(person: Carrier) -> list[str]:
        employer = [person.organization or "unknown"] * has_employers
        return [_named(person.name), *employer, *_beside(person, shown, digest)]

    header = ["Person", *["Employer"] * has_employers, *(columns[name] for name in shown)]
    yield Table(header, [*map(row, people)], needs_header=True)
    if digest.employers and is_mixed:
        shares = [
            f"{one.organization} {percent(one.commits_pct)}"
            + f" ({percent(one.earlier_commits_pct)})" * (one.earlier_commits_pct is not None)
            for one in digest.employers
        ]
        known = percent(digest.figures.affiliated_pct)
        yield f"Commits by employer: {in_words(shares)}. The employer is known for {known} of them."
    elif people and is_mixed:
        yield "No employer is known."


def _comings_and_goings(digest: Digest) -> Blocks:
    if new := [_named(person.name) for person in digest.newcomers]:
        yield f"{in_words(new, _MOST_NAMED)} contributed for the first time."
    quiet = [
        f"{_named(one.name)} ({'has left; ' * one.has_left}last work on {one.last_work_day})"
        for one in digest.quiet
    ]
    if quiet:
        yield f"Regulars who went quiet: {in_words(quiet, _MOST_NAMED)}."
    elif digest.repos:
        yield "No regular went quiet." if new else "Nobody is new, and no regular went quiet."


def _reviews(digest: Digest) -> Blocks:
    yield compared(_REVIEWS, digest.figures, digest.earlier, digest.span)
    if digest.repos and digest.figures.opened_requests is None:
        yield Note("No forge was read, so the waits for review are unknown.")


def _risks(digest: Digest) -> Blocks:
    risks = [*map(_duty_risk, digest.duty_risks), *map(_folder_risk, digest.folder_risks)]
    if risks or digest.repos:
        yield Bullets(risks) if risks else "None was found."


def _duty_risk(risk: DutyRisk) -> str:
    return (
        f"{risk.name} made {risk.done:,} of the {risk.total:,} {risk.duty} in {risk.repo}, "
        f"against {risk.earlier_done:,} of {risk.earlier_total:,} in the period before."
    )


def _folder_risk(risk: FolderRisk) -> str:
    inside = f"{folder(risk.area)} in " * bool(risk.area)
    place = f"{inside}{risk.repo} ({counted(risk.lines, 'line')})"
    if risk.cause == "new":
        return f"Only {risk.name} knows {place}, which is new."
    return f"{risk.name}, the only active person who knows {place}, went quiet."
