"""Gitea, through its REST API."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from itertools import count
from typing import Any

from profilehouse.schemas.forge.facts import ISSUE, PULL
from profilehouse.sources.forge.client import Client, NotFoundError, ServerError
from profilehouse.sources.forge.hosts import Host
from profilehouse.sources.forge.records import (
    Account,
    Commit,
    Event,
    Item,
    Listing,
    Repo,
    Stamp,
    moment,
)
from profilehouse.times import in_utc

Json = dict[str, Any]

_PERMISSION = "the scopes read:repository, read:issue and read:user"
_PAGE = 50  # A server may be set to give fewer.
_GHOST = -1  # The number of every deleted user. Gitea's own programs have those below it.
_VERDICTS = {"APPROVED": "approved", "REQUEST_CHANGES": "changes_requested", "COMMENT": "commented"}
_DRAFT_TITLE = re.compile(r"WIP:|\[WIP\]", re.IGNORECASE)


class Gitea:
    lag = timedelta(seconds=2)
    hides_changes = False

    def __init__(self, host: Host, tell: Callable[[str], None]) -> None:
        self.client, self._host = Client(host, _PERMISSION, tell), host

    def repos(self, owner: str) -> Iterator[Repo]:
        for repo in self._all(f"users/{owner}/repos"):  # An organization is a user too.
            yield Repo(repo["full_name"], repo["fork"], repo["archived"])

    def default_branch(self, path: str) -> str | None:
        return self._get(f"repos/{path}")[0]["default_branch"] or None

    def listing(self, path: str, since: datetime | None, start: str | None) -> Listing:
        """The list of issues holds the pull requests too. `start` is the number of a page."""
        place, page = f"repos/{path}/issues", int(start or 1)
        window = {"since": f"{since:%Y-%m-%dT%H:%M:%SZ}"} if since else {}
        try:
            found, headers = self._get(place, state="all", page=page, limit=_PAGE, **window)
        except NotFoundError:
            self.default_branch(path)  # If the repository is there, both are switched off in it.
            return Listing([], 0, None)
        counted = self._get(place, state="all", limit=1)[1] if since else headers
        stamps = [
            Stamp(PULL if one["pull_request"] else ISSUE, one["number"], in_utc(one["updated_at"]))
            for one in found
        ]
        has_more = 'rel="next"' in headers.get("Link", "")
        return Listing(stamps, int(counted["X-Total-Count"]), str(page + 1) if has_more else None)

    def items(self, path: str, kind: str, numbers: Sequence[int]) -> Iterator[Item]:
        for number in numbers:
            with suppress(NotFoundError):
                yield item_of(self._fetch(path, kind, number), self._host.hostname)

    def _fetch(self, path: str, kind: str, number: int) -> Json:
        issue, pull = (f"repos/{path}/{part}/{number}" for part in ("issues", "pulls"))
        # The timeline comes whole if no page is named. Its pages do not tell which is the last.
        saved = {"issue": self._get(issue)[0], "timeline": self._get(f"{issue}/timeline")[0] or []}
        if kind == PULL:
            saved |= {"pull": self._get(pull)[0], "reviews": [*self._all(f"{pull}/reviews")]}
            saved["commits"] = []
            with suppress(NotFoundError, ServerError):  # As when its branches are gone.
                saved["commits"] = [*self._all(f"{pull}/commits", files=False, verification=False)]
        return saved

    def _all(self, place: str, **parameters: Any) -> Iterator[Json]:
        seen = 0
        for page in count(1):
            found, headers = self._get(place, page=page, limit=_PAGE, **parameters)
            yield from found or ()
            if not found or (seen := seen + len(found)) >= int(headers["X-Total-Count"]):
                return

    def _get(self, place: str, **parameters: Any) -> tuple[Any, Any]:
        reply = self.client.ask("GET", f"{self._host.address}/api/v1/{place}", params=parameters)
        return reply.json(), reply.headers


def item_of(saved: Json, host: str) -> Item:
    issue, timeline = saved["issue"], saved["timeline"]
    # What was imported from another forge stands under the name of whoever imported it.
    nobody = (_GHOST, issue["user"]["id"]) if issue["original_author"] else (_GHOST,)

    def account(user: Json | None) -> Account | None:
        if not user or user["id"] in nobody:
            return None
        login = user["login"] + "[bot]" * (user["id"] < _GHOST)
        addresses = [f"{user['login']}@noreply.{host}", user["email"]]
        return Account(user["id"], login, user["full_name"], addresses)

    item = Item(
        issue["number"],
        account(issue["user"]),
        issue["title"],
        [label["name"] for label in issue["labels"] or ()],
        issue["state"],
        moment(issue["created_at"]),
        moment(issue["closed_at"]),
        [
            Event("comment", account(each["user"]), moment(each["created_at"]))
            for each in timeline
            if each["type"] == "comment"
        ],
    )
    if not (pull := saved.get("pull")):
        return item
    assignees = [Event("assignee", account(user), None) for user in pull["assignees"] or ()]
    return item._replace(
        state="merged" if pull["merged"] else pull["state"],
        closed_at=moment(pull["closed_at"]),
        events=[*item.events, *_reviews(saved, account), *_draft_events(timeline), *assignees],
        is_draft=pull["draft"],
        merged_at=moment(pull["merged_at"]),
        merger=account(pull["merged_by"]),
        merge_sha=pull["merge_commit_sha"],
        base_branch=pull["base"]["ref"],
        lines_added=pull.get("additions"),
        lines_deleted=pull.get("deletions"),
        commits=[_commit(each, account(each["author"])) for each in reversed(saved["commits"])],
    )


def _reviews(saved: Json, account: Callable[[Json], Account | None]) -> Iterator[Event]:
    """A review's own time is when it was begun. The timeline says when it was submitted."""
    times = {e["review_id"]: e["created_at"] for e in saved["timeline"] if e["type"] == "review"}
    for each in saved["reviews"]:
        if verdict := _VERDICTS.get(each["state"]):  # The others are pending, or only asked for.
            at = moment(times.get(each["id"], each["submitted_at"]))
            yield Event("review", account(each["user"]), at, verdict, each["dismissed"])


def _draft_events(timeline: list[Json]) -> Iterator[Event]:
    """A draft is marked by its title."""
    for each in (each for each in timeline if each["type"] == "change_title"):
        was, is_now = (bool(_DRAFT_TITLE.match(each[key])) for key in ("old_title", "new_title"))
        if was != is_now:
            yield Event("draft" if is_now else "ready", None, moment(each["created_at"]))


def _commit(saved: Json, account: Account | None) -> Commit:
    author, committer = saved["commit"]["author"], saved["commit"]["committer"]
    who = (author["name"], author["email"], account)
    at, message = moment(author["date"]), saved["commit"]["message"]
    return Commit(saved["sha"], *who, at, committer["name"], message)
