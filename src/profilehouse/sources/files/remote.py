"""Objects behind fsspec addresses. fsspec is imported only when one is used."""

import time
from tempfile import NamedTemporaryFile
from typing import Any, BinaryIO

from profilehouse.errors import ProfilehouseError
from profilehouse.sources.files.clutter import has_skipped_part, is_clutter
from profilehouse.sources.files.retries import ReadError, with_retries

# Each store has its own names for what changes when an object is written.
_VERSION_FIELDS = (
    *("ETag", "etag", "generation", "md5Hash"),
    *("LastModified", "last_modified", "updated", "mtime", "created"),
)


def list_objects(address: str) -> list[tuple[str, str, int]]:
    """The address, stamp and size of each object at or under an address, from listings alone."""
    store, root = store_of(address)
    try:
        listing = with_retries(lambda: _listing(store, root))
    except ReadError as error:
        raise ProfilehouseError(
            f"{address} cannot be listed: {error.cause}. "
            "Check the address, the connection and your credentials."
        ) from None
    if listing is None:
        raise ProfilehouseError(_missing(address))
    return [
        (_address_of(name, root, address), _stamp(details), details.get("size") or 0)
        for name, details in listing.items()
        if details["type"] != "directory" and _is_wanted(name, root)
    ]


def downloaded(address: str) -> BinaryIO:
    """A temporary copy, which has no name and is gone once it is closed."""
    with NamedTemporaryFile(prefix="profilehouse-") as copy:
        with_retries(lambda: store_of(address)[0].get_file(address, copy.name))
        return open(copy.name, "rb")


def store_of(address: str) -> tuple[Any, str]:
    protocol = address.partition("://")[0]
    try:
        import fsspec

        # fsspec reads `::` as a chain of stores, but here it is part of an object's name.
        store, _ = fsspec.url_to_fs(address.partition("::")[0], use_listings_cache=False)
    except ImportError as error:
        if protocol in ("s3", "s3a"):
            step = 'Install the `s3` extra: run `pip install ".[s3]"` in the checkout.'
        else:
            step = f"Install fsspec's package for {protocol}:// ({error})."
        raise ProfilehouseError(f"{address} needs a package that is missing. {step}") from None
    except (ValueError, OSError) as error:
        raise ProfilehouseError(
            f"{address} cannot be opened: {error}. Give a path, or an address like s3://bucket/pages."
        ) from None
    return store, store._strip_protocol(address).rstrip("/")


def _listing(store: Any, root: str) -> dict[str, dict[str, Any]] | None:
    try:
        listing: dict[str, dict[str, Any]] = store.find(root, detail=True)
        if listing:
            # Some stores give no details when the address is one object.
            return {name: details or store.info(name) for name, details in listing.items()}
        # `find` hides a refusal and a missing folder behind an empty result; `ls` does not.
        store.ls(root)
    except FileNotFoundError:
        return None
    return {} if store.exists(root) else None


def _missing(address: str) -> str:
    protocol, _, rest = address.partition("://")
    bucket, _, key = rest.partition("/")
    if protocol in ("s3", "s3a"):
        store, _ = store_of(address)
        if not key or not store.exists(bucket):
            return f"{address}: the bucket {bucket} does not exist. Check its name and endpoint."
    return f"{address} does not exist. Check the spelling, or upload pages there first."


def _is_wanted(name: str, root: str) -> bool:
    if name == root:
        return not is_clutter(name.rpartition("/")[2])
    return not name.endswith("/") and not has_skipped_part(name.removeprefix(root))


def _address_of(name: str, root: str, address: str) -> str:
    """Keep the address as it was typed, because a store's own names may lack its host."""
    protocol, _, rest = address.partition("://")
    return f"{protocol}://{rest.rstrip('/')}{name.removeprefix(root)}"


def _stamp(details: dict[str, Any]) -> str:
    # One field only: a store may spell its times differently in a listing and for one object.
    version = next((details[field] for field in _VERSION_FIELDS if details.get(field)), None)
    # With nothing to show that an object is unchanged, it has to be read every time.
    return f"{details.get('size')}:{version or time.time_ns()}"
