"""Recognizes a forgotten person again from salted hashes and counts, and blanks their name."""

import hmac
import html
import quopri
import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import islice, product
from typing import Any, NamedTuple
from urllib.parse import unquote

from profilehouse.schemas.columns import FIRST_YEAR, LAST_YEAR
from profilehouse.transforms.people.evidence import Evidence, Relations

BLANK = "[forgotten]"

# Pages glue a label to a name, and file names join its words with any sign.
# Scripts that are written without spaces count each sign as a word.
UNSPACED = "\u0e00-\u0e7f\u3040-\u9fff\uac00-\ud7af"
_WORD = re.compile(rf"[{UNSPACED}]|[^\W_]+?(?=Member\b|PROFILE\b|[\W_{UNSPACED}]|$)")
_HINT_DIGITS = 4  # Enough to pass over most words, and too few to give one away.
_MOST_TRIED = 10_000
_MEMBER = re.compile(r"(.+?)\s?(?:M(?:e(?:m(?:b(?:er?)?)?)?)?)?")
_BACKSLASHED = re.compile(
    r"\\+(U00(?:0[0-9a-fA-F]|10)[0-9a-fA-F]{4}|u[0-9a-fA-F]{4}|x[0-9a-fA-F]{2}|[nrt])"
)
_NETWORK = re.compile(r"\nYour Network.*?(?=\nWork History|\Z)", re.DOTALL)


class Trace(NamedTuple):
    """What tells whose a capture is."""

    name: str
    is_git: bool
    keys: list[str]  # Any one of these settles it: the text's hash, urls and addresses.
    opening_key: int | None
    evidence: Evidence


