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
_LABELS = re.compile(
    r"(?:(?!revert\b)[^\s:]+(?:,? [^\s:]+)?: +|\[[^\]]*\]:? *|[a-z]+-\d+:? +|[^\w\[]+)*"
)

_ENDING = r"(?:e|e?[sd]|ing)?\b"
# The first rule that fits decides.
_RULES: list[tuple[Kind, str]] = [
    ("other", r"^(?:revert|bump|upgrad|refact|renam|clean|reformat)"),
    ("other", r"\b(?:typos?|lint(?:er|ing)?|readme|changelog|unused|dead code)\b"),
    ("fix", rf"^(?:(?:hot|bug)?fix|correct|repair|prevent|avoid|ensur|ignor){_ENDING}"),
    ("other", r"^add\w* (?:\S+ ){0,2}(?:tests?|specs?|docs?|documentation|comments?)\b"),
    ("fix", r"^(?:do not|don't|add\w* missing|work ?around)\b"),
    ("feature", rf"^(?:add|implement|introduc|support|creat|enabl|expos|allow){_ENDING}"),
    ("feature", r"^(?:new|ability to)\b"),
    ("fix", r"\b(?:(?:hot|bug)?fix(?:e[sd]|ing)?|bugs?|crash(?:es)?|leaks?|segfault)\b"),
    ("fix", r"\b(?:wrong|incorrect(?:ly)?|invalid|broken|correctly|properly|should not)\b"),
]
_WORDING = [(kind, re.compile(pattern)) for kind, pattern in _RULES]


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
    return next((kind for kind, pattern in _WORDING if pattern.search(words)), "other")
