"""Finds the AI tools that commits declare. Use that leaves no trace is not seen."""

import re
from collections.abc import Callable
from typing import TypeVar

import polars as pl

from profilehouse.schemas.git.ai import COMMIT_AI, TOOL_IDENTITIES
from profilehouse.schemas.validation import polars_schema
from profilehouse.transforms.git.ai_tools import NOTHING, Tool, known_tools
from profilehouse.transforms.git.derivation import derives, empty
from profilehouse.transforms.git.pairs import credits_of_members, with_members

Sign = TypeVar("Sign")

_LONGEST_LINE = 200
# A tool that only reviewed, reported or signed did not write the change.
_WROTE = r"(co-?)?(authored|developed|written|assisted|generated|made|created|built)"
_CREDIT = rf"^(ai-)?{_WROTE}-(by|with)$"
# A footer starts with a capital, which tells it from a wrapped line of prose.
_DECLARATION = (
    rf"(?m)^[^\w\n]*((?i:(ai-)?{_WROTE}[- ](by|with):|ai-(assistant|tool|agent|model):)"
    r"|(Generated|Written|Assisted|Made|Created|Built|Co-authored) (by|with|using) )"
)


@derives(TOOL_IDENTITIES)
def tool_identities(
    identities: pl.DataFrame, pair_members: pl.DataFrame, words: str
) -> pl.DataFrame:
    tools = known_tools(words)
    # Judging every identity against every tool would take seconds in a large history.
    hint = re.compile("|".join(f"{t.names}|{t.word}|{t.logins}" for t in tools), re.IGNORECASE)
    addresses = {key for tool in tools for key in tool.address_keys}
    found = {
        one["identity_key"]: _first(tools, Tool.is_identity, one)
        for one in with_members(identities, pair_members).iter_rows(named=True)
        if one["address_key"] in addresses
        or any(hint.search(one[field] or "") for field in ("name", "login"))
    }
    schema = polars_schema(TOOL_IDENTITIES)
    return pl.DataFrame(list(found.items()), schema, orient="row").drop_nulls()


@derives(COMMIT_AI)
def commit_ai(
    commits: pl.DataFrame,
    commit_people: pl.DataFrame,
    identities: pl.DataFrame,
    tool_identities: pl.DataFrame,
    identity_traits: pl.DataFrame,
    pair_members: pl.DataFrame,
    words: str,
) -> pl.DataFrame:
    """A commit that names several tools counts once: for its author, or else the first named."""
    tools = known_tools(words)
    identities = with_members(identities, pair_members)
    commits = commits.filter(~pl.col("is_merge"))
    marked_names = _marked_names(identities, tools)
    in_messages = pl.concat([_declared(commits, tools), _marked_messages(commits, tools)])
    if not (tool_identities.height or marked_names.height or in_messages.height):
        return empty(COMMIT_AI)
    commit_people = credits_of_members(commit_people, pair_members)
    people = commit_people.join(commits, on="sha", how="semi").sort("position")
    authors = people.filter(credit="author")
    helpers = people.filter(pl.col("credit").str.contains(_CREDIT))
    authored = _with_tool(authors, tool_identities)
    assisted = pl.concat(
        [
            _with_tool(helpers, tool_identities),
            _with_tool(authors, marked_names),
            in_messages,
        ]
    )
    humans = identities.join(identity_traits.filter(~pl.col("is_bot")), "identity_key", how="semi")
    humans = humans.join(tool_identities, on="identity_key", how="anti")
    directors = _directors(people.join(authored, on="sha", how="semi"), identities, humans)
    traces = [
        authored.join(directors, on="sha", how="left").with_columns(ai_role=pl.lit("authored")),
        assisted.with_columns(ai_role=pl.lit("assisted")),
    ]
    return pl.concat(traces, how="diagonal").unique("sha", keep="first").sort("sha")


def _with_tool(people: pl.DataFrame, tools: pl.DataFrame) -> pl.DataFrame:
    return people.join(tools, on="identity_key", maintain_order="left").select("sha", "ai_tool")


def _first(tools: list[Tool], fits: Callable[[Tool, Sign], bool], sign: Sign) -> str | None:
    return next((tool.name for tool in tools if fits(tool, sign)), None)


def _judged(
    texts: pl.DataFrame, tools: list[Tool], fits: Callable[[Tool, str], bool]
) -> pl.DataFrame:
    """The rows whose `text` fits a tool, with `ai_tool` in its place."""
    if texts.is_empty():
        return texts.rename({"text": "ai_tool"})
    found = {text: _first(tools, fits, text) for text in texts["text"].drop_nulls().unique()}
    tool = pl.Series([found.get(text) for text in texts["text"]], dtype=pl.String)
    return texts.drop("text").with_columns(ai_tool=tool).drop_nulls()


def _marked_names(identities: pl.DataFrame, tools: list[Tool]) -> pl.DataFrame:
    names = identities.filter(pl.col("name").str.ends_with(")")).select("identity_key", text="name")
    return _judged(names, tools, Tool.has_marked_name)


def _declared(commits: pl.DataFrame, tools: list[Tool]) -> pl.DataFrame:
    """Trailers and footers. One with an address names an identity, which is judged as one."""
    values = _lines(commits, _DECLARATION)
    if not values.is_empty():
        values = values.remove(pl.col("text").str.contains("[address]", literal=True))
        values = values.with_columns(pl.col("text").str.replace(_DECLARATION, ""))
    return _judged(values, tools, Tool.is_named_in)


def _marked_messages(commits: pl.DataFrame, tools: list[Tool]) -> pl.DataFrame:
    tools = [tool for tool in tools if tool.marks != NOTHING]
    marks = "|".join(tool.marks for tool in tools)
    return _judged(_lines(commits, rf"(?im)^[ \t]*({marks})"), tools, Tool.has_marked)


def _lines(commits: pl.DataFrame, start: str) -> pl.DataFrame:
    lines = pl.col("message").str.extract_all(f"{start}.*")
    found = commits.select("sha", text=lines).explode("text").drop_nulls()
    return found.with_columns(pl.col("text").str.head(_LONGEST_LINE))


def _directors(
    people: pl.DataFrame, identities: pl.DataFrame, humans: pl.DataFrame
) -> pl.DataFrame:
    """Whoever's address the agent used, or else its first co-author, or else who signed it off.

    The committer is not asked: that is often only whoever merged it.
    """
    owners = humans.filter(~pl.col("is_placeholder")).select("address_key", owner="identity_key")
    by_address = (
        people.filter(credit="author")
        .join(identities, on="identity_key")
        .join(owners, on="address_key")
        .select("sha", identity_key="owner")
        .sort("identity_key")
    )
    named = people.join(humans, on="identity_key", how="semi").sort("position")
    by_trailer = [
        named.filter(credit=credit).select("sha", "identity_key")
        for credit in ("co-authored-by", "signed-off-by")
    ]
    candidates = pl.concat([by_address, *by_trailer]).unique("sha", keep="first")
    return candidates.rename({"identity_key": "credited_key"})
