"""`summarize`."""

from pathlib import Path
from typing import Any

import click

from profilehouse.cli.options import given, model_options, wait_option, warehouse_option
from profilehouse.cli.run import change_warehouse
from profilehouse.cli.show import typed_text
from profilehouse.cli.terminal import counted, show
from profilehouse.cli.upgrading import upgrade_if_old
from profilehouse.errors import ProfilehouseError
from profilehouse.spans import Span, span_of


@click.command()
@click.argument("people", metavar="[PERSON]...", nargs=-1, type=typed_text)
@model_options
@click.option(
    "--since",
    type=span_of,
    metavar="WHEN",
    help="Rewrite narratives from then on.  [default: those of the last three months]",
)
@click.option("--limit", type=click.IntRange(min=1), help="Send at most this many texts.")
@click.option("--dry-run", is_flag=True, help="Show what would be sent, and send nothing.")
@click.option("--clear", is_flag=True, help="Go back to the plain texts.")
@warehouse_option
@wait_option
def summarize(
    people: tuple[str, ...],
    since: Span | None,
    limit: int | None,
    dry_run: bool,
    clear: bool,
    warehouse: Path,
    **options: Any,
) -> None:
    """Have a language model rewrite summaries and narratives.

    Any server with OpenAI's chat interface will do. Its key, if it needs one, comes from
    $PROFILEHOUSE_MODEL_KEY. Only texts whose facts have changed are sent, without people's names.
    """
    from profilehouse.queries.search import find_one, open_for_answers
    from profilehouse.warehouse.rewrites import clear_rewrites, wanted_texts

    if clear:
        if people or since or limit or dry_run or options["endpoint"] or options["model"]:
            raise click.UsageError("--clear removes every rewritten text, and takes no choices.")
        change_warehouse("summarize", warehouse, decide=clear_rewrites, **options)
        show("Every summary and narrative is the plain one again.")
        return
    if not (dry_run or (options["endpoint"] and options["model"])):
        raise click.UsageError("Give --endpoint and --model. Nothing is sent to a server unnamed.")
    upgrade_if_old(warehouse)
    with open_for_answers(warehouse, "sentences") as connection:
        ids = [find_one(connection, typed) for typed in people]
        first_day = since.since if since else None
        texts = wanted_texts(connection, options["model"] or "", first_day, ids)[:limit]
    if dry_run:
        _show_unsent(texts)
    elif texts:
        _rewrite(warehouse, texts, given(options))
    else:
        show("Nothing to rewrite: no text from git is new to this model.")


def _show_unsent(texts: list[str]) -> None:
    from profilehouse.sources.language_model import messages_for

    always = [message["content"] for message in messages_for("")[:-1]]
    own = [messages_for(text)[-1]["content"] for text in texts]
    show("With each request, the instructions and an invented example:")
    show("\n\n".join([*always, "Then, one in each:", *own, ""]))
    size = len(own) * sum(map(len, always)) + sum(map(len, own))
    show(
        f"Nothing was sent. It would be {counted(len(texts), 'request')} of {size:,} characters in "
        f"all, or about {size // 4:,} tokens."
    )


def _rewrite(warehouse: Path, texts: list[str], options: dict[str, Any]) -> None:
    from profilehouse.cli.progress import shown_progress
    from profilehouse.pipeline.request import Request
    from profilehouse.pipeline.steps import rewrite_and_publish

    with shown_progress() as progress:
        done = rewrite_and_publish(Request(warehouse, progress=progress, **options), texts)
    show(
        f"{counted(done.kept, 'text')} rewritten. {len(done.answers) - done.kept:,} stay plain, "
        "because the model's answer did not keep to the facts."
    )
    if done.error:
        left = counted(len(texts) - len(done.answers), "text")
        raise ProfilehouseError(f"{done.error} The next try asks only for the {left} left.")
