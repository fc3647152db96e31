"""Repositories that a page names in its prose, where not every slash is one."""

import re
from collections.abc import Iterator
from functools import lru_cache
from importlib.resources import files

from profilehouse.transforms.pages.record import Page
from profilehouse.transforms.skills.vocabulary import Vocabulary

_LONGEST_WORD = 300
_ADDRESS = re.compile(r"github\.com/([\w-]+/[\w.-]*\w)")
_NAME = re.compile(
    r"(?:[^/]*[^\w./-])?(?P<owner>[A-Za-z0-9][\w-]{0,38})/(?P<name>[\w.-]{0,99}\w)"
    r"[`\"]?(?P<closing>(?:\.*[^\w./-][^/]*|\.*))"
)
_NUMBER = re.compile(r"v?\d[\d.]*\w?")
_NUMBER_TYPE = re.compile(r"(?i)(?:u?int|b?fp?|float|[iusd]|x|arm|sm|ipv|utf-?)\d+(?:_\w+)?")
_FILE = re.compile(r".*\.(?:md|c|h|cc|hpp|ya?ml|json|txt|toml|sh)")
_FOLDERS = frozenset("src lib bin pkg cmd include internal scripts tools test tests docs".split())
_CUES = ("project", "codebase", "monorepo")
_OPENINGS = frozenset("in for to across on within of and or at from into the both".split())
_CLOSINGS = _OPENINGS - {"the", "of"} | frozenset(
    """
    by with as that which where while was were is are has had now so about focused focusing
    through during over using
    """.split()
)
# Words that prose joins with a slash to mean "and".
_PAIRED_WORDS = frozenset(files(__package__).joinpath("paired_words.txt").read_text().split())


def find_mentions(page: Page, words: Vocabulary) -> None:
    seen = {card.repo.lower() for card in page.cards}
    for word_before, word, word_after in _words_with_a_slash(page, seen):
        if (
            repo := _repository_in(word_before, word, word_after, words)
        ) and repo.lower() not in seen:
            seen.add(repo.lower())
            page.mentions.append(repo)


def _words_with_a_slash(page: Page, seen: set[str]) -> Iterator[tuple[str, str, str]]:
    """Each that is not seen already, between its neighbours."""
    passages = [page.summary, *(month.narrative for month in page.months.values())]
    # The last word of cut prose may be only the start of a repository's name.
    passages.append(page.cut_prose.replace("\n", " ").rpartition(" ")[0])
    prose = " . . " + " . ".join(filter(None, passages)).replace("\n", " . ") + " . . "
    end = 0
    while (slash := prose.find("/", end)) >= 0:
        start, end = prose.rfind(" ", 0, slash) + 1, prose.find(" ", slash)
        word = prose[start:end]
        if len(word) <= _LONGEST_WORD and word.strip("(),.:;").lower() not in seen:
            before = prose[prose.rfind(" ", 0, start - 1) + 1 : start - 1]
            yield before[-20:], word, prose[end + 1 : prose.find(" ", end + 1)][:20]


@lru_cache(maxsize=1 << 15)
def _repository_in(word_before: str, word: str, word_after: str, words: Vocabulary) -> str | None:
    if address := _ADDRESS.search(word):
        return address[1].removesuffix(".git")
    if not (found := _NAME.fullmatch(word)):
        return None  # Also a longer path, such as src/core/io.
    is_plain = word_before[-1:].isalpha() and word[0].isalnum()
    before = word_before.lower() if is_plain or word_before.lower().startswith("repo") else ""
    after = "" if found["closing"] else word_after.rstrip(".,:;)")
    is_repository = _is_repository(found["owner"], found["name"], before, after, words)
    return f"{found['owner']}/{found['name']}" if is_repository else None


def _is_repository(owner: str, name: str, before: str, after: str, words: Vocabulary) -> bool:
    sides = owner.lower(), name.lower()
    if min(map(len, sides)) < 2 or any(map(_NUMBER.fullmatch, sides)):
        return False
    if _PAIRED_WORDS.issuperset(sides) or all(map(_NUMBER_TYPE.fullmatch, sides)):
        return False
    if sides[0] == sides[1] or before.startswith("repo") or after.startswith("repo"):
        return True
    if (owner.isupper() and name.isupper()) or owner in _FOLDERS or _FILE.fullmatch(name):
        return False
    if after.startswith(_CUES) and not (owner.istitle() and name.istitle()):
        return True
    if "-" in owner and "-" in name and owner.split("-")[-1] == name.split("-")[-1]:
        return False  # As in build-time/run-time.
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
