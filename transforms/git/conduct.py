"""Tells automation by what it does. One sign is never enough: docs/people.md lists them."""

import polars as pl

from profilehouse.transforms.people.automation import Verdict, verdict_on

_NEARLY_ALL = 0.9
_FEWEST_COMMITS = 3
_FEWEST_DAYS = 15  # On fewer, a person with habits can look like a timer.
_FORMS = 3  # A program has a few jobs, and one sentence for each.
_MINUTES = 24 * 60
_SLACK = 30  # Minutes by which a scheduled job may be early or late.

_SAYS_SO = (
    r"(?i)\[(skip[ -]ci|ci[ -]skip|auto\w*|bot)\]|\bautomat(ed|ic|ically)\b"
    r"|\bauto[ -]?(generated|update|commit|sync|bump|merge|format)|\bnightly\b"
)
_EXPORTED = r"(?m)^(\w+Origin-RevId|\w+-source-id|MOE_MIGRATED_REVID)[:=]"


def judged_by_conduct(identities: pl.DataFrame, work: pl.DataFrame, project: str) -> pl.DataFrame:
    """Adds `bot_signs`, and more bots. `work` holds the commits, with their author's identity."""
    of_bots = identities.filter("is_bot", ~pl.col("is_placeholder"))["address_key"].implode()
    facts = identities.join(
        _habits(work.join(identities.select("identity_key", "name_key"), on="identity_key")),
        on="name_key",
        how="left",
        maintain_order="left",
    ).with_columns(has_bots_address=pl.col("address_key").is_in(of_bots))
    verdicts = [
        Verdict(True, []) if each["is_bot"] else verdict_on(each, project)
        for each in facts.iter_rows(named=True)
    ]
    return identities.with_columns(
        is_bot=pl.Series([each.is_bot for each in verdicts], dtype=pl.Boolean),
        bot_signs=pl.Series([each.signs for each in verdicts], dtype=pl.List(pl.String)),
    )


def _habits(work: pl.DataFrame) -> pl.DataFrame:
    """For each name, its commits and what nearly all of them have in common."""
    message = pl.col("message").fill_null("")
    work = work.filter(pl.len().over("name_key") >= _FEWEST_COMMITS).select(
        "name_key",
        "day",
        form=_form(message),
        minute=pl.col("authored_at").dt.epoch("s") // 60 % _MINUTES,
        says_so=message.str.contains(_SAYS_SO),
        exported=message.str.contains(_EXPORTED),
    )
    minute, form = pl.col("minute"), pl.col("form")
    usual_minute = minute.sort().get(minute.len() // 2).over("name_key")
    uses = form.drop_nulls().unique_counts()
    habits = work.with_columns(usual_minute=usual_minute).group_by("name_key")
    habits_of = habits.agg(
        pl.col("usual_minute").first(),
        commits=pl.len(),
        days=pl.col("day").n_unique(),
        repeats=uses.filter(uses >= _FEWEST_COMMITS).top_k(_FORMS).sum() / pl.len(),
        clockwork=_is_near(minute, pl.col("usual_minute")).mean(),
        says_so=pl.col("says_so").mean(),
        exported=pl.col("exported").mean(),
    )
    timed = habits_of.filter(pl.col("clockwork") >= _NEARLY_ALL, pl.col("days") >= _FEWEST_DAYS)
    timers = [
        name
        for name, usual in timed.select("name_key", "usual_minute").iter_rows()
        if _is_odd_hour(work.remove(name_key=name), usual)
    ]
    return habits_of.select(
        "name_key",
        "commits",
        pl.col("repeats", "says_so", "exported") >= _NEARLY_ALL,
        clockwork=pl.col("name_key").is_in(timers),
    )


def _form(message: pl.Expr) -> pl.Expr:
    """A subject's first words, without versions and files. People repeat one word, such as wip."""
    subject = message.str.extract("^(.{0,120})").str.to_lowercase()
    words = subject.str.replace_all(r"\S*(\d|[./_]\w)\S*", "")
    return words.str.extract(r"^\W*(\w+\W+\w+(\W+\w+)?)").str.replace_all(r"\W+", " ")


def _is_near(minute: pl.Expr, other: pl.Expr) -> pl.Expr:
    return (minute - other + _SLACK) % _MINUTES <= 2 * _SLACK


def _is_odd_hour(colleagues: pl.DataFrame, minute: int) -> bool:
    """A history that was converted from mere dates has everybody at one hour."""
    near = colleagues.select(_is_near(pl.col("minute"), pl.lit(minute))).to_series()
    return 2 * near.sum() < near.len()
