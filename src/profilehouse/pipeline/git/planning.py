"""Finds which repository each clone holds, and whether it has changed since it was read."""

import os
from collections.abc import Callable
from datetime import timedelta
from pathlib import Path

from profilehouse.pipeline.git.records import FromClone, Job, key_to_follow, noting_failure
from profilehouse.pipeline.git.repositories import NamedRepo, git_folder
from profilehouse.pipeline.source import Run
from profilehouse.schemas.git.reading import READING_FOLDER
from profilehouse.sources.git.branches import default_branch
from profilehouse.sources.git.clones import open_clone
from profilehouse.sources.git.digests import reading_digest
from profilehouse.sources.git.registry import GIVEN_TWICE, Registry, Repository
from profilehouse.sources.git.stamps import LastLook, Stamps, stamp_of
from profilehouse.sources.git.state import STATE_FOLDER
from profilehouse.warehouse.readings import KeptReading


def jobs_for_clones(run: Run, named: list[NamedRepo], kept: dict[str, KeptReading]) -> list[Job]:
    """A clone whose fetch has failed is read as it is."""
    if not named:
        return []
    planner = _Planner(git_folder(run.request.warehouse), kept, run.request.progress.tell)
    for repo in named:
        if repo.clone and (not repo.error or os.path.isdir(repo.clone)):
            with noting_failure(repo.fail):
                planner.add(repo)
    planner.save()
    return planner.jobs


class _Planner:
    """It takes the clones in the order given, since the first of two namesakes keeps the name."""

    def __init__(
        self, out: Path, kept: dict[str, KeptReading], tell: Callable[[str], None]
    ) -> None:
        (out / STATE_FOLDER).mkdir(parents=True, exist_ok=True)
        self._out, self._registry, self._kept, self._tell = out, Registry(out), kept, tell
        self._names = {key: each.repo for key, each in kept.items()}
        self._stamps = Stamps(out)
        self.jobs: list[Job] = []

    def add(self, repo: NamedRepo) -> None:
        assert repo.clone
        stamp = stamp_of(repo.clone, repo.name or "")  # First, so that a change meanwhile shows.
        look = self._stamps.last_look(repo.clone, stamp)
        if (
            look
            and (known := self._registry.known.get(look.repo_key))
            and self._is_kept(known, look)
        ):
            self._announce(repo, known, look.warning)
            return self.jobs.append(Job(known.key, known.name))
        with open_clone(repo.clone) as clone:
            if not (branch := default_branch(clone)):
                return self._tell(f"Warning: {repo.shown}: there are no commits yet.")
            repository = self._registry.recognise(
                clone, branch.head, repo.name, is_ours=bool(repo.address)
            )
            digest = reading_digest(clone, branch, repository, since=None, until=None)
        self._announce(repo, repository, branch.warning)
        self._stamps.note(
            repo.clone, stamp, LastLook(repository.key, repository.name, digest, branch.warning)
        )
        origin, kept = None, self._kept_of(repository)
        if not kept or kept.digest != digest:
            read_at = self._registry.next_read_at().replace(tzinfo=None)
            if kept:
                read_at = max(read_at, kept.read_at + timedelta(microseconds=1))
            folder = self._folder_of(repository)
            origin = FromClone(str(clone.folder), branch, repository, read_at, folder)
        return self.jobs.append(Job(repository.key, repository.name, origin, repo.fail))

    def save(self) -> None:
        self._registry.save()
        self._stamps.save()

    def _kept_of(self, repository: Repository) -> KeptReading | None:
        return self._kept.get(key_to_follow(repository.key, repository.name, self._names) or "")

    def _is_kept(self, repository: Repository, look: LastLook) -> bool:
        kept = self._kept_of(repository)
        return bool(kept and kept.digest == look.digest and repository.name == look.repo)

    def _announce(self, repo: NamedRepo, repository: Repository, warning: str | None) -> None:
        repo.repo, repo.repo_key = repository.name, repository.key
        if self._registry.was_read_now(repository):
            self._tell(f"Warning: {repo.repo}: {GIVEN_TWICE}")
        if warning:
            self._tell(f"Warning: {repo.repo}: {warning}")
        self._registry.remember(repository)

    def _folder_of(self, repository: Repository) -> Path:
        """The folder follows a repository that is renamed."""
        folder = self._out / repository.folder
        if not folder.exists():
            for earlier in sorted(self._out.glob(f"*-{repository.key[:8]}"))[:1]:
                earlier.rename(folder)
        for profile in folder.glob("*.json"):  # The first release wrote these here.
            profile.unlink()
        return folder / READING_FOLDER
