"""Finds the people in a name such as `Ana Quill and Ben Tarn`, which pair programmers use."""

import re
from collections import defaultdict
from collections.abc import Iterable

from profilehouse.transforms.people.bots import is_bot, is_personal
from profilehouse.transforms.people.erasure import BLANK
from profilehouse.transforms.people.identity import short_forms
from profilehouse.transforms.people.names import Name, parse_name
from profilehouse.transforms.people.words import GIVEN_NAMES, ORGANIZATIONS, ROLES, TEAMS

AND = r"(?i)[\s(](?:and|und|with|w/)\s|\s?[&+]\s?"
# These also stand within one name, as in `Quill, Ana` and `Ana Quill / Acme Lamps`.
_SIGN = r"[,;/|，、]|\s(?:y|e|i|x|-|et|en|och|og|и)\s"
BETWEEN_NAMES = f"{AND}|{_SIGN}"
_ASIDE = re.compile(r"(?i)\s*\((?!with |and |w/).*?\)|\)$|^(pair|mob)(ing)?: *")
_WITH_LOGIN = re.compile(r"(\w [A-Z]\w+), [a-z]\w+\b(?! [A-Z])")  # Ana Quill, aquill
_NO_NAMES = ROLES | TEAMS | ORGANIZATIONS


class Colleagues:
    """The others in a repository, whom a pair may call by a given name, a handle or initials."""

    def __init__(self, names: Iterable[tuple[str, str | None]]) -> None:
        """Each name comes with its login, if it has one."""
        self._by_form: dict[str, dict[str, str]] = defaultdict(dict)
        for text, login in sorted(names, key=str):
            name = parse_name(text)
            for form in (*_forms(name), *([parse_name(login).letters] if login else [])):
                self._by_form[form].setdefault(name.ends or name.letters, text)

    def called(self, text: str) -> str | None:
        """The only one whom it fits. A full name goes before a lone word that is the same."""
        name = parse_name(text)
        fitting = list(self._by_form.get(name.ends or name.letters, {}).values())
        fitting = [each for each in fitting if parse_name(each).is_full] or fitting
        return fitting[0] if len(fitting) == 1 and name.words else None


def _forms(name: Name) -> tuple[str, ...]:
    if not name.is_formal:
        return (name.ends or name.letters,)
    initials = "".join(word[0] for word in name.words)
    return name.ends, name.words[0], name.words[-1], initials, *short_forms(name)


def members_of(text: str, colleagues: Colleagues) -> list[str]:
    """The names of a pair or a larger group, in order. Empty if it is one person's, or a firm's."""
    text = _WITH_LOGIN.sub(r"\1", _ASIDE.sub("", text))
    parts = [part for each in re.split(BETWEEN_NAMES, text) if (part := each.strip())]
    are_known = "/" in text and all(map(colleagues.called, parts))
    is_clear = are_known or bool(re.search(AND, text))
    found = [_member(part, colleagues, is_clear) for part in parts]
    members = list({_person(name): name for name in found if name}.values())
    if len(members) > 1:
        return members
    # Whoever else is meant, as in `Ana Quill and others`, the commit is Ana Quill's.
    is_known = any(name in parts and " " in name and colleagues.called(name) for name in members)
    return members if len(parts) > 1 and ((is_clear and is_known) or BLANK in parts) else []


def _member(part: str, colleagues: Colleagues, is_clear: bool) -> str | None:
    name = parse_name(part)
    if part == BLANK or is_bot(part) or not _NO_NAMES.isdisjoint(name.words):
        return None
    if name.is_formal or (name.is_full and not part.isascii()):
        # `Van der Quill, Ana Maria` is one person too.
        is_whole = is_personal(name.words) and not GIVEN_NAMES.issuperset(name.words)
        return part if is_clear or colleagues.called(part) or is_whole else None
    # `Quill, Ana` is not two, even where others go by those words.
    if not is_clear:
        return None
    return colleagues.called(part) or (part if name.letters in GIVEN_NAMES else None)


def _person(text: str) -> str:
    name = parse_name(text)
    return name.ends or name.letters
