"""Builds the demo's repositories with git itself."""

from collections.abc import Iterable, Iterator
from datetime import UTC, datetime, time
from pathlib import Path

from profilehouse.demo.histories import PLAN, InventedCommit, invent_history
from profilehouse.demo.profiles import InventedProfile
from profilehouse.schemas.roster import RosterRow
from profilehouse.sources.git.git import Git

_STRAY = "Wilma Strayhorn <wilma@example.com>"


def write_repositories(
    folder: Path, seed: int, end: datetime, paged: InventedProfile
) -> list[Path]:
    """The last belongs to somebody who also has a page, and ends in a commit for `force_push`."""
    histories = {one["name"]: invent_history(one, seed, end) for one in PLAN["projects"]}
    histories[paged.cards[0].repo] = _history_of(paged, end)
    return [_write(folder, name, commits) for name, commits in histories.items()]


def force_push(repository: Path) -> None:
    Git(repository).run("update-ref", "refs/heads/main", "main~")


def roster_rows() -> list[RosterRow]:
    teamed = [person for person in PLAN["people"].values() if "team" in person]
    names = ((person["signatures"][0][1].partition(" <")[0], person["team"]) for person in teamed)
    return [
        RosterRow("teams.csv", line, names=[name], team=team)
        for line, (name, team) in enumerate(names, 2)
    ]


def _history_of(paged: InventedProfile, end: datetime) -> Iterator[InventedCommit]:
    notes = ""
    for month in reversed(paged.months):
        notes += f"- Notes of {month.month:%B %Y}\n"
        when, files = datetime.combine(month.month, time(12)), {"NOTES.md": notes}
        yield InventedCommit(f"{paged.name} <notes@example.com>", when, "docs: add notes", files)
    yield InventedCommit(_STRAY, end, "Pushed by mistake", {"scratch.txt": "Oops\n"})


def _write(folder: Path, name: str, commits: Iterable[InventedCommit]) -> Path:
    path = folder / f"{name.replace('/', '-')}.git"
    path.mkdir(parents=True)
    git = Git(path)
    git.run("init", "--bare", "--initial-branch=main", "--template=")
    git.run("config", "remote.origin.url", f"https://forge.example/{name}")
    git.run("fast-import", "--quiet", stdin=b"".join(map(_as_stream, commits)))
    return path


def _as_stream(commit: InventedCommit) -> bytes:
    signature = f"{commit.author} {commit.when.replace(tzinfo=UTC).timestamp():.0f} +0000"
    head = f"commit refs/heads/main\nauthor {signature}\ncommitter {signature}\n"
    changes = (
        f"M 644 inline {path}\n".encode() + _data(text) for path, text in commit.files.items()
    )
    tag = f"reset refs/tags/{commit.tag}\nfrom refs/heads/main\n" * bool(commit.tag)
    return head.encode() + _data(commit.message.strip()) + b"".join(changes) + tag.encode()


def _data(text: str) -> bytes:
    return b"data %d\n%s\n" % (len(text.encode()), text.encode())
