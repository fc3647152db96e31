"""A small stand-in for GitHub's GraphQL API on 127.0.0.1, with invented people.

with github_server() as hub:
    hub.repos["acme/tide"] = [pull(1, ANA, day=1, reviews=[review(BEN, day=2)], merged=(BEN, 3))]
"""

import json
import threading
from contextlib import contextmanager
from datetime import datetime, timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import graphql

TOKEN = "ghp_0nlyF0rThisTest"
START = datetime(2025, 3, 1)


def at(day):
    """Days, or parts of one, from the start of March 2025."""
    return None if day is None else f"{START + timedelta(days=day):%Y-%m-%dT%H:%M:%SZ}"


def user(number, login, name=None, kind="User"):
    return {"__typename": kind, "databaseId": number, "login": login, "name": name}


def comment(who, day):
    return {"author": who, "createdAt": at(day), "body": "A private remark"}


def review(who, day, state="APPROVED"):
    return {"id": f"{state}{day}", "author": who, "submittedAt": at(day), "state": state}


def ready(day):
    return {"__typename": "ReadyForReviewEvent", "createdAt": at(day)}


def drafted(day):
    return {"__typename": "ConvertToDraftEvent", "createdAt": at(day)}


def dismissal(of, verdict):
    return {"__typename": "ReviewDismissedEvent", "review": of, "previousReviewState": verdict}


def commit(sha, author, linked=None, date=None, committer=None, subject=""):
    """`author` is `Name <address>`, and `linked` the account that has that address."""
    name, _, address = author.removesuffix(">").partition(" <")
    signature = {"name": name, "email": address, "date": date or at(0), "user": linked}
    people = {"author": signature, "committer": {"name": committer or name}}
    return {"oid": sha, "messageHeadline": subject} | people


def issue(number, who, day=0, closed=None, updated=None, labels=(), **fields):
    return {
        "__typename": "Issue",
        "number": number,
        "title": f"Item {number}",
        "author": who,
        "state": "OPEN" if closed is None else "CLOSED",
        "createdAt": at(day),
        "closedAt": at(closed),
        "updatedAt": at(updated or closed or day),
        "labels": [{"name": label} for label in labels],
        "comments": [],
    } | fields


def pull(number, who, day=0, merged=None, closed=None, commits=(), merge=None, **fields):
    """`merged` says by whom and on which day, and `merge` is the commit that this made."""
    merger, merge_day = merged or (None, None)
    defaults = {
        "__typename": "PullRequest",
        "isDraft": False,
        "baseRefName": "main",
        "additions": 5,
        "deletions": 1,
        "mergedAt": at(merge_day),
        "mergedBy": merger,
        "mergeCommit": merge,
        "commits": [{"commit": each} for each in commits],
        **{name: [] for name in ("assignees", "reviews", "timelineItems")},
    } | ({"state": "MERGED"} if merged else {})
    return issue(number, who, day, merge_day if merged else closed, **(defaults | fields))


class _MissingError(Exception):
    """It ends the answer, with GitHub's NOT_FOUND."""


