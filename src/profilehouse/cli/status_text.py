"""The warehouse's status, in words."""

from collections.abc import Iterator

from profilehouse.queries.employers import EmployerCoverage
from profilehouse.queries.status import RepoCheck, Run, Status
from profilehouse.wording import Blocks, Table, Wording, counted, percent


def status_wording(found: Status) -> Wording:
    runs = [(f"{r.finished_at:%Y-%m-%d %H:%M:%S}", r.command, _outcome(r)) for r in found.runs]
    sections = {
        "Repositories": _repositories(found.repositories),
        "Employers": _employers(found.employers),
        "Last runs (UTC)": [Table(("Finished", "Command", "Outcome"), runs)],
        "Rejected": _rejected(found),
    }
    if found.error:
        return Wording(found.warehouse, [], sections)
    title = f"{found.warehouse} ({found.bytes / 1e6:,.1f} MB, format {found.format_version})"
    return Wording(title, [*_contents(found)], sections)


def _contents(found: Status) -> Iterator[str]:
    yield (
        f"{counted(found.contributors, 'contributor')} from {counted(found.captures, 'capture')}, "
        f"in {counted(found.repos, 'repository', 'repositories')}"
    )
    if found.first_month:
        yield f"Months from {found.first_month:%Y-%m} to {found.last_month:%Y-%m}"
    if any(found.files.values()):
        yield f"Files: {', '.join(f'{n:,} {name}' for name, n in found.files.items())}"
    if waiting := found.possible_duplicates:
        yield (
            f"{counted(waiting, 'pair')} of contributors may be one person. See the view "
            "`possible_duplicates`, and join them with `merge`."
        )
    if waiting := found.possible_bots:
        yield (
            f"{counted(waiting, 'contributor')} may be automation. See the view `possible_bots`, "
            "and settle each with `mark`."
        )


def _employers(coverage: EmployerCoverage | None) -> Blocks:
    if not coverage or coverage.affiliated_pct is None:
        return
    recent = coverage.recent_affiliated_pct
    lately = "" if recent is None else f", and for {percent(recent)} in the last 12 months"
    yield f"Known for {percent(coverage.affiliated_pct)} of people's commits{lately}."
    if coverage.unconfirmed:
        largest = ", ".join(f"{one.organization} ({one.commits:,})" for one in coverage.unconfirmed)
        yield (
            f"For {percent(coverage.unconfirmed_pct)} it is a domain that only one person used, "
            f"such as {largest}. If one is a company's, confirm it with `company DOMAIN`."
        )
    if coverage.unknown:
        yield "These would add the most. Give theirs with `organization PERSON DOMAIN` or `roster`."
        rows = [
            (f"{one.name} ({one.contributor_id})", f"{one.recent_commits:,}", f"{one.commits:,}")
            for one in coverage.unknown
        ]
        yield Table(("Person", "Commits in 12 months", "In all"), rows, needs_header=True)


def _rejected(found: Status) -> Blocks:
    yield from (file.reason or file.path for file in found.rejected)
    if (more := found.files.get("rejected", 0) - len(found.rejected)) > 0:
        yield f"...and {more:,} more. The view `source_files` has them all."


def _repositories(checks: list[RepoCheck]) -> Blocks:
    if good := [check.seconds_stale or 0 for check in checks if not check.error]:
        yield f"{len(good):,} could be read at the last try, the oldest {_ago(max(good))} ago"
    for check in (check for check in checks if check.error):
        state = "has never been read"
        if check.seconds_stale is not None:
            state = f"is stale: it was last read {_ago(check.seconds_stale)} ago"
        yield f"{check.repo or check.source} {state}. {check.source}: {check.error}"


def _ago(seconds: float) -> str:
    for unit, length in (("day", 86_400), ("hour", 3_600), ("minute", 60)):
        if seconds >= 2 * length:
            return counted(int(seconds // length), unit)
    return counted(int(seconds), "second")


def _outcome(run: Run) -> str:
    if run.outcome == "failed":
        return f"failed: {run.message}"
    if run.outcome == "nothing_new":
        return "nothing new"
    return (
        f"published run {run.run_id}: {counted(run.files or 0, 'file')}, "
        f"{counted(run.new_contributors or 0, 'new contributor')}, {run.rejected or 0:,} rejected"
    )
