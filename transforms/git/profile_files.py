"""A raw git profile (docs/git.md) as rows."""

import json
from datetime import date, datetime
from typing import Any, NamedTuple, TypeVar

from profilehouse.schemas.columns import MOST_COUNT, MOST_LINES
from profilehouse.times import in_utc
from profilehouse.transforms.git.domains import employer_of
from profilehouse.transforms.pages.months import is_possible
from profilehouse.transforms.pages.record import NotAProfileError
from profilehouse.transforms.people.names import is_bot, name_key
from profilehouse.transforms.rows import Row, Rows, packed

FORMAT = "profilehouse-git-profile"
NEWEST_VERSION = 1

Value = TypeVar("Value")
Record = dict[str, Any]


class Reading(NamedTuple):
    text: str
    read_at: datetime | None = None
    repo_commits: int | None = None


def is_json(text: str) -> bool:
    return text.startswith("{") and text[1:20].lstrip().startswith(('"', "}"))


def split_reading(text: str) -> Reading:
    """The profile apart from the facts of its reading, so that an unchanged one is kept once."""
    try:
        profile = json.loads(text)
        if profile["format"] != FORMAT:
            return Reading(text)
        read_at = in_utc(datetime.fromisoformat(profile.pop("read_at")))
    except (ValueError, KeyError, TypeError, RecursionError, OverflowError):
        return Reading(text)
    profile["read_at"] = True
    total = profile.get("repo_commits")
    repo_commits = profile.pop("repo_commits") if _is_count(total) else None
    canonical = json.dumps(profile, ensure_ascii=False, separators=(",", ":"), sort_keys=True)
    return Reading(canonical.encode(errors="replace").decode(), read_at, repo_commits)


def _is_count(value: object) -> bool:
    return type(value) is int and 0 <= value <= MOST_COUNT


def add_git_profile(rows: Rows, capture: int, text: str) -> str | None:
    """Adds the profile's rows, and says why it is partial if it is."""
    profile = _load(text)
    try:
        person = _person_row(capture, profile)
        commits = [_commit_row(capture, commit) for commit in _required(profile, "commits", list)]
        notes = [_note_row(capture, note) for note in _optional(profile, "notes", list) or ()]
    except (ValueError, TypeError, AttributeError) as error:
        raise NotAProfileError(
            f"a damaged git profile ({error}). Write it again with `profilehouse git`"
        ) from None
    rows["git_profiles"].append(person)
    rows["git_commits"] += commits
    rows["issues"] += notes
    if profile["is_shallow"]:
        return "it was read from a shallow clone, so its totals are low. Fetch the whole history"
    return None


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


def _person_row(capture: int, profile: Record) -> Row:
    name, repo = _required(profile, "name", str), _required(profile, "repo", str)
    addresses = _required(profile, "address_keys", list)
    if not addresses or not all(addresses):
        raise ValueError("`address_keys` is empty")
    since, until = (_optional(profile, limit, str) for limit in ("since", "until"))
    domain = _optional(profile, "organization", str)
    return {
        "capture_id": capture,
        "name": name,
        "name_key": name_key(name),
        "organization": employer_of(domain, name),
        "is_bot": _required(profile, "is_bot", bool) or is_bot(name),
        "repo": repo,
        "repo_key": _required(profile, "repo_key", str),
        "address_keys": packed(addresses),
        "is_shallow": _required(profile, "is_shallow", bool),
        "since": date.fromisoformat(since) if since else None,
        "until": date.fromisoformat(until) if until else None,
    }


def _commit_row(capture: int, commit: Record) -> Row:
    return {
        "capture_id": capture,
        "commit_key": _required(commit, "key", str),
        "role": _required(commit, "role", str),
        "month": _month(_optional(commit, "month", str)),
        "kind": _required(commit, "kind", str),
        "lines_added": _lines(commit, "lines_added"),
        "lines_deleted": _lines(commit, "lines_deleted"),
        "is_ai_assisted": _required(commit, "is_ai_assisted", bool),
        "languages": packed(_required(commit, "languages", list)),
        "skills": packed(_required(commit, "skills", list)),
        "subject": _optional(commit, "subject", str),
    }


def _note_row(capture: int, note: Record) -> Row:
    return {
        "capture_id": capture,
        "line": None,
        "code": _required(note, "code", str),
        "message": _required(note, "message", str),
    }


def _month(written: str | None) -> int | None:
    if written is None:
        return None
    day = date.fromisoformat(f"{written}-01")
    month = day.year * 12 + day.month - 1
    return month if is_possible(month) else None


def _lines(commit: Record, field: str) -> int | None:
    lines = _optional(commit, field, int)
    if lines is not None and abs(lines) > MOST_LINES // 10**6:
        raise ValueError(f"`{field}` is out of range")
    return lines


def _optional(record: Record, field: str, kind: type[Value]) -> Value | None:
    return None if record.get(field) is None else _required(record, field, kind)


def _required(record: Record, field: str, kind: type[Value]) -> Value:
    value = record.get(field)
    if type(value) is not kind:
        raise ValueError(f"`{field}` is missing or is no {kind.__name__}")
    return value
