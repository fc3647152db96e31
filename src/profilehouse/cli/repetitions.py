"""Click keeps the last value of a repeated option, and drops the others without a word."""

import click


def refuse_repetitions(command: click.Command, context: click.Context, words: list[str]) -> None:
    """The same value twice is harmless."""
    options = [one for one in command.params if isinstance(one, click.Option)]
    twins: list[click.Parameter] = [_collecting(one, n) for n, one in enumerate(options)]
    given = click.Command(command.name, params=twins).make_context(
        command.name, list(words), resilient_parsing=True, ignore_unknown_options=True
    )
    for number, option in enumerate(options):
        if not option.multiple and len(set(given.params[f"option_{number}"] or ())) > 1:
            flags = " or ".join([max(option.opts, key=len), *option.secondary_opts])
            raise click.UsageError(
                f"Give {flags} only once. `{command.name}` can take only one value for it.",
                click.Context(command, context, command.name),
            )


def _collecting(option: click.Option, number: int) -> click.Option:
    """An option with the same flags, which keeps every value as it was typed."""
    flags = [*option.opts, *(f" /{flag}" for flag in option.secondary_opts)]
    if option.is_flag:
        return click.Option([f"option_{number}", *flags], multiple=True, is_flag=True, default=())
    return click.Option([f"option_{number}", *flags], multiple=True, nargs=option.nargs)
