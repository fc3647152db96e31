"""The place through which the writer hands batches to workers, and they hand frames back."""

import json
import os
import secrets
from dataclasses import dataclass
from pathlib import Path
from typing import Any


@dataclass(frozen=True)
class Staging:
    address: str

    @property
    def folder(self) -> Path:
        return Path(self.address)

    def read(self, name: str) -> bytes:
        return (self.folder / name).read_bytes()

    def write(self, name: str, content: bytes) -> None:
        """A batch that is tried again replaces its files, so that nothing is doubled."""
        unfinished = self.folder / f".{secrets.token_hex(8)}"
        unfinished.write_bytes(content)
        os.replace(unfinished, self.folder / name)

    def read_json(self, name: str) -> Any:
        return json.loads(self.read(name))

    def write_json(self, name: str, value: object) -> None:
        self.write(name, json.dumps(value).encode())


@dataclass(frozen=True)
class Batch:
    """All that a worker is sent. The paths to read are in the staging place."""

    staging: Staging
    number: int

    @property
    def orders(self) -> str:
        return f"batch-{self.number}.json"
