"""`show`."""

import os
from pathlib import Path

import click

from profilehouse.cli.formats import answer_format_option, show_answer
from profilehouse.cli.options import warehouse_option
from profilehouse.cli.terminal import say
from profilehouse.cli.upgrading import upgrade_if_old
from profilehouse.spans import Span, span_between, span_of

since_option = click.option(
    "--since", type=span_of, metavar="WHEN", help="From this day, month, quarter, half or year."
)
until_option = click.option(
    "--until", type=span_of, metavar="WHEN", help="Up to the end of this, such as 2026-Q2."
)


def typed_text(text: str) -> str:
    if not text.strip():
        raise ValueError("It is empty.")
    # A shell can pass bytes that are not UTF-8, which DuckDB refuses.
    return os.fsencode(text).decode(errors="replace").strip()


def typed_span(since: Span | None, until: Span | None) -> Span | None:
    try:
        return span_between(since, until)
    except ValueError as error:
        raise click.UsageError(str(error)) from None


@click.command()
@click.argument("words", metavar="PERSON", nargs=-1, required=True, type=typed_text)
@click.option("--all", "is_whole", is_flag=True, help="Print every month, area and repository.")
@click.option("--evidence", is_flag=True, help="List the commits behind each sentence.")
@since_option
@until_option
@answer_format_option
@warehouse_option
def show(
    words: tuple[str, ...],
    is_whole: bool,
    evidence: bool,
    since: Span | None,
    until: Span | None,
    output_format: str,
    warehouse: Path,
) -> None:
    """Print a person's profile, or what they did in a period.

    PERSON is a name, a login, an e-mail address or an id. Case and accents do not matter, and part
    of a name will do.
    """
    from profilehouse.cli.period_text import period_wording
    from profilehouse.cli.profile_text import profile_wording
    from profilehouse.queries.period import period_of
    from profilehouse.queries.person import person_profile
    from profilehouse.queries.search import find_one, open_for_answers

    typed, span = " ".join(words), typed_span(since, until)
    upgrade_if_old(warehouse)
    with open_for_answers(warehouse, "sentences") as connection:
        person = find_one(connection, typed)
        if typed.isdecimal() and typed.lstrip("0") != str(person):
            say(f"{typed} now means contributor {person}.")
        if span:
            period = period_of(connection, person, span)
            show_answer(period, period_wording(period, with_evidence=evidence), output_format)
        else:
            profile = person_profile(connection, person)
            wording = profile_wording(profile, is_whole=is_whole, with_evidence=evidence)
            show_answer(profile, wording, output_format)
