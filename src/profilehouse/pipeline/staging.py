"""The place through which the writer hands batches to workers, and they hand frames back."""

import json
import os
import secrets
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from profilehouse.errors import ProfilehouseError
from profilehouse.secrets import without_secrets
from profilehouse.sources.files.stores import StoredFolder

OPEN_MARKER = "open"  # A file that a shared place holds for as long as its run wants frames.


@dataclass(frozen=True)
class Staging:
    """The writer's own folder."""

    address: str

    @property
    def folder(self) -> Path:
        return Path(self.address)

    def names(self) -> list[str]:
        return os.listdir(self.address)

    def has(self, name: str) -> bool:
        return (self.folder / name).exists()

    def read(self, name: str) -> bytes:
        return (self.folder / name).read_bytes()

    def write(self, name: str, content: bytes) -> None:
        unfinished = self.folder / f".{secrets.token_hex(8)}"
        unfinished.write_bytes(content)
        os.replace(unfinished, self.folder / name)

    def remove(self, names: Iterable[str]) -> None:
        for name in names:
            (self.folder / name).unlink(missing_ok=True)

    def read_json(self, name: str) -> Any:
        return json.loads(self.read(name))

    def write_json(self, name: str, value: object) -> None:
        self.write(name, json.dumps(value).encode())


class SharedStaging(Staging):
    """A place that other machines can reach."""

    def names(self) -> list[str]:
        return StoredFolder(self.address).names()

    def has(self, name: str) -> bool:
        return StoredFolder(self.address).has(name)

    def read(self, name: str) -> bytes:
        return StoredFolder(self.address).read(name)

    def write(self, name: str, content: bytes) -> None:
        place = StoredFolder(self.address)
        place.write(name, content)
        if not place.has(OPEN_MARKER):  # A worker outlives its run, and must leave no pages behind.
            place.remove_whole()
            shown = without_secrets(self.address)
            raise ProfilehouseError(f"{shown} was cleared during the run. Run again.")

    def remove(self, names: Iterable[str]) -> None:
        StoredFolder(self.address).remove(names)


@dataclass(frozen=True)
class Batch:
    """All that a worker is sent. The paths to read are in the staging place."""

    staging: Staging
    number: int

    @property
    def spec(self) -> str:
        return f"batch-{self.number}.json"

    def begin(self) -> None:
        """Drops the frames of an earlier attempt, which may have seen other contents."""
        mark = f"batch-{self.number}.begun"
        if self.staging.has(mark):
            self.staging.remove(n for n in self.staging.names() if f".{self.number:06}-" in n)
        else:
            self.staging.write(mark, b"")
