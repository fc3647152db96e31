"""Read the files in which a project declares its owners: CODEOWNERS and MAINTAINERS."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from profilehouse.sources.git.clones import Clone
from profilehouse.sources.git.commits import Contact
from profilehouse.sources.git.identities import identity_key
from profilehouse.sources.git.text import decode, one_line, without_mark
from profilehouse.sources.git.trees import Version
from profilehouse.transforms.rows import Row

# Each forge reads only the first of its places that has a file.
_GITHUB_PLACES = (".github/CODEOWNERS", "CODEOWNERS", "docs/CODEOWNERS")
_GITLAB_PLACES = ("CODEOWNERS", "docs/CODEOWNERS", ".gitlab/CODEOWNERS")
_MAINTAINERS = "MAINTAINERS"

_SECTION = re.compile(r"\^?\[([^\]]+)\](?:\[\d+\])?(?:\s+|$)(.*)")
_RULE = re.compile(r"((?:\\.|\S)+)(.*)")
_ACCOUNT = re.compile(r"(?<![\w.+@-])@@?\w(?:[\w./-]*[\w-])?")
_ADDRESS = re.compile(r"[\w.+%'-]+@[\w.-]+\w")
_FIELD = re.compile(r"([A-Z]):\s*(\S.*)")


class Owner(NamedTuple):
    account: str | None = None
    contact: Contact | None = None


class Rule(NamedTuple):
    source: str
    syntax: str
    section: int
    line: int
    pattern: str
    is_exclusion: bool
    owners: list[Owner]

    @property
    def people(self) -> list[Contact]:
        return [owner.contact for owner in self.owners if owner.contact]

    def rows(self) -> Iterator[Row]:
        """A pattern with no owner has a row too, since it can undo an earlier one."""
        for position, (account, contact) in enumerate(dict.fromkeys(self.owners) or [Owner()]):
            key = contact and identity_key(contact)
            yield self._asdict() | {"position": position, "account": account, "identity_key": key}


def read_owners(clone: Clone, files: list[Version]) -> list[Rule]:
    is_gitlab = any("gitlab" in (remote.host or "") for remote in clone.remotes[:1])
    places = _GITLAB_PLACES if is_gitlab else (*_GITHUB_PLACES, _GITLAB_PLACES[-1])
    present = {file.path: file.blob for file in files if file.mode.startswith("100")}
    chosen = [place for place in places if place.encode() in present][:1]
    chosen += [_MAINTAINERS] * (_MAINTAINERS.encode() in present)
    rules: list[Rule] = []
    for source in chosen:
        for _, content in clone.store.objects([present[source.encode()]]):
            lines = [one_line(decode(line)) for line in without_mark(content).splitlines()]
            if source == _MAINTAINERS:
                rules += _maintainers(lines)
            else:
                rules += _codeowners(source, lines, is_gitlab or source not in _GITHUB_PLACES)
    return rules


def _codeowners(source: str, lines: list[str], is_gitlab: bool) -> Iterator[Rule]:
    """Only GitLab has sections, so they tell its files on a host of any name."""
    syntax = "gitlab" if is_gitlab or any(map(_SECTION.fullmatch, lines)) else "github"
    sections, section = {"": 0}, 0
    defaults: list[Owner] = []
    for number, line in enumerate(lines, 1):
        if heading := _SECTION.fullmatch(line):
            section = sections.setdefault(heading[1].casefold(), len(sections))
            defaults = _listed(heading[2])
        elif not line.startswith("#") and (rule := _RULE.fullmatch(line)):
            pattern, is_exclusion = rule[1].removeprefix("!"), line.startswith("!")
            if syntax == "gitlab":  # It has no comments at the end of a line.
                owners = [] if is_exclusion else _listed(rule[2]) or defaults
                yield Rule(source, syntax, section, number, pattern, is_exclusion, owners)
            elif not is_exclusion:
                owners = _listed(rule[2].partition("#")[0])
                yield Rule(source, syntax, section, number, pattern, False, owners)


def _listed(text: str) -> list[Owner]:
    accounts = [Owner(account) for account in _ACCOUNT.findall(text)]
    return accounts + [Owner(contact=Contact("", found)) for found in _ADDRESS.findall(text)]


def _maintainers(lines: list[str]) -> Iterator[Rule]:
    """An entry is a title, then fields: M and R are people, F is files, and X is exceptions."""
    entries: list[list[tuple[int, str, str]]] = [[]]
    for number, line in enumerate(lines, 1):
        if field := _FIELD.fullmatch(line):
            entries[-1].append((number, field[1], field[2]))
        elif entries[-1] and not line.startswith("#"):
            entries.append([])
    for section, fields in enumerate(entries):
        people = (_person(value) for _, letter, value in fields if letter in "MR")
        owners = [owner for owner in people if any(owner)]
        for number, letter, value in fields:
            # The file's own explanation of its fields has a sentence where the pattern would be.
            if letter in "FX" and " " not in value:
                own = owners if letter == "F" else []
                yield Rule(_MAINTAINERS, "kernel", section, number, value, letter == "X", own)


def _person(text: str) -> Owner:
    account, address = _ACCOUNT.search(text), _ADDRESS.search(text)
    name = text.partition("<")[0].strip(' "') if "<" in text else ""
    return Owner(account[0] if account else None, Contact(name, address[0]) if address else None)
