"""Checks and parses a version 1 git profile, which docs/git-formats.md describes."""

import json
from datetime import date, datetime
from typing import Any, NamedTuple, TypeVar

from profilehouse.schemas.columns import MOST_COUNT, MOST_LINES
from profilehouse.times import in_utc
from profilehouse.transforms.pages.months import is_possible
from profilehouse.transforms.pages.record import NotAProfileError

FORMAT = "profilehouse-git-profile"
NEWEST_VERSION = 1

Value = TypeVar("Value")
Record = dict[str, Any]


class Sighting(NamedTuple):
    text: str
    read_at: datetime | None = None
    repo_commits: int | None = None


def is_json(text: str) -> bool:
    return text.startswith("{") and text[1:20].lstrip().startswith(('"', "}"))


def split_reading(text: str) -> Sighting:
    """The profile apart from the facts of its reading, so that an unchanged one is kept once."""
    try:
        profile = json.loads(text)
        if profile["format"] != FORMAT:
            return Sighting(text)
        read_at = in_utc(datetime.fromisoformat(profile.pop("read_at")))
    except (ValueError, KeyError, TypeError, RecursionError, OverflowError):
        return Sighting(text)
    profile["read_at"] = True
    total = profile.get("repo_commits")
    repo_commits = profile.pop("repo_commits") if _is_count(total) else None
    canonical = json.dumps(profile, ensure_ascii=False, separators=(",", ":"), sort_keys=True)
    return Sighting(canonical.encode(errors="replace").decode(), read_at, repo_commits)


def _is_count(value: object) -> bool:
    return type(value) is int and 0 <= value <= MOST_COUNT


def parse_profile(text: str) -> Record:
    """The profile's fields with their types. A commit's `day` is the first of its month."""
    profile = _load(text)
    try:
        commits = list(map(_commit, _required(profile, "commits", list)))
        if len({(commit["sha"], commit["role"]) for commit in commits}) < len(commits):
            raise ValueError("a commit's `key` stands twice")
        notes = list(map(_note, _optional(profile, "notes", list) or ()))
        return _person(profile) | {"commits": commits, "notes": notes}
    except (ValueError, TypeError, AttributeError) as error:
        raise NotAProfileError(
            f"a damaged git profile ({error}). Read the repository again, with --git"
        ) from None


def why_no_profile(text: str) -> str | None:
    try:
        _load(text)
    except NotAProfileError as error:
        return str(error)
    return None


def _load(text: str) -> Record:
    try:
        profile: Record = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise NotAProfileError(f"broken JSON ({error}). Write the file again") from None
    if profile.get("format") != FORMAT:
        raise NotAProfileError(
            "JSON that is no git profile. Ship crawled pages as JSON Lines (.jsonl) instead"
        )
    if (version := profile.get("version")) != NEWEST_VERSION:
        raise NotAProfileError(
            f"a git profile of version {str(version)[:20]}, and this release reads version "
            f"{NEWEST_VERSION}. Upgrade Profilehouse"
        )
    if profile.get("read_at") is not True:
        raise NotAProfileError("a git profile with no time in `read_at`. Write it again")
    if profile.get("repo_commits") is not None:  # `split_reading` takes out a sound one.
        raise NotAProfileError("a git profile with no count in `repo_commits`. Write it again")
    return profile


def _person(profile: Record) -> Record:
    addresses = _texts(profile, "address_keys")
    if not addresses or not all(addresses):
        raise ValueError("`address_keys` is empty")
    since, until = (_optional(profile, limit, str) for limit in ("since", "until"))
    return {
        **{field: _required(profile, field, str) for field in ("name", "repo", "repo_key")},
        **{field: _required(profile, field, bool) for field in ("is_bot", "is_shallow")},
        "domain": _optional(profile, "organization", str),
        "address_keys": addresses,
        "since": date.fromisoformat(since) if since else None,
        "until": date.fromisoformat(until) if until else None,
    }


def _commit(commit: Record) -> Record:
    return {
        "sha": _required(commit, "key", str),
        "role": _one_of(commit, "role", "author", "coauthor"),
        "day": _first_day(_optional(commit, "month", str)),
        "kind": _one_of(commit, "kind", "feature", "fix", "other"),
        "lines_added": _lines(commit, "lines_added"),
        "lines_deleted": _lines(commit, "lines_deleted"),
        "is_ai_assisted": _required(commit, "is_ai_assisted", bool),
        "languages": _texts(commit, "languages"),
        "skills": _texts(commit, "skills"),
        "subject": _optional(commit, "subject", str),
    }


def _note(note: Record) -> Record:
    return {"code": _required(note, "code", str), "message": _required(note, "message", str)}


def _first_day(month: str | None) -> date | None:
    day = date.fromisoformat(f"{month}-01") if month is not None else None
    return day if day and is_possible(day.year * 12 + day.month - 1) else None


def _lines(commit: Record, field: str) -> int | None:
    lines = _optional(commit, field, int)
    if lines is not None and not 0 <= lines <= MOST_LINES // 10**6:
        raise ValueError(f"`{field}` is out of range")
    return lines


def _one_of(record: Record, field: str, *allowed: str) -> str:
    if (value := _required(record, field, str)) not in allowed:
        raise ValueError(f"`{field}` is none of {', '.join(allowed)}")
    return value


def _texts(record: Record, field: str) -> list[str]:
    items = _required(record, field, list)
    if not all(type(item) is str for item in items):
        raise ValueError(f"`{field}` holds more than text")
    return items


def _optional(record: Record, field: str, kind: type[Value]) -> Value | None:
    return None if record.get(field) is None else _required(record, field, kind)


def _required(record: Record, field: str, kind: type[Value]) -> Value:
    value = record.get(field)
    if type(value) is not kind:
        raise ValueError(f"`{field}` is missing or is no {kind.__name__}")
    return value
