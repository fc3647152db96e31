"""What runs on a Dask cluster's workers."""

import os
import socket
import threading
from collections.abc import Callable
from functools import cache
from importlib import metadata
from ipaddress import ip_address
from urllib.parse import urlsplit

from profilehouse.errors import ProfilehouseError, WorkerError
from profilehouse.pipeline.runner import Item, Result
from profilehouse.pipeline.staging import Batch
from profilehouse.warehouse.fingerprint import code_digest

# Parsing holds the interpreter's lock, so a second item would only double the memory.
_ONE_ITEM = threading.Lock()


@cache
def version() -> str:
    """With a digest of the parser: two checkouts can share a number and differ in their rows."""
    parser = code_digest("schemas/**/*", "sources/**/*", "transforms/**/*")
    return f"{metadata.version('profilehouse')} (parser {parser[:8]})"


def other_version(where: str, theirs: str, ours: str) -> ProfilehouseError:
    return ProfilehouseError(
        f"The Dask {where} has {theirs}, and this machine has profilehouse {ours}. "
        "Install the same one there, with the `dask` extra, and restart it."
    )


def first_unseen(paths: list[str]) -> str | None:
    return next((path for path in paths if not os.path.exists(path)), None)


def can_read_spec(batch: Batch) -> bool:
    try:
        return batch.staging.has(batch.spec)
    except (OSError, ProfilehouseError):
        return False


def can_reach(url: str, writers_host: str) -> bool:
    parts = urlsplit(url)
    if _is_loopback(parts.hostname or "") and socket.gethostname() != writers_host:
        return False
    try:
        port = parts.port or (443 if parts.scheme == "https" else 80)
        socket.create_connection((parts.hostname, port), timeout=5).close()
    except OSError:
        return False
    return True


def _is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def work(writers_version: str, function: Callable[[Item], Result], item: Item) -> Result:
    if version() != writers_version:  # It joined after the run began.
        raise other_version("worker", f"profilehouse {version()}", writers_version)
    try:
        with _ONE_ITEM:
            return function(item)
    except ProfilehouseError:
        raise
    except Exception as error:  # Not every exception survives pickling.
        raise WorkerError(f"A Dask worker failed with {type(error).__name__}: {error}.") from None
