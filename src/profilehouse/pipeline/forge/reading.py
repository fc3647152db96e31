"""Reads the repositories of one forge, one request at a time, as forges ask of their clients."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import asdict, fields
from typing import TYPE_CHECKING

from profilehouse.errors import ProfilehouseError
from profilehouse.pipeline.forge.places import Place
from profilehouse.pipeline.forge.records import StagedForges
from profilehouse.pipeline.request import Progress
from profilehouse.pipeline.source import Run
from profilehouse.schemas.forge.facts import FORGE_REPOSITORY, PULL
from profilehouse.sources.forge.client import LimitError
from profilehouse.sources.forge.hosts import Host
from profilehouse.sources.forge.kinds import open_forge
from profilehouse.sources.forge.reading import Cursor, News, read_news
from profilehouse.sources.forge.records import Forge
from profilehouse.times import now
from profilehouse.warehouse.erasure import read_erasures
from profilehouse.warehouse.forges import kept_facts, kept_stamps

if TYPE_CHECKING:
    from profilehouse.transforms.forge.derivation import Facts

_TOLD_EVERY = 500  # Items.


def read_host(run: Run, host: Host, places: Sequence[Place], staged: StagedForges) -> None:
    progress = run.request.progress
    progress.begin(f"Reading {host.name}", len(places))
    failures: dict[str, list[str]] = {}  # One cause, such as a token, can cost every repository.
    limits: dict[str, list[str]] = {}
    with open_forge(host, progress.tell) as forge:
        # Those that were read whole cost little, so a long first reading must not hold them up.
        for place in sorted(places, key=lambda one: not (one.kept and one.kept["is_complete"])):
            if error := run.runner(read_forge, run, forge, place, staged):
                causes = limits if isinstance(error, LimitError) else failures
                causes.setdefault(str(error), []).append(place.repo)
            progress.advance()
    for cause, repos in limits.items():
        progress.tell(
            f"Warning: {cause} Pull requests and issues of {_some(repos)} are incomplete. "
            "What was read is kept, and the next run goes on from there."
        )
    for cause, repos in failures.items():
        staged.errors.append(f"Pull requests and issues of {_some(repos)}: {cause}")


def read_forge(
    run: Run, forge: Forge, place: Place, staged: StagedForges
) -> ProfilehouseError | None:
    """Reads what is new in one repository's pull requests and issues."""
    kept, stored = place.kept, run.stored
    stamps = kept_stamps(stored, place.repo_key) if kept and stored else []
    cursor = Cursor(**{one.name: kept[one.name] for one in fields(Cursor)}) if kept else Cursor()
    known = {(kind, number): updated_at for kind, number, updated_at, _ in stamps}
    open_pulls = [number for kind, number, _, is_open in stamps if is_open and kind == PULL]
    tell = _teller(run.request.progress, place.repo)
    news = read_news(forge, place.path, cursor, known, open_pulls, tell)
    if news.items or news.gone or _has_moved(place, news, cursor, bool(open_pulls)):
        try:
            _stage(run, place, news, staged)
        except ProfilehouseError as error:  # The forge gave what no forge should.
            return error
    return news.error


def _has_moved(place: Place, news: News, before: Cursor, has_open_pulls: bool) -> bool:
    """Whether there is something to record, though no item has changed."""
    if not place.kept:
        return not news.error
    # A cursor that only moves past what is known already is not worth a new warehouse.
    has_progress = asdict(news.cursor) | {"since": before.since} != asdict(before)
    is_renamed = (place.repo, place.path) != (place.kept["repo"], place.kept["path"])
    # Waits are counted in days, up to the last reading.
    is_new_day = has_open_pulls and place.kept["read_at"].date() < now().date()
    return has_progress or is_renamed or (is_new_day and not news.error)


def _stage(run: Run, place: Place, news: News, staged: StagedForges) -> None:
    from profilehouse.pipeline.forge.staging import without_forgotten, write_staged
    from profilehouse.sources.forge.saving import with_news

    kept = kept_facts(run.stored, place.repo_key) if place.kept and run.stored else {}
    heading = place._asdict() | {"host": place.host.name, "read_at": now()}
    heading = {name: heading[name] for name in FORGE_REPOSITORY.names if name in heading}
    facts: Facts = with_news(kept, news, heading)
    if run.stored and (erasures := read_erasures(run.stored)):
        facts, forgotten = without_forgotten(facts, kept, erasures)
        staged.forgotten += forgotten
    staged.folders.append(write_staged(facts, run.words, run.lock.new_folder()))
    staged.repo_keys.add(place.repo_key)
    staged.counts["forge_items"] += len(news.items)


def _teller(progress: Progress, repo: str) -> Callable[[int, int], None]:
    told = 0

    def tell(known: int, total: int) -> None:
        nonlocal told
        if known % _TOLD_EVERY == 0 and told < known < total:
            told = known
            progress.tell(f"{repo}: {known:,} of {total:,} pull requests and issues")

    return tell


def _some(repos: Sequence[str]) -> str:
    more = f" and {len(repos) - 3:,} more" if len(repos) > 3 else ""
    return ", ".join(repos[:3]) + more
