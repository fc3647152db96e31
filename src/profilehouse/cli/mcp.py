"""`mcp`."""

from importlib.util import find_spec
from pathlib import Path

import click

from profilehouse.cli.options import warehouse_option
from profilehouse.errors import ProfilehouseError


@click.command()
@warehouse_option
def mcp(warehouse: Path) -> None:
    """Serve the questions to an AI assistant, over standard input and output.

    It only reads, blocks no run, and answers from the newest warehouse.
    """
    if not find_spec("mcp"):
        raise ProfilehouseError("`mcp` needs an extra. Install it: pip install 'profilehouse[mcp]'")
    from profilehouse.cli.mcp_tools import server_for

    server_for(warehouse).run()
