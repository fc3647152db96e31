"""Invents the pull requests and issues of one of the demo's repositories."""

from collections import Counter
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from profilehouse.demo.world import seeded
from profilehouse.pipeline.forge.staging import write_staged
from profilehouse.schemas.forge.facts import ISSUE, PULL
from profilehouse.sources.forge.reading import Cursor, News
from profilehouse.sources.forge.records import Account, Commit, Event, Item
from profilehouse.sources.forge.saving import with_news
from profilehouse.sources.git.git import Git
from profilehouse.sources.git.remotes import read_remotes
from profilehouse.warehouse.connection import Connection, value_of
from profilehouse.warehouse.forges import load_forges

_HOST = "forge.example"
_REVIEWER = Account(900, "odalys", "Odalys Fenwick", (f"odalys@{_HOST}",))  # Never commits.
_WAITING = 4
_KNOWN_BY_ONE = "(billing)"  # Nobody else can review it.


def add_reviews(draft: Connection, clone: Path, seed: int) -> None:
    """As if its forge had been read: a request for each commit, and a few that still wait."""
    repo = read_remotes(Git(clone), clone)[0].path
    commits, rng = list(_commits(clone)), seeded(seed, "reviews", repo)
    news = News(Cursor(is_complete=True, default_branch="main"))
    for kind, item in _items(commits, rng):
        number = len(news.items) + 1
        news.items[kind, number] = (_when(commits[-1]), item._replace(number=number))
    repo_key = value_of(draft, "select repo_key from _kept.reading_repository where repo = ?", repo)
    heading = {"repo_key": repo_key, "repo": repo, "path": repo, "host": _HOST}
    facts = with_news({}, news, heading | {"read_at": _when(commits[-1])})
    with TemporaryDirectory() as folder:
        load_forges(draft, [write_staged(facts, "", Path(folder))])


def _commits(clone: Path) -> Iterator[Commit]:
    accounts: dict[str, Account] = {}
    log = Git(clone).ask("log", "--reverse", "--format=%H%x09%an%x09%ae%x09%at%x09%s") or ""
    for sha, name, address, seconds, subject in (line.split("\t") for line in log.splitlines()):
        login = name.lower().replace(" ", "-")
        own = Account(len(accounts) + 1, login, name, (f"{login}@{_HOST}",))
        when = datetime.fromtimestamp(int(seconds), UTC).replace(tzinfo=None)
        yield Commit(sha, name, address, accounts.setdefault(name, own), when, name, subject)


def _items(commits: list[Commit], rng: Random) -> Iterator[tuple[str, Item]]:
    for place, commit in enumerate(commits):
        near = Counter(one.account for one in commits[max(place - 40, 0) : place])
        regulars = (one for one, _ in near.most_common(3) if one != commit.account)
        others = [one for one in regulars if one and " " in (one.name or "")]
        yield PULL, _merged(commit, rng.choice([*others, _REVIEWER]), rng)
        if place % 6 == 0 and others:
            opened = _when(commit) - timedelta(days=rng.uniform(3, 30))
            reply = Event("comment", others[0], opened + timedelta(hours=rng.uniform(1, 60)))
            title = f"Asked for: {commit.message.partition(': ')[2]}"
            yield (
                ISSUE,
                Item(0, commit.account, title, [], "closed", opened, _when(commit), [reply]),
            )
    for commit in rng.sample(commits[-30:], _WAITING):
        title = f"Follow up on {commit.message.partition(': ')[2]}"
        item = Item(0, commit.account, title, [], "open", _when(commit), None, [])
        yield PULL, item._replace(base_branch="main", lines_added=40, lines_deleted=3)


def _merged(commit: Commit, reviewer: Account, rng: Random) -> Item:
    lines = round(rng.lognormvariate(3.5, 1.3)) + 1
    merged_at = _when(commit)
    took = timedelta(hours=rng.lognormvariate(1.5, 0.8) * lines**0.4)
    review = Event("review", reviewer, merged_at - took * rng.uniform(0, 0.6), "approved")
    is_reviewed = rng.random() < 0.9 and _KNOWN_BY_ONE not in commit.message
    item = Item(0, commit.account, commit.message, [], "merged", merged_at - took, merged_at, [])
    return item._replace(
        events=[review] * is_reviewed,
        merged_at=merged_at,
        merger=reviewer if is_reviewed and reviewer != _REVIEWER else commit.account,
        merge_sha=commit.sha,
        base_branch="main",
        lines_added=lines,
        lines_deleted=lines // 4,
        commits=[commit],
    )


def _when(commit: Commit) -> datetime:
    assert commit.authored_at
    return commit.authored_at
