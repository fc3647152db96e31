"""Objects behind fsspec addresses. fsspec is imported only when one is used."""

import re
import time
from contextlib import suppress
from tempfile import NamedTemporaryFile
from typing import Any, BinaryIO

from profilehouse.errors import ProfilehouseError
from profilehouse.secrets import is_web, without_secrets
from profilehouse.sources.files.clutter import is_clutter, is_skipped_path
from profilehouse.sources.files.retries import ReadError, with_retries

Listing = dict[str, dict[str, Any]]

# Each store has its own names for what changes when an object is written.
_VERSION_FIELDS = (
    *("ETag", "etag", "generation", "md5Hash"),
    *("LastModified", "Last-Modified", "last_modified", "updated", "mtime", "modify", "created"),
)
_FROM_FIRST_WILDCARD = re.compile(r"/[^/]*[*?[].*", re.DOTALL)


def list_objects(address: str) -> list[tuple[str, str, int]]:
    """The address, stamp and size of each object at, under or matching an address."""
    shown = without_secrets(address)
    try:
        found = with_retries(lambda: _objects(address))
    except ReadError as error:
        if isinstance(error.error, ProfilehouseError):
            raise error.error from None
        if error.is_missing:
            raise ProfilehouseError(_missing(address, shown)) from None
        raise ProfilehouseError(
            f"{shown} cannot be listed: {error.cause}. "
            "Check the address, the connection and your credentials."
        ) from None
    return [(name, _stamp(details), details.get("size") or 0) for name, details in found.items()]


def downloaded(address: str, limit: int | None) -> BinaryIO:
    """A temporary copy, which has no name and is gone once it is closed. It may end at `limit`."""
    from fsspec.callbacks import Callback

    def stop_at_limit(size: int | None, value: int, **_: object) -> None:
        if limit and value > limit:
            raise _EnoughError

    def download() -> None:
        store, name = store_of(address, is_for_downloads=True)
        try:
            store.get_file(name, copy.name, callback=Callback(hooks={"limit": stop_at_limit}))
        except _EnoughError:
            pass
        except Exception:
            store.clear_instance_cache()  # The next attempt connects anew.
            raise

    with NamedTemporaryFile(prefix="profilehouse-") as copy:
        with_retries(download)
        return open(copy.name, "rb")


class _EnoughError(Exception):
    pass


def store_of(address: str, *, is_for_downloads: bool = False) -> tuple[Any, str]:
    """The store, and the address as the store spells it."""
    protocol, shown = address.partition("://")[0], without_secrets(address)
    # A listing must be fresh, and an idle FTP connection lapses. Downloads come in quick runs.
    options = {
        "use_listings_cache": is_for_downloads,
        "skip_instance_cache": protocol == "ftp" and not is_for_downloads,
    }
    if is_web(address) and "?" in address and " " not in address:
        options["encoded"] = True  # A signed address is void once it is quoted anew.
    try:
        import fsspec

        # fsspec reads `::` as a chain of stores, but here it is part of an object's name.
        first, chain, rest = address.partition("::")
        store, name = fsspec.url_to_fs(first, **options)
    except ImportError as error:
        if protocol in ("s3", "s3a"):
            step = 'Install the `s3` extra: run `pip install ".[s3]"` in the checkout.'
        else:
            step = f"Install fsspec's package for {protocol}:// ({error})."
        raise ProfilehouseError(f"{shown} needs a package that is missing. {step}") from None
    except ValueError as error:
        # The error may quote a piece of a password that it took for the port.
        cause = error if shown == address else "its login holds a character such as / or #"
        raise ProfilehouseError(
            f"{shown} cannot be opened: {cause}. Give a path, or an address like s3://bucket/pages."
        ) from None
    name += chain + rest
    return store, name if is_web(address) else name.rstrip("/")


def _objects(address: str) -> Listing:
    store, root = store_of(address)
    if is_web(address):
        return _web_objects(store, root)
    try:
        listing = _under(store, root)
    except FileNotFoundError:
        if not (wildcards := _FROM_FIRST_WILDCARD.search(root)):
            raise
        listing = {}
        for name, details in store.glob(root, detail=True).items():
            listing |= _under(store, name) if details["type"] == "directory" else {name: details}
        root, address = root[: wildcards.start()], address.rstrip("/").removesuffix(wildcards[0])
    # Keep the address as it was typed, because a store's own names may lack its host.
    base = address.rstrip("/")
    return {base + name.removeprefix(root): listing[name] for name in _wanted(listing, root)}


def _web_objects(store: Any, address: str) -> Listing:
    """One file, or the files that a folder's index links to."""
    details = store.info(address)
    if "?" not in address and details.get("url", "").endswith("/"):
        folder = details["url"].rstrip("/")
        names = _wanted(store.find(f"{folder}/", detail=True), folder)
        if names := [name for name in names if "?" not in name and name != folder]:
            return {
                address.rstrip("/") + name.removeprefix(folder): store.info(name) for name in names
            }
    return {address: details}


def _under(store: Any, root: str) -> Listing:
    listing: Listing = store.find(root or "/", detail=True)
    if list(listing) == [f"{root}/{root.rpartition('/')[2]}"] and store.isfile(root):
        return {root: store.info(root)}  # FTP lists a file as a folder that holds itself.
    if not listing:
        # `find` hides a refusal and a missing folder behind an empty result.
        with suppress(NotADirectoryError):
            store.ls(root)
        store.info(root)
    # Some stores give no details when the address is one object.
    return {name: details or store.info(name) for name, details in listing.items()}


def _wanted(listing: Listing, root: str) -> list[str]:
    """Some tools mark a folder with an empty object of its name."""
    folders = {name[: slash.start()] for name in listing for slash in re.finditer("/", name)}
    inside = {name.removeprefix(root) for name in listing}
    return [
        name
        for name, details in listing.items()
        if details["type"] != "directory"
        and not (name.endswith("/") or (name in folders and not details.get("size")))
        and not is_clutter(name.rpartition("/")[2])
        and not is_skipped_path(name.removeprefix(root), inside)
    ]


def _missing(address: str, shown: str) -> str:
    protocol, _, rest = address.partition("://")
    bucket, _, key = rest.partition("/")
    if protocol in ("s3", "s3a") and not (key and store_of(address)[0].exists(bucket)):
        bucket = bucket.rpartition("@")[2]
        return f"{shown}: the bucket {bucket} does not exist. Check its name and endpoint."
    return f"{shown} does not exist. Check the spelling, or upload pages there first."


def _stamp(details: dict[str, Any]) -> str:
    # One field only: a store may spell its times differently in a listing and for one object.
    version = next((details[field] for field in _VERSION_FIELDS if details.get(field)), None)
    # With nothing to show that an object is unchanged, it has to be read every time.
    return f"{details.get('size')}:{version or time.time_ns()}"
