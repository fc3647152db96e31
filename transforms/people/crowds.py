"""Among hundreds of passers-by, two can share a handle or a common name by chance.

To leave two of them apart changes little, but to split a busy person changes every ranking.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from heapq import nlargest

from profilehouse.transforms.people.identity import Identity, key_of
from profilehouse.transforms.people.joining import People
from profilehouse.transforms.people.marks import SYLLABLE

_BUSIEST = 50  # Nobody who would be among this many of a repository's authors is a passer-by,
_BUSY = 20  # nor is anybody with this many commits.


class Crowds:
    def __init__(self, identities: Sequence[Identity], people: People) -> None:
        self._people = people
        self._commits: Counter[int] = Counter()
        authors: dict[str, Counter[str]] = defaultdict(Counter)
        for each in identities:
            self._commits[people.of(each.node)] += each.commits
            authors[each.repo_key][each.name.ends or each.text] += each.commits
        self._fewest = {
            repo_key: min(_BUSY, nlargest(_BUSIEST, commits.values())[-1])
            for repo_key, commits in authors.items()
            if len(commits) > _BUSIEST
        }

    def move(self, person: int, joined: int) -> None:
        self._commits[joined] += self._commits.pop(person, 0)

    def are_passers_by(self, alike: list[Identity]) -> bool:
        """They are two authors or more, who even together would not be busy."""
        commits = [self._commits[one] for one in {self._people.of(each.node) for each in alike}]
        are_several = sum(map(bool, commits)) > 1
        return are_several and sum(commits) < self._fewest.get(alike[0].repo_key, 0)

    def is_known_as(self, handle: str, each: Identity) -> bool:
        """Two busy colleagues would not go on under one name, however short it is."""
        is_busy = self._commits[self._people.of(each.node)] >= _BUSY
        return is_busy and key_of(each.text) == handle


def is_common_name(alike: list[Identity]) -> bool:
    """It is two syllables, as Li Ning is, or only one of them writes it as a name."""
    words = alike[0].name.words
    is_short = len(words) < 3 and all(map(SYLLABLE.fullmatch, words))
    return is_short or sum(each.name.is_formal for each in alike) < 2
