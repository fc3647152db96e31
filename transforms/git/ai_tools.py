"""The AI tools that are known, and which names, addresses and lines of a message are theirs."""

import tomllib
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

import polars as pl

from profilehouse.transforms.people.hashes import address_key, word_key

_NOTHING = r"[^\s\S]"
_NO_REPLY = [word_key(word) for word in ("noreply", "donotreply", "bot", "agent", "assistant")]
# A model, a version or a remark may follow a tool's name. A surname may not.
_DETAIL = r"(\s*$|\s*[(\[\]:,;/<+.]|[ -]v?\d|\s+(via|with|using|and|in|on|-)\s)"
_MODEL = r"[ -](agent|bot|cli|code|mini|max|pro|flash|preview|thinking|opus|sonnet|haiku)\b"


@dataclass(frozen=True)
class Tool:
    """`ai_tools.toml` explains the fields."""

    name: str
    names: str = _NOTHING
    word: str = _NOTHING
    addresses: tuple[str, ...] = ()
    logins: str = _NOTHING
    marks: str = _NOTHING

    def is_identity(self) -> pl.Expr:
        """On a reading's identities. Claude and Devin are people's names too."""
        name, login = pl.col("name").fill_null(""), pl.col("login").fill_null("")
        account = pl.concat_str(name, login, separator=" ")
        is_unattended = pl.col("address_key").is_null() | pl.col("mailbox_key").is_in(_NO_REPLY)
        return (
            pl.col("address_key").is_in([address_key(address) for address in self.addresses])
            | _has(login, f"^({self.logins})$")
            | _has(name, rf"^({self.names})({_MODEL}|{_DETAIL})")
            | (_has(account, r"\[bot\]") & _has(account, rf"\b({self.names}|{self.word})\b"))
            | (is_unattended & _has(name, rf"^({self.word}){_DETAIL}"))
        )

    def is_named_in(self, text: pl.Expr) -> pl.Expr:
        """In what follows `Assisted-by:` or `Generated with`."""
        return _has(text, rf"\b({self.names})(\b|$)|^\W*({self.word}){_DETAIL}")

    def is_mark_in_name(self, mark: pl.Expr) -> pl.Expr:
        """A bare word in brackets is more often a nickname, as in `Wei Chen (Claude)`."""
        return _has(mark, f"^(via )?({self.names})$")

    def has_marked(self, message: pl.Expr) -> pl.Expr:
        return _has(message, rf"(?m)^[ \t>*]*({self.marks})")


def known_tools(words: str) -> list[Tool]:
    """The user's own come first, since they may be built on a model that we know."""
    own = tomllib.loads(words).get("ai_tools", {})  # A run checks the file before it starts.
    return [*(_users_tool(name, signs) for name, signs in own.items()), *_built_in_tools()]


def _users_tool(name: str, signs: list[str]) -> Tool:
    """The signs are its addresses, names and logins. Its own name may be a person's too."""
    names = "|".join(pl.escape_regex(sign) for sign in signs if "@" not in sign) or _NOTHING
    addresses = tuple(sign for sign in signs if "@" in sign)
    return Tool(name, names, word=pl.escape_regex(name), addresses=addresses, logins=names)


def first_tool(tools: list[Tool], fits: Callable[[Tool], pl.Expr]) -> pl.Expr:
    names = (pl.when(fits(tool)).then(pl.lit(tool.name)) for tool in tools)
    return pl.coalesce(names).alias("ai_tool")


@cache
def _built_in_tools() -> tuple[Tool, ...]:
    text = files("profilehouse.transforms.git").joinpath("ai_tools.toml").read_text("utf-8")
    return tuple(Tool(name, **signs) for name, signs in tomllib.loads(text).items())


def _has(text: pl.Expr, pattern: str) -> pl.Expr:
    return text.str.contains(f"(?i){pattern}")
