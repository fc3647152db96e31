"""GitHub and GitHub Enterprise, through GraphQL."""

import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from typing import Any

from profilehouse.schemas.forge.facts import ISSUE, PULL
from profilehouse.sources.forge import github_queries as queries
from profilehouse.sources.forge.client import Client, ForgeError, NotFoundError, ServerError
from profilehouse.sources.forge.github_replies import Node, item_of, nodes_of
from profilehouse.sources.forge.hosts import GITHUB_COM, Host
from profilehouse.sources.forge.records import Item, Listing, Repo, Stamp
from profilehouse.times import in_utc

_PERMISSION = "read access to Contents, Issues and Pull requests (a classic token: the repo scope)"
_MOST_AT_ONCE = {PULL: 50, ISSUE: 100}


class _PartialError(ServerError):
    """GitHub answered, but left out some of what was asked."""

    def __init__(self, message: str, reply: Node) -> None:
        super().__init__(message)
        failed = {error["path"][1] for error in reply["errors"]}
        given: Node = reply["data"].get("repository") or {}
        self.sound = {name: node for name, node in given.items() if name not in failed}


class GitHub:
    lag = timedelta(minutes=10)
    hides_changes = True

    def __init__(self, host: Host, tell: Callable[[str], None]) -> None:
        self.client, self._host = Client(host, _PERMISSION, tell), host
        is_cloud = host.name == GITHUB_COM or host.name.endswith(".ghe.com")
        self._url = (
            f"https://api.{host.name}/graphql" if is_cloud else f"{host.address}/api/graphql"
        )
        self._at_once: dict[tuple[str, str], int] = {}  # Where less had to be asked for.

    def repos(self, owner: str) -> Iterator[Repo]:
        page: Node = {"pageInfo": {"hasNextPage": True, "endCursor": None}}
        while page["pageInfo"]["hasNextPage"]:
            data = self._query(queries.REPOS, owner=owner, after=page["pageInfo"]["endCursor"])
            if not data["repositoryOwner"]:
                raise NotFoundError(f"{self._host.name} has no organization or user {owner}.")
            page = data["repositoryOwner"]["repositories"]
            for node in nodes_of(page):
                yield Repo(node["nameWithOwner"], node["isFork"], node["isArchived"])

    def default_branch(self, path: str) -> str | None:
        branch = self._repository(path, queries.DEFAULT_BRANCH)["defaultBranchRef"]
        return branch["name"] if branch else None

    def listing(self, path: str, since: datetime | None, start: str | None) -> Listing:
        """Both kinds in one request. `start` holds the cursor of each kind that has more."""
        cursors = json.loads(start) if start else dict.fromkeys((PULL, ISSUE))
        order = "UPDATED_AT" if since else "CREATED_AT"
        lists = self._repository(path, queries.LISTING, order=order, **cursors)
        stamps, rest = [], {}
        for kind in cursors:
            found = [
                Stamp(kind, n["number"], in_utc(n["updatedAt"])) for n in nodes_of(lists[kind])
            ]
            stamps += (wanted := [one for one in found if not since or one.updated_at >= since])
            if lists[kind]["pageInfo"]["hasNextPage"] and wanted == found:
                rest[kind] = lists[kind]["pageInfo"]["endCursor"]
        total = sum(each["totalCount"] for each in lists.values())
        return Listing(stamps, total, json.dumps(rest) if rest else None)

    def items(self, path: str, kind: str, numbers: Sequence[int]) -> Iterator[Item]:
        """Asks for half as many whenever a query times out, and singly for any that fails."""
        while batch := numbers[: self._at_once.get((path, kind), _MOST_AT_ONCE[kind])]:
            try:
                nodes = self._repository(path, queries.items(kind, batch), is_heavy=len(batch) > 1)
            except _PartialError as error:
                nodes = error.sound
                for number in batch if len(batch) > 1 else ():
                    if f"n{number}" not in nodes:
                        yield from self.items(path, kind, [number])
            except ServerError:
                if len(batch) == 1:
                    raise
                self._at_once[path, kind] = len(batch) // 2
                continue
            numbers = numbers[len(batch) :]
            for node in filter(None, nodes.values()):
                with suppress(_PartialError):
                    yield item_of(self._whole(path, kind, node), self._host.hostname)

    def _whole(self, path: str, kind: str, node: Node) -> Node:
        """Follows each list in an item to its end."""
        for name in queries.LISTS_OF[kind]:
            page = node[name]
            while page and page["pageInfo"]["hasNextPage"]:
                place = {"number": node["number"], "after": page["pageInfo"]["endCursor"]}
                item = self._repository(path, queries.rest_of_list(kind, name), **place)["item"]
                page = item and item[name]
                node[name]["nodes"] += nodes_of(page)
        return node

    def _repository(self, path: str, query: str, **variables: Any) -> Node:
        owner, name = path.split("/")
        repository: Node = self._query(query, owner=owner, name=name, **variables)["repository"]
        return repository

    def _query(self, query: str, *, is_heavy: bool = False, **variables: Any) -> Node:
        if not self._host.variable:
            raise ForgeError(self.client.refusal(f"{self._host.name} answers only to a token"))
        body = {"query": query, "variables": variables}
        reply: Node = self.client.ask("POST", self._url, json=body, is_heavy=is_heavy).json()
        errors = reply.get("errors") or ()
        for error in errors:
            cause, kind = f"{self._host.name} said: {error['message']}", error.get("type")
            if kind == "NOT_FOUND" and _is_local(error):
                continue  # The item was deleted or moved since it was listed.
            if kind in ("NOT_FOUND", "FORBIDDEN", "INSUFFICIENT_SCOPES"):
                raise ForgeError(self.client.refusal(cause))
            message = f"{self.client.shown(cause)}. Run again later."
            is_partial = reply.get("data") and all(map(_is_local, errors))
            raise _PartialError(message, reply) if is_partial else ServerError(message)
        data: Node = reply["data"]
        return data


def _is_local(error: Node) -> bool:
    """It is about one part of a repository, such as an item."""
    return len(error.get("path") or ()) > 1
