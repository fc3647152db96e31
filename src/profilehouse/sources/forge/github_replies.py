"""Reads a pull request or an issue out of GitHub's reply."""

from collections.abc import Iterator
from typing import Any

from profilehouse.schemas.forge.facts import VERDICTS
from profilehouse.sources.forge.records import Account, Commit, Event, Item, moment

Node = dict[str, Any]

_DRAFT_EVENTS = {"ReadyForReviewEvent": "ready", "ConvertToDraftEvent": "draft"}


def item_of(node: Node, host: str) -> Item:
    comments = (
        Event("comment", _account(each["author"], host), moment(each["createdAt"]))
        for each in nodes_of(node["comments"])
    )
    item = Item(
        node["number"],
        _account(node["author"], host),
        node["title"],
        [label["name"] for label in nodes_of(node["labels"])],
        node["state"].lower(),
        moment(node["createdAt"]),
        moment(node["closedAt"]),
        list(comments),
    )
    if "isDraft" not in node:
        return item
    commits = [*(each["commit"] for each in nodes_of(node["commits"])), node["mergeCommit"]]
    return item._replace(
        events=[*item.events, *_pull_events(node, host)],
        is_draft=node["isDraft"],
        merged_at=moment(node["mergedAt"]),
        merger=_account(node["mergedBy"], host),
        merge_sha=node["mergeCommit"] and node["mergeCommit"]["oid"],
        base_branch=node["baseRefName"],
        lines_added=node["additions"],
        lines_deleted=node["deletions"],
        commits=[_commit(each, host) for each in commits if each],
    )


def _pull_events(node: Node, host: str) -> Iterator[Event]:
    verdicts: dict[str, str] = {}  # A dismissed review's is only in the timeline.
    for each in nodes_of(node["timelineItems"]):
        if each["__typename"] in _DRAFT_EVENTS:
            yield Event(_DRAFT_EVENTS[each["__typename"]], None, moment(each["createdAt"]))
        elif each.get("review"):
            verdicts[each["review"]["id"]] = each["previousReviewState"]
    for each in nodes_of(node["reviews"]):
        if each["submittedAt"] and each["state"] != "PENDING":
            verdict = (verdicts.get(each["id"]) or each["state"]).lower()
            who, at = _account(each["author"], host), moment(each["submittedAt"])
            is_dismissed = each["state"] == "DISMISSED"
            yield Event("review", who, at, verdict if verdict in VERDICTS else None, is_dismissed)
    for each in nodes_of(node["assignees"]):
        yield Event("assignee", _account(each, host), None)


def _commit(node: Node, host: str) -> Commit:
    author, committer = node["author"] or {}, node["committer"] or {}
    who = (author.get("name"), author.get("email"), _account(author.get("user"), host))
    at, subject = moment(author.get("date")), node.get("messageHeadline") or ""
    # GitHub is the committer of what its author does on the site.
    by = author if committer.get("name") == "GitHub" else committer
    return Commit(node["oid"], *who, at, by.get("name"), subject)


def _account(node: Node | None, host: str) -> Account | None:
    """A deleted account is null, or in some places the one account that stands for them all."""
    if not node or node["login"] == "ghost":
        return None
    login = node["login"] + "[bot]" * (node["__typename"] == "Bot")
    number = node.get("databaseId") or login
    addresses = [f"{mailbox}@users.noreply.{host}" for mailbox in (f"{number}+{login}", login)]
    return Account(number, login, node.get("name"), addresses)


def nodes_of(page: Node | None) -> list[Node]:
    return [node for node in (page or {}).get("nodes") or () if node]
