"""The exports and reports made from a warehouse, which `forget` must be able to name."""

import json
from contextlib import suppress
from pathlib import Path

from profilehouse.secrets import without_secrets
from profilehouse.warehouse.location import beside


def remember_output(warehouse: Path, kind: str, place: str) -> None:
    """Somebody who may only read the warehouse can still export it, so this never fails."""
    place = without_secrets(place)
    if (kind, place) not in _remembered(warehouse):
        with suppress(OSError), beside(warehouse, "outputs").open("a") as outputs:
            outputs.write(json.dumps([kind, place]) + "\n")


def known_outputs(warehouse: Path) -> list[tuple[str, str]]:
    return [
        (kind, place)
        for kind, place in _remembered(warehouse)
        if "://" in place or Path(place).exists()
    ]


def rewrite_outputs(warehouse: Path) -> None:
    if outputs := _remembered(warehouse):
        draft = beside(warehouse, "outputs.new")
        draft.write_text("".join(json.dumps(output) + "\n" for output in outputs))
        draft.replace(beside(warehouse, "outputs"))


def _remembered(warehouse: Path) -> list[tuple[str, str]]:
    outputs = []
    with suppress(OSError):
        for line in beside(warehouse, "outputs").read_bytes().splitlines():
            with suppress(ValueError):
                kind, place = json.loads(line)
                outputs.append((kind, without_secrets(place)))
    return list(dict.fromkeys(outputs))
