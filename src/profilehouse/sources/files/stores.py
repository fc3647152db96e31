"""A folder that is written through fsspec: on a shared disk, or in an object store."""

import os
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from profilehouse.errors import ProfilehouseError
from profilehouse.secrets import without_secrets
from profilehouse.sources.files.paths import is_address
from profilehouse.sources.files.remote import store_of
from profilehouse.sources.files.retries import ReadError, with_retries

T = TypeVar("T")

_AT_ONCE = 16


class StoredFolder:
    """Names are taken as they are spelled, never as patterns."""

    def __init__(self, address: str) -> None:
        self.address = address
        self._has_folders = False
        whole = address if is_address(address) else f"file://{address}"
        self._store, self._root = self._try(lambda: store_of(whole))
        # A bucket has no folders to make, and a misspelled one must not be created.
        self._has_folders = os.path.isabs(self._root)

    def names(self) -> list[str]:
        paths = self._try(lambda: self._store.find(self._root))
        return [path.removeprefix(f"{self._root}/") for path in paths]

    def has(self, name: str) -> bool:
        def look() -> bool:
            with suppress(FileNotFoundError):
                return bool(self._store.info(self._path(name)))
            return False

        return self._try(look)

    def read(self, name: str) -> bytes:
        content: bytes = self._try(lambda: self._store.cat_file(self._path(name)))
        return content

    def write(self, name: str, content: bytes) -> None:
        self._try(lambda: self._store.pipe_file(self._new_path(name), content))

    def upload(self, folder: Path, names: Iterable[str], under: str = "") -> None:
        put = self._store.put_file
        self._for_each(names, lambda name: put(str(folder / name), self._new_path(under + name)))

    def download(self, names: Iterable[str], folder: Path) -> None:
        get = self._store.get_file
        self._for_each(names, lambda name: get(self._path(name), str(folder / name)))

    def copy_up(self, names: Iterable[str], under: str) -> None:
        """The files under `under` may be gone afterwards."""

        def copy(name: str) -> None:
            try:
                self._store.cp_file(self._path(under + name), self._path(name))
            except NotImplementedError:  # FTP can only rename.
                self._store.mv(self._path(under + name), self._path(name))

        self._for_each(names, copy)

    def remove(self, names: Iterable[str]) -> None:
        def remove_one(name: str) -> None:
            with suppress(FileNotFoundError):
                self._store.rm_file(self._path(name))

        self._for_each(names, remove_one)

    def remove_whole(self) -> None:
        self.remove(self.names())
        if self._has_folders:
            for folder in sorted(self._store.find(self._root, withdirs=True), reverse=True):
                with suppress(OSError):
                    self._store.rmdir(folder)

    def _path(self, name: str) -> str:
        return f"{self._root}/{name}"

    def _new_path(self, name: str) -> str:
        if self._has_folders:
            self._store.makedirs(self._path(name).rpartition("/")[0], exist_ok=True)
        return self._path(name)

    def _for_each(self, names: Iterable[str], act: Callable[[str], Any]) -> None:
        # A store that is not asynchronous may have one connection, which threads cannot share.
        with ThreadPoolExecutor(_AT_ONCE if self._store.async_impl else 1) as threads:
            list(threads.map(lambda name: self._try(lambda: act(name)), names))

    def _try(self, act: Callable[[], T]) -> T:
        try:
            return with_retries(act)
        except ReadError as error:
            if isinstance(error.error, ProfilehouseError):
                raise error.error from None
            cause = error.cause
            if not self._has_folders and isinstance(error.error, FileNotFoundError):
                cause = str(error.error) if "bucket" in str(error.error) else cause
            raise ProfilehouseError(
                f"{without_secrets(self.address)} cannot be used: {cause.rstrip('.')}. "
                "Check the address, the connection and your permissions."
            ) from None
