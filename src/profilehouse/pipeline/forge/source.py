"""A forge as a source: the pull requests, reviews and issues of the run's repositories."""

from profilehouse.errors import ProfilehouseError
from profilehouse.pipeline.forge.places import places_of
from profilehouse.pipeline.forge.records import StagedForges
from profilehouse.pipeline.git.source import StagedRepos
from profilehouse.pipeline.source import Run, Source, Staged
from profilehouse.schemas.forge.derived import DERIVED_TABLES
from profilehouse.sources.forge.hosts import named_hosts
from profilehouse.transforms.people.erasure import Erasures
from profilehouse.warehouse.connection import Connection
from profilehouse.warehouse.forges import (
    SOURCE,
    kept_facts,
    kept_headings,
    load_forges,
    remember_forgotten,
)
from profilehouse.warehouse.tables import by_repository


def stage(run: Run) -> StagedForges:
    staged = StagedForges()
    if run.request.forge:
        _read(run, staged)
    staged.has_news = bool(staged.folders)
    if run.derives_again and run.stored:
        for repo_key in kept_headings(run.stored).keys() - staged.repo_keys:
            from profilehouse.pipeline.forge.staging import write_staged

            facts = kept_facts(run.stored, repo_key)
            staged.folders.append(write_staged(facts, run.words, run.lock.new_folder()))
    return staged


def _read(run: Run, staged: StagedForges) -> None:
    from profilehouse.pipeline.forge.reading import read_host

    of_git, hosts = run.staged["git"], named_hosts(run.request.forge)
    assert isinstance(of_git, StagedRepos)
    places = places_of(of_git.named, hosts, kept_headings(run.stored) if run.stored else {})
    staged.counts["forge_items"] = 0
    for host in hosts:
        if own := [place for place in places if place.host == host]:
            try:
                read_host(run, host, own, staged)
            except ProfilehouseError as error:
                staged.errors.append(f"{host.name}: {error}")
        elif not of_git.errors:
            run.request.progress.tell(
                f"Warning: none of this run's repositories is on {host.name}, so it was not "
                "asked. Name them with --git or --git-org. A clone is where its origin is."
            )
    staged.counts["forge_errors"] = len(staged.errors)


def load(run: Run, draft: Connection, staged: Staged) -> None:
    assert isinstance(staged, StagedForges)
    remember_forgotten(draft, staged.forgotten)
    load_forges(draft, staged.folders)


def erase(run: Run, draft: Connection, erasures: Erasures, has_erased: bool) -> bool:
    """Whoever was forgotten before this run was left out when the news were staged."""
    folders = []
    for repo_key, heading in kept_headings(draft).items() if has_erased else ():
        from profilehouse.pipeline.forge.staging import without_forgotten, write_staged

        kept = kept_facts(draft, repo_key)
        facts, forgotten = without_forgotten(kept, kept, erasures)
        if facts["forge_repository"]["digest"][0] != heading["digest"]:
            remember_forgotten(draft, forgotten)
            folders.append(write_staged(facts, run.words, run.lock.new_folder()))
    load_forges(draft, folders)
    return bool(folders)


FORGE = Source(
    SOURCE,
    code=("schemas/forge/*", "transforms/forge/*", "transforms/git/ai_tools.*"),
    derived=tuple(map(by_repository, DERIVED_TABLES)),
    stage=stage,
    load=load,
    erase=erase,
)