class _Answer:
    """Gives exactly the fields that a query selects, and a list by the page."""

    def __init__(self, hub, query, variables):
        self.hub, self.variables, self.errors = hub, variables, []
        self.operation, *fragments = graphql.parse(query).definitions
        self.fragments = {fragment.name.value: fragment for fragment in fragments}

    def body(self):
        root = {"repository": self._repository, "repositoryOwner": self._owner}
        try:
            data = self._select(self.operation, root)
        except _MissingError as error:
            data = {"repository": None}
            self.errors.append({"type": "NOT_FOUND", "path": ["repository"], "message": str(error)})
        return {"data": data} | ({"errors": self.errors} if self.errors else {})

    def _select(self, asked, value):
        if value is None or not asked.selection_set:
            return value
        if isinstance(value, list):
            return [self._select(asked, each) for each in value]
        found = {}
        for part in asked.selection_set.selections:
            if part.kind == "field":
                found[(part.alias or part.name).value] = self._select(part, self._of(part, value))
                continue
            fragment = self.fragments[part.name.value] if part.kind == "fragment_spread" else part
            if fragment.type_condition.name.value == value["__typename"]:
                found |= self._select(fragment, value)
        return found

    def _of(self, field, parent):
        given = {
            each.name.value: graphql.value_from_ast_untyped(each.value, self.variables)
            for each in field.arguments or ()
        }
        value = parent.get(field.name.value)
        if callable(value):
            return value(**given)
        return self._page(value, **given) if "first" in given else value

    def _page(self, nodes, first, after=None, **arguments):
        if order := arguments.get("orderBy"):
            field = {"UPDATED_AT": "updatedAt", "CREATED_AT": "createdAt"}[order["field"]]
            nodes = sorted(nodes, key=lambda node: (node[field], node["number"]), reverse=True)
        start = int(after) if isinstance(after, str) else 0
        end = start + min(first, self.hub.page_size)
        more = {"hasNextPage": end < len(nodes), "endCursor": str(end)}
        return {"nodes": nodes[start:end], "totalCount": len(nodes), "pageInfo": more}

    def _owner(self, login):
        paths = [path for path in self.hub.repos if path.startswith(f"{login}/")]
        repos = [
            {"nameWithOwner": path, "isFork": "fork" in path, "isArchived": "old" in path}
            for path in paths
        ]
        return {"repositories": repos} if repos else None

    def _repository(self, owner, name):
        if (items := self.hub.repos.get(f"{owner}/{name}")) is None:
            raise _MissingError(f"Could not resolve to a Repository with the name '{name}'.")

        def item(number):
            found = next((each for each in items if each["number"] == number), None)
            if not found or number in self.hub.broken:
                kind = "SERVICE_UNAVAILABLE" if found else "NOT_FOUND"
                self.errors.append(
                    {"type": kind, "path": ["repository", f"n{number}"], "message": "No"}
                )
                return None
            self.hub.items_given.append(number)
            return found

        return {
            "defaultBranchRef": {"name": "main"},
            "pullRequests": [each for each in items if each["__typename"] == "PullRequest"],
            "issues": [each for each in items if each["__typename"] == "Issue"],
            "pullRequest": item,
            "issue": item,
        }


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        hub, asked = self.server, json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        hub.requests.append(asked | {"path": self.path, "token": self.headers["Authorization"]})
        status, body, headers = hub.fault(len(hub.requests), asked["query"]) or (200, None, {})
        if body is None and self.headers["Authorization"] != f"Bearer {TOKEN}":
            status, body = 401, {"message": f"Bad credentials: {self.headers['Authorization']}"}
        body = _Answer(hub, **asked).body() if body is None else body
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write((body if isinstance(body, str) else json.dumps(body)).encode())

    def do_GET(self):
        """As git asks."""
        hub = self.server
        hub.requests.append({"path": self.path, "token": self.headers["Authorization"]})
        status, _, headers = hub.fault(len(hub.requests), self.path) or (404, "", {})
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()

    def log_message(self, *_):
        pass


@contextmanager
def github_server():
    """`fault(count, query)` may give a status, a body and headers to answer with instead."""
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as hub:
        hub.address = f"http://127.0.0.1:{hub.server_port}"
        hub.repos, hub.requests, hub.items_given, hub.broken = {}, [], [], set()
        hub.page_size, hub.fault = 100, lambda count, query: None
        threading.Thread(target=hub.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield hub
        finally:
            hub.shutdown()


def spent_limit(seconds=3000):
    reset = str(int(datetime.now().timestamp()) + seconds)
    body = {"errors": [{"type": "RATE_LIMITED", "message": "API rate limit exceeded."}]}
    return 200, body, {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset": reset}
