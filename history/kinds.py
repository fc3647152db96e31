"""Tell features from fixes: by a Conventional Commits prefix, else by the subject's wording."""

import re
from typing import Literal

Kind = Literal["feature", "fix", "other"]

_OTHER_TYPES = "build chore ci deps doc docs misc perf refactor release revert style test tests"
_TYPES: dict[str, Kind] = {
    "feat": "feature",
    "feature": "feature",
    "fix": "fix",
    "bug": "fix",
    "bugfix": "fix",
    "hotfix": "fix",
    **dict.fromkeys(_OTHER_TYPES.split(), "other"),
}
_PREFIX = re.compile(r"\W*(?P<type>[a-z]+) ?(?:\([^)]*\))?!? ?: *", re.IGNORECASE)
# Areas, tags and tickets that come before the verb: "cpu: x64: ", "[ui] ", "ABC-12 ".
_LABELS = re.compile(r"(?:[^\s:]+(?:,? [^\s:]+)?: +|\[[^\]]*\]:? *|[a-z]+-\d+:? +|[^\w\[]+)*")

_UPKEEP = re.compile(r"\b(?:typos?|lint(?:er|ing)?|readme|changelog)\b")
_FIX_VERB = re.compile(r"(?:(?:hot|bug)?fix|correct|repair|prevent|avoid)(?:e?[sd]|ing)?\b")
_FIX_WORD = re.compile(r"\b(?:(?:hot|bug)?fix(?:e[sd]|ing)?|bugs?|crash(?:es)?|regression)\b")
_FEATURE_VERB = re.compile(
    r"(?:add|implement|introduc|support|creat|enabl|expos|allow)(?:e|e?[sd]|ing)?\b|new\b"
)


def kind_of(subject: str) -> Kind:
    declared, rest = split_prefix(subject)
    return declared or kind_by_wording(rest)


def split_prefix(subject: str) -> tuple[Kind | None, str]:
    """The kind that a Conventional Commits prefix declares, and the subject without it."""
    match = _PREFIX.match(subject)
    if match and (kind := _TYPES.get(match["type"].lower())):
        return kind, subject[match.end() :]
    return None, subject


def kind_by_wording(subject: str) -> Kind:
    words = _LABELS.sub("", subject.lower(), count=1)
    if words.startswith("revert") or _UPKEEP.search(words):
        return "other"
    if _FIX_VERB.match(words):
        return "fix"
    if _FEATURE_VERB.match(words):
        return "feature"
    return "fix" if _FIX_WORD.search(words) else "other"
