"""What each account is, and whose commits it has sent."""

import re
from typing import Any

import polars as pl

from profilehouse.schemas.forge.derived import ACCOUNT_TRAITS
from profilehouse.schemas.validation import polars_schema
from profilehouse.transforms.git.ai_tools import Tool, known_tools
from profilehouse.transforms.people.bots import is_bot
from profilehouse.transforms.people.names import name_key, parse_name

# Programs that comment from an ordinary account. Talbot, Abbot, Cabot and Chabot are people.
_PROGRAM = re.compile(
    r".*(?<!tal)(?<!ab)(?<!ca)(?<!cha)bot|codecov-.*|coveralls|cla-?assistant|.*-ci", re.I
)


def account_traits(
    accounts: pl.DataFrame, items: pl.DataFrame, events: pl.DataFrame, words: str
) -> pl.DataFrame:
    reviewers = events.filter(pl.col("event").is_in(["review", "assignee"]))["account_key"]
    credited = {*items["account_key"], *items["merger_key"], *reviewers}
    tools = known_tools(words)
    rows = [
        _traits(account, tools) | {"is_credited": account["account_key"] in credited}
        for account in accounts.iter_rows(named=True)
    ]
    return pl.DataFrame(rows, polars_schema(ACCOUNT_TRAITS))


def _traits(account: dict[str, Any], tools: list[Tool]) -> dict[str, Any]:
    login = account["login"]
    name = login if login.endswith("[bot]") else account["name"] or login
    # Claude Martin may well have the login claude.
    telling_login = "" if parse_name(name).is_formal else login
    signs = {"name": name, "login": telling_login, "address_key": account["address_keys"][0]}
    tool = next((one.name for one in tools if one.is_identity(signs | {"mailbox_key": None})), None)
    return {
        "account_key": account["account_key"],
        "name": name,
        "name_key": name_key(name),
        "is_bot": bool(tool) or _is_program(name, login, telling_login),
        "ai_tool": tool,
    }


def _is_program(name: str, login: str, telling_login: str) -> bool:
    if login.endswith("[bot]") or _PROGRAM.fullmatch(telling_login):
        return True
    # People choose logins such as robot-fan. A program's has that word last.
    return is_bot(name, login) and not login.lower().startswith("robot")


def account_authors(pulls: pl.DataFrame, commits: pl.DataFrame) -> pl.DataFrame:
    """Evidence only: transforms/people/accounts.py decides what is enough to join them."""
    pair = ("account_key", "identity_key")
    confirmed = commits.select(*pair).drop_nulls().unique().with_columns(is_confirmed=True)
    is_of_one_author = (pl.col("identity_key").n_unique() == 1) & ~pl.col("is_carried").all()
    sent = (
        commits.drop("account_key")
        .join(pulls.select("number", "account_key", "merge_sha"), on="number")
        # A request that was fast-forwarded is merged by its own last commit.
        .filter(pl.col("sha").ne_missing(pl.col("merge_sha")) | (pl.len().over("number") == 1))
        .filter(is_of_one_author.over("number"))
        .drop_nulls(pair)
        .group_by(pair)
        .agg(requests=pl.col("number").n_unique())
    )
    both = confirmed.join(sent, on=pair, how="full", coalesce=True).sort(pair)
    return both.with_columns(
        pl.col("is_confirmed").fill_null(False), pl.col("requests").fill_null(0)
    )
