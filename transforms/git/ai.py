"""Finds the AI tools that commits declare. Use that leaves no trace is not seen."""

import polars as pl

from profilehouse.schemas.git.ai import COMMIT_AI, TOOL_IDENTITIES
from profilehouse.transforms.git.ai_tools import Tool, first_tool, known_tools
from profilehouse.transforms.git.derivation import derives

# A tool that only reviewed, reported or signed did not write the change.
_WROTE = r"(co-?)?(authored|developed|written|assisted|generated|made|created|built)"
_CREDIT = rf"^(ai-)?{_WROTE}-(by|with)$"
_DECLARATION = rf"(?im)^[^\w\n]*(?:(?:ai-)?{_WROTE}[- ](?:by|with|using)\b:?|ai-(?:assistant|tool|agent|model):)"
# Aider commits as "Ana Quill (aider)".
_MARK_IN_NAME = r"\(([^()]+)\)$"


@derives(TOOL_IDENTITIES)
def tool_identities(identities: pl.DataFrame, words: str) -> pl.DataFrame:
    tool = first_tool(known_tools(words), Tool.is_identity)
    return identities.select("identity_key", tool).drop_nulls()


@derives(COMMIT_AI)
def commit_ai(
    commits: pl.DataFrame,
    commit_people: pl.DataFrame,
    identities: pl.DataFrame,
    tool_identities: pl.DataFrame,
    identity_traits: pl.DataFrame,
    words: str,
) -> pl.DataFrame:
    """A commit that names several tools counts once: for its author, or else the first named."""
    tools = known_tools(words)
    commits = commits.filter(~pl.col("is_merge"))
    people = commit_people.join(commits, on="sha", how="semi").sort("position")
    authors = people.filter(credit="author")
    helpers = people.filter(pl.col("credit").str.contains(_CREDIT))
    authored = _with_tool(authors, tool_identities)
    assisted = pl.concat(
        [
            _with_tool(helpers, tool_identities),
            _with_tool(authors, _marked_names(identities, tools)),
            _declared(commits, tools),
            _marked_messages(commits, tools),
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


def _marked_names(identities: pl.DataFrame, tools: list[Tool]) -> pl.DataFrame:
    marks = identities.select("identity_key", mark=pl.col("name").str.extract(_MARK_IN_NAME))
    tool = first_tool(tools, lambda tool: tool.is_mark_in_name(pl.col("mark")))
    return marks.drop_nulls().select("identity_key", tool).drop_nulls()


def _declared(commits: pl.DataFrame, tools: list[Tool]) -> pl.DataFrame:
    """Trailers and footers. One with an address names an identity, which is judged as one."""
    lines = commits.select("sha", line=pl.col("message").str.extract_all(f"{_DECLARATION}.*"))
    values = (
        lines.explode("line")
        .filter(~pl.col("line").str.contains("[address]", literal=True))
        .select("sha", value=pl.col("line").str.replace(_DECLARATION, ""))
    )
    tool = first_tool(tools, lambda tool: tool.is_named_in(pl.col("value")))
    return values.select("sha", tool).drop_nulls()


def _marked_messages(commits: pl.DataFrame, tools: list[Tool]) -> pl.DataFrame:
    tools = [tool for tool in tools if tool.marks != Tool.marks]
    tool = first_tool(tools, lambda tool: tool.has_marked(pl.col("message")))
    return commits.select("sha", tool).drop_nulls()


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
