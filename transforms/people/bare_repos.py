"""Finds the repositories of a page's namesakes that its prose names without their owner."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence

from profilehouse.transforms.people.evidence import Evidence

# `lantern` and `core` are plain words too, so they count only next to a word for a repository.
_KIND = r"(?:repo|repos|repository|repositories|project|codebase)"
_BARE = re.compile(
    rf"""(?<![\w/.-]) (?: {_KIND}\s (?=(?P<after>[\w.-]*\w)(?![\w/-]))
    | (?P<before>[\w.-]*\w)['’"`]? (?=\s{_KIND}\b)
    | (?P<odd>\w+(?:[-_.]\w+)+) (?![\w/-]) )""",
    re.VERBOSE,
)


def lacking_a_repo(namesakes: Sequence[Evidence]) -> list[int]:
    """The cut pages among them, unless all have a repository in common anyway."""
    repos = [set(page.repos) for page in namesakes]
    if set.intersection(*repos):
        return []
    return [page.capture_id for page in namesakes if not page.has_all_repos]


def with_bare_repos(namesakes: Sequence[Evidence], texts: Mapping[int, str]) -> list[Evidence]:
    """A page that gives a repository's owner is not taken to mean another owner's."""
    owned = defaultdict(set)
    for repo in {repo for page in namesakes for repo in page.repos}:
        owned[_short(repo)].add(repo)
    pages = []
    for page in namesakes:
        named = _bare_names(texts.get(page.capture_id, ""), owned)
        found = [
            repo
            for name in sorted(named - set(map(_short, page.repos)))
            for repo in sorted(owned.get(name, [name]))
        ]
        pages.append(page._replace(repos=[*page.repos, *found]))
    return pages


def _bare_names(text: str, known: Mapping[str, object]) -> set[str]:
    """Those that a namesake has, and those that can be nothing but a repository's name."""
    names = set()
    for match in _BARE.finditer(text.lower()):
        name = match["after"] or match["before"] or match["odd"]
        if name in known or (match["before"] and not name.isalpha() and _is_called(match)):
            names.add(name)
    return names


def _is_called(match: re.Match[str]) -> bool:
    """As in `the ink-pot repository`, but not `an open-source project` or `cross-team repos`."""
    text, (start, end) = match.string, match.span()
    return text.endswith("the ", 0, start) and text.startswith(" repository", end)


def _short(repo: str) -> str:
    return repo.rpartition("/")[2]
