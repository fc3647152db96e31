"""The AI tools that are known, and which names, addresses and lines of a message are theirs."""

import re
import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from importlib.resources import files
from typing import Any

from profilehouse.transforms.people.hashes import address_key, word_key
from profilehouse.transforms.skills.word_lists import parse_user_words

NOTHING = r"[^\s\S]"
_UNATTENDED = {word_key(word) for word in ("noreply", "donotreply", "bot", "agent", "assistant")}
# A model, a version or a remark may follow a tool's name. A surname may not.
_DETAIL = r"\s*$|\s*[(\[\]:,;/<+]|\.(\s|$)|[ -]v?\d|\s+(via|with|using|and|in|on|-)\s"
_MODEL = r"[ -](agent|bot|cli|code|mini|max|pro|flash|preview|thinking|opus|sonnet|haiku)\b"


@dataclass(frozen=True)
class Tool:
    """`ai_tools.toml` explains the fields."""

    name: str
    names: str = NOTHING
    word: str = NOTHING
    addresses: Sequence[str] = ()
    logins: str = NOTHING
    marks: str = NOTHING

    @cached_property
    def address_keys(self) -> set[str]:
        return set(map(address_key, self.addresses))

    def is_identity(self, identity: Mapping[str, Any]) -> bool:
        """Claude and Devin are people's names too, so such a word alone is not enough."""
        name, login = identity["name"] or "", identity["login"] or ""
        account = f"{name} {login}"
        is_unattended = not identity["address_key"] or identity["mailbox_key"] in _UNATTENDED
        return (
            identity["address_key"] in self.address_keys
            or _has(login, f"^({self.logins})$")
            or _has(name, rf"^({self.names})({_MODEL}|{_DETAIL})")
            or ("[bot]" in account.lower() and _has(account, rf"\b({self.names}|{self.word})\b"))
            or (is_unattended and _has(name, rf"^({self.word})({_DETAIL})"))
        )

    def is_named_in(self, text: str) -> bool:
        """In what follows `Assisted-by:` or `Generated with`."""
        return _has(text, rf"\b({self.names})(?!\w)|^\W*({self.word})({_DETAIL})")

    def has_marked_name(self, name: str) -> bool:
        """As in `Ana Quill (aider)`. A bare word there is more often a nickname."""
        return _has(name, rf"\((via )?({self.names})\)$")

    def has_marked(self, line: str) -> bool:
        return _has(line, rf"^\W*({self.marks})")


@lru_cache(maxsize=4)
def known_tools(words: str) -> list[Tool]:
    """The user's own come first, since they may be built on a model that we know."""
    own = parse_user_words(words).ai_tools
    text = files("profilehouse.transforms.git").joinpath("ai_tools.toml").read_text("utf-8")
    return [
        *(_users_tool(name, signs) for name, signs in own.items()),
        *(Tool(name, **signs) for name, signs in tomllib.loads(text).items()),
    ]


def _users_tool(name: str, signs: list[str]) -> Tool:
    """The signs are its addresses, names and logins. Its own name may be a person's too."""
    names = "|".join(re.escape(sign) for sign in signs if "@" not in sign) or NOTHING
    addresses = [sign for sign in signs if "@" in sign]
    return Tool(name, names, word=re.escape(name), addresses=addresses, logins=names)


def _has(text: str, pattern: str) -> bool:
    return bool(re.search(pattern, text, re.IGNORECASE))
