"""From local clones to raw profile files: one for each person and repository."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path

from filelock import FileLock

from profilehouse.errors import ProfilehouseError
from profilehouse.sources.git.attributes import read_marks
from profilehouse.sources.git.branches import Branch, default_branch
from profilehouse.sources.git.clones import Clone, open_clone
from profilehouse.sources.git.commits import Commit, History, read_history
from profilehouse.sources.git.documents import Document, commits_have, keyed, notes_on, profiles_of
from profilehouse.sources.git.folders import publish
from profilehouse.sources.git.git import GitError
from profilehouse.sources.git.mailmap import read_mailmap
from profilehouse.sources.git.measures import UNKNOWN, Measure, measure_commits, rules_key
from profilehouse.sources.git.people import identify
from profilehouse.sources.git.registry import Registry, Repository
from profilehouse.sources.git.remotes import without_credentials
from profilehouse.sources.git.state import STATE_FOLDER, MeasureCache

Progress = Callable[[str, int, int], None]

_SHALLOW = (
    "this clone is shallow, so its totals are too low and are marked incomplete. "
    "Run `git fetch --unshallow` in it."
)


@dataclass
class RepoReading:
    """What became of one repository."""

    repo: str
    """Its name; the path as given if it could not be read or has no commits."""
    people: int = 0
    commits: int = 0
    new_commits: int = 0
    """Commits whose diffs were read now, not taken from the cache."""
    warnings: list[str] = field(default_factory=list)
    error: str | None = None


def write_profiles(
    repos: Sequence[str],
    out: Path,
    *,
    since: date | None = None,
    until: date | None = None,
    progress: Progress | None = None,
) -> list[RepoReading]:
    """Read each clone into `out`. Both days are included in the range.

    `progress` is told a repository's name, the diffs read so far and the number to read.
    """
    if since and until and since > until:
        raise ProfilehouseError(f"The range from {since} to {until} is empty. Swap the two days.")
    with _locked(out):
        reader = _Reader(out, Registry(out), since, until, progress)
        return [reader.read(path) for path in repos]


@contextmanager
def _locked(out: Path) -> Iterator[None]:
    lock = FileLock(out / STATE_FOLDER / "lock")
    try:
        (out / STATE_FOLDER).mkdir(parents=True, exist_ok=True)
        lock.acquire()
    except OSError as error:
        message = f"{out}: cannot write here ({error.strerror}). Choose another folder."
        raise ProfilehouseError(message) from None
    try:
        yield
    finally:
        lock.release()


@dataclass(frozen=True)
class _Reader:
    out: Path
    registry: Registry
    since: date | None
    until: date | None
    progress: Progress | None

    def read(self, path: str) -> RepoReading:
        shown = without_credentials(path)
        try:
            with open_clone(path) as clone:
                if branch := default_branch(clone):
                    return self._read_branch(clone, branch)
                return RepoReading(shown, warnings=["there are no commits yet."])
        except GitError as error:
            return RepoReading(shown, error=f"{shown}: {error}. Check the clone with `git fsck`.")
        except (ProfilehouseError, OSError) as error:
            return RepoReading(shown, error=f"{shown}: {error}")

    def _read_branch(self, clone: Clone, branch: Branch) -> RepoReading:
        history = read_history(clone.store, branch.head)
        repository = self.registry.recognise(clone, history.root, branch.head)
        if self.registry.was_read_now(repository):
            warning = f"it was given twice; the clone at {clone.folder} was left out."
            return RepoReading(repository.name, warnings=[warning])
        commits = [commit for commit in history.commits if self._is_in_range(commit)]
        measures, new = self._measure(clone, repository, history, commits)
        entries = list(keyed(commits, measures))
        people = identify(history.commits, read_mailmap(clone, branch), repository.key)
        heading = self._heading(repository, history, commits)
        profiles = [heading | profile for profile in profiles_of(entries, people)]
        publish(self.out / repository.folder, profiles, self.registry.next_read_at)
        self.registry.remember(repository)
        warnings = [*self._warnings(branch, history, commits)]
        warnings += [note["message"] for note in notes_on(entries)]
        return RepoReading(repository.name, len(profiles), len(commits), new, warnings)

    def _is_in_range(self, commit: Commit) -> bool:
        if commit.day is None:
            return not (self.since or self.until)
        return (self.since or date.min) <= commit.day <= (self.until or date.max)

    def _measure(
        self, clone: Clone, repository: Repository, history: History, commits: list[Commit]
    ) -> tuple[dict[str, Measure], int]:
        marks = read_marks(clone.store, repository.traits.head)
        cache = MeasureCache(self.out, repository.key, rules_key(marks))
        # A commit whose parent is cut off would seem to have added the whole tree.
        known = dict.fromkeys(history.cut_off, UNKNOWN) | cache.load()
        measures = {each.id: known[each.id] for each in history.commits if each.id in known}
        new = [commit.id for commit in reversed(commits) if commit.id not in measures]
        cached = len(measures)
        for batch in measure_commits(clone.store, marks, new):
            measures |= batch
            if self.progress:
                self.progress(repository.name, len(measures) - cached, len(new))
        cache.save(measures)
        return measures, len(new)

    def _heading(self, repository: Repository, history: History, commits: list[Commit]) -> Document:
        return {
            "repo": repository.name,
            "repo_key": repository.key,
            "is_shallow": bool(history.cut_off),
            "since": self.since.isoformat() if self.since else None,
            "until": self.until.isoformat() if self.until else None,
            "repo_commits": len(commits),
        }

    def _warnings(self, branch: Branch, history: History, commits: list[Commit]) -> Iterator[str]:
        if branch.warning:
            yield branch.warning
        if history.cut_off:
            yield _SHALLOW
        if not commits:
            yield "no commit is in the range, so it has no profiles."
        undated = sum(commit.day is None for commit in history.commits)
        if undated and (self.since or self.until):
            yield f"{commits_have(undated)} an impossible author date, which is in no range."