class Erasures:
    def __init__(self, salt: str, records: Iterable[dict[str, Any]]) -> None:
        self._salt = salt.encode()
        self._keys: set[str] = set()
        self._by_name: dict[str, list[dict[str, Any]]] = {}
        self._most_words = 0
        self._hints: set[tuple[str, ...]] = set()
        self._months: dict[str, dict[str, int]] = {}
        for record in records:
            self._remember(record)

    def hash(self, *parts: object) -> str:
        return hmac.digest(self._salt, "\n".join(map(str, parts)).encode(), "sha256").hex()[:32]

    def add(self, trace: Trace) -> dict[str, Any]:
        """Remembers a capture, and gives the record to keep. Only its name can unlock the rest."""
        name, evidence = _plain_name(trace.name), trace.evidence
        record = {
            "name": self.hash(name),
            "name_words": len(_WORD.findall(trace.name)),
            "hints": [self._hint(word) for word in _WORD.findall(trace.name)],
            "is_git": trace.is_git,
            "keys": sorted(map(self.hash, trace.keys)),
            "opening": self.hash(name, trace.opening_key),
            "totals": [evidence.commits, evidence.features, evidence.bugs, evidence.active_months],
            "months": dict(sorted((self.hash(name, m[0]), m[1:]) for m in evidence.months)),
            "repos": sorted(self.hash(name, repo) for repo in evidence.repos),
            "cards": sorted(self.hash(name, repo) for repo in evidence.cards),
            "has_all_months": evidence.has_all_months,
            "has_all_repos": evidence.has_all_repos,
        }
        self._remember(record)
        return record

    def _remember(self, record: dict[str, Any]) -> None:
        self._keys.update(record["keys"])
        self._by_name.setdefault(record["name"], []).append(record)
        self._most_words = max(self._most_words, record["name_words"])
        if len(hints := record.get("hints", ())) > 1:
            self._hints.add(tuple(hints))

    def _hint(self, word: str) -> str:
        return self.hash("hint", _plain_word(word))[:_HINT_DIGITS]

    @property
    def has_hints(self) -> bool:
        return bool(self._hints)

    def names_among(self, words: Iterable[str]) -> set[str]:
        """The forgotten full names that can be put together from these words."""
        fitting: dict[str, dict[str, str]] = {}
        for word in words:
            fitting.setdefault(self._hint(word), {})[_plain_word(word)] = word
        tried = (product(*(fitting.get(hint, {}).values() for hint in own)) for own in self._hints)
        names = (" ".join(one) for own in tried for one in islice(own, _MOST_TRIED))
        return set(filter(self.holds_name, names))

    def holds_name(self, name: str) -> bool:
        return self.hash(_plain_name(name)) in self._by_name

    def holds_key(self, key: str) -> bool:
        return self.hash(key) in self._keys

    def recognizes(self, trace: Trace) -> bool:
        name = _plain_name(trace.name)
        return any(map(self.holds_key, trace.keys)) or any(
            self._is_same_person(trace, name, record)
            for record in self._by_name.get(self.hash(name), ())
        )

    def _is_same_person(self, trace: Trace, name: str, record: dict[str, Any]) -> bool:
        new = trace.evidence._replace(
            repos=[self.hash(name, repo) for repo in trace.evidence.repos],
            cards=[self.hash(name, repo) for repo in trace.evidence.cards],
        )
        old = self._evidence(name, record)
        has_common_repo = bool(set(new.repos) & set(old.repos))
        if trace.is_git or record["is_git"]:
            has_common_month = bool({m[0] for m in new.months} & {m[0] for m in old.months})
            return trace.is_git != record["is_git"] and has_common_repo and has_common_month
        relations = Relations([new, old])
        is_cut_copy = (
            self.hash(name, trace.opening_key) == record["opening"]
            and not relations.conflicts[0]
            and (has_common_repo or not new.repos or not old.repos)
        )
        return is_cut_copy or bool(relations.links[0])

    def _evidence(self, name: str, record: dict[str, Any]) -> Evidence:
        months = [(self._months_of(name)[key], c[0], c[1]) for key, c in record["months"].items()]
        commits, features, bugs, active_months = record["totals"]
        return Evidence(
            *(0, commits, features, bugs, active_months, sorted(months, reverse=True)),
            *(record["has_all_months"], record["repos"], record["has_all_repos"], record["cards"]),
        )

    def _months_of(self, name: str) -> dict[str, int]:
        if name not in self._months:
            months = range(FIRST_YEAR * 12, LAST_YEAR * 12 + 12)
            self._months[name] = {self.hash(name, month): month for month in months}
        return self._months[name]

    def is_named_in(self, text: str) -> bool:
        """Whether a forgotten name's words stand together in the text, however it is escaped."""
        plain = cache(_plain_word)
        runs: set[tuple[str, ...]] = set()
        for spelling in {text, _unescaped(text)}:
            words = list(map(plain, _WORD.findall(unicodedata.normalize("NFC", spelling))))
            for length in range(1, self._most_words + 1):
                runs.update(zip(*(words[start:] for start in range(length)), strict=False))
        return any(map(self._is_name, runs))

    def _is_name(self, words: Sequence[str]) -> bool:
        """Also with the family name first."""
        orders = {"".join(words), "".join([*words[1:], words[0]])}
        return any(self.hash(order) in self._by_name for order in orders)

    def blank_member(self, line: str) -> str:
        """Blanks a member who has exactly a forgotten name, also as in `www-data (Name)`."""
        whole = line.removesuffix("Member").rstrip()
        cut = _MEMBER.fullmatch(line)
        names = (whole, cut[1] if cut else whole, *re.findall(r"\((.+?)\)", line))
        found = next(filter(self.holds_name, names), None)
        return line.replace(found, BLANK, 1) if found else line

    def blank_members(self, text: str) -> str:
        return _NETWORK.sub(
            lambda network: "\n".join(map(self.blank_member, network[0].split("\n"))), text, 1
        )

    def blank_names(self, text: str) -> str:
        """Blanks a forgotten name wherever its words stand together."""
        text = unicodedata.normalize("NFC", text)
        words = list(_WORD.finditer(text))
        plain = [_plain_word(word[0]) for word in words]
        pieces, position = [], 0
        for first, word in enumerate(words):
            for length in range(self._most_words, 0, -1):
                if word.start() < position or first + length > len(words):
                    continue
                if self._is_name(plain[first : first + length]):
                    pieces += [text[position : word.start()], BLANK]
                    position = words[first + length - 1].end()
        return "".join([*pieces, text[position:]])


def _unescaped(text: str) -> str:
    """Undoes the escapes of JSON, of source code, of HTML, of addresses and of mail."""
    text = _BACKSLASHED.sub(lambda one: chr(int(one[1][1:] or "20", 16)), text)
    text = html.unescape(html.unescape(unquote(text)))
    # Two halves of one character were escaped apart, and UTF-16 joins them.
    whole = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return quopri.decodestring(whole.encode()).decode(errors="replace")


def _plain_word(word: str) -> str:
    letters = unicodedata.normalize("NFKD", word.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def _plain_name(name: str) -> str:
    """Without spaces, as in a file's name."""
    return "".join(map(_plain_word, _WORD.findall(name))) or "".join(name.split())
