"""Finds the repositories of a page's namesakes that its prose names without their owner."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence

from profilehouse.transforms.people.evidence import Evidence

# `lantern` and `core` are plain words too, so they count only next to a word for a repository.
_KIND = r"(?:repo|repos|repository|repositories|project|codebase)"
_BARE = re.compile(
    rf"""(?<![\w/.-]) (?: {_KIND}\s (?=([\w.-]*\w)(?![\w/-]))
    | ([\w.-]*\w)['’"`]? (?=\s{_KIND}\b)
    | (\w+(?:[-_.]\w+)+) (?![\w/-]) )""",
    re.VERBOSE,
)
# As in `the ink-pot repository`, but not `an open-source project` or `cross-team repos`.
_CALLED = re.compile(r"""the ([\w.-]*\w)['’"`]? repository""")
_FEW_NAMES = 100  # Looking for so many one by one is still quicker than _BARE.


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
        own = set(map(_short, page.repos))
        text = texts.get(page.capture_id, "").lower()
        named = _bare_names(text, owned.keys() - own) - own if text else set()
        found = [repo for name in sorted(named) for repo in sorted(owned.get(name, [name]))]
        pages.append(page._replace(repos=[*page.repos, *found]))
    return pages


def _bare_names(text: str, known: set[str]) -> set[str]:
    """Those that a namesake has, and those that can be nothing but a repository's name."""
    names = {name for name in _CALLED.findall(text) if not name.isalpha()}
    if len(known) > _FEW_NAMES or any(name in text for name in known):
        names |= known.intersection(map("".join, _BARE.findall(text)))
    return names


def _short(repo: str) -> str:
    return repo.rpartition("/")[2]
