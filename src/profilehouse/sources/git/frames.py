"""Turn rows into a frame of a reading."""

from collections.abc import Iterable
from typing import Any

import polars as pl
import pyarrow as pa

from profilehouse.schemas.columns import Table
from profilehouse.transforms.git.derivation import empty

Row = dict[str, Any]


def frame_of(table: Table, rows: Iterable[Row]) -> pl.DataFrame:
    """A missing key is NULL. Arrow converts columns of lists many times faster than polars."""
    return pl.DataFrame(pa.Table.from_pylist(list(rows), empty(table).to_arrow().schema))
