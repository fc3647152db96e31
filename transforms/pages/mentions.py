"""Repositories that a page names in its prose, where not every slash is one."""

import re
from collections.abc import Iterable
from importlib.resources import files
from itertools import pairwise

from profilehouse.transforms.skills.vocabulary import Vocabulary

_OWNER = re.compile(r"(?:(\w+)[ ,]+|(\W) *|^)[(\[`\"']?(?<![\w.-])([A-Za-z0-9][\w-]{0,38})\Z")
_NAME = re.compile(r"([\w.-]{0,99}\w)(?![\w-])[`\"']?(/?)\s*(\w+|.?)")
_FILE_OR_NUMBER = re.compile(r"\d+|v?\d[\d.]*\w?|.*\.(?:py|md|c|h|cc|cpp|ya?ml|json|txt|toml|sh)")
_OPENINGS = frozenset("in for to across on within of and or at from into the both".split())
_CLOSINGS = _OPENINGS - {"the", "of"} | frozenset(
    """
    by with as that which where while was were is are has had now so about focused focusing
    through during over using project projects
    """.split()
)
# Words that prose joins with a slash to mean "and".
_PAIRED_WORDS = frozenset(files(__package__).joinpath("paired_words.txt").read_text().split())


def find_mentions(prose: Iterable[str], on_cards: Iterable[str], words: Vocabulary) -> list[str]:
    seen = {repo.lower() for repo in on_cards}
    mentions = []
    for passage in prose:
        pieces = passage.replace("github.com/", " repo ").split("/")
        for number, (before, after) in enumerate(pairwise(pieces)):
            name = _NAME.match(after)
            if not name or f"{before[before.rfind(' ') + 1 :]}/{name[1]}".lower() in seen:
                continue
            # A longer path, such as src/core/io, is no repository.
            if (number and " " not in before) or (" " not in after and number + 2 < len(pieces)):
                continue
            owner = _OWNER.search(" ".join(before[-80:].rsplit(" ", 2)[-2:]))
            if not owner or (repo := f"{owner[3]}/{name[1]}").lower() in seen:
                continue
            if _is_repository(owner[3], name[1], (owner[1] or "").lower(), name[3], words):
                seen.add(repo.lower())
                mentions.append(repo)
    return mentions


def _is_repository(owner: str, name: str, before: str, after: str, words: Vocabulary) -> bool:
    if min(len(owner), len(name)) < 2 or owner.isdigit() or _FILE_OR_NUMBER.fullmatch(name):
        return False
    sides = owner.lower(), name.lower()
    if (owner.isupper() and name.isupper()) or _PAIRED_WORDS.issuperset(sides):
        return False
    if sides[0] == sides[1] or before.startswith("repo") or after.startswith("repo"):
        return True
    stands_alone = not after[:1].isalnum() or after in _CLOSINGS
    if all(map(words.is_technology, sides)):
        # Prose capitalizes a pair of technologies (React/Redux); a repository's name is rarely so.
        return name.islower() and stands_alone and before in _OPENINGS
    if all(_is_ordinary(side, words) for side in sides):
        is_title = owner.istitle() and name.istitle()
        return stands_alone and not is_title and (before in _OPENINGS or not before)
    return stands_alone or before in _OPENINGS or "-" in owner + name


def _is_ordinary(side: str, words: Vocabulary) -> bool:
    return side in _PAIRED_WORDS or words.is_english(side) or words.is_technology(side)
