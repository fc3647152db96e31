"""The rows of a Parquet file, numbered from 1. Importing this imports pyarrow."""

from collections.abc import Iterator
from functools import partial
from itertools import count, islice
from typing import IO, Any

import pyarrow as pa
import pyarrow.parquet as pq

from profilehouse.sources.files.columns import Columns, find_columns, no_text_column
from profilehouse.sources.files.pages import (
    MEGABYTE,
    PAGE_LIMIT,
    Member,
    Pending,
    rejection,
    too_large,
)
from profilehouse.sources.files.rows import page_of_row
from profilehouse.sources.files.streams import random_access

_BATCH_ROWS = 128
_LARGE_GROUP_BYTES = 64 * MEGABYTE
_TEXT_TYPES = (pa.string(), pa.large_string(), pa.string_view(), pa.binary(), pa.binary_view())


def parquet_rows(path: str, stream: IO[bytes]) -> Iterator[Pending]:
    with random_access(stream) as file:
        try:
            table = pq.ParquetFile(
                file, buffer_size=MEGABYTE, pre_buffer=False, page_checksum_verification=True
            )
            yield from _rows(path, table)
        except pa.ArrowException as error:
            raise ValueError(error) from error


def _rows(path: str, table: Any) -> Iterator[Pending]:
    names = tuple(table.schema_arrow.names)
    columns = find_columns(names)
    if not columns.text:
        yield rejection(path, no_text_column(names))
        return
    paths = (f"{path}#{number}" for number in count(1))
    found = 0
    for group in range(table.num_row_groups):
        for row in _group_rows(paths, table, group, columns):
            found += 1
            yield row
    if found != table.metadata.num_rows:
        raise ValueError(f"it should have {table.metadata.num_rows:,} rows, but has {found:,}")


def _group_rows(
    paths: Iterator[str], table: Any, group: int, columns: Columns
) -> Iterator[Pending]:
    details = table.metadata.row_group(group)
    if _is_oversized(details, columns.text):
        problem = f"Its row group holds pages that are too large. {too_large()}"
        yield from (rejection(path, problem) for path in islice(paths, details.num_rows))
        return
    wanted = [*columns.text, *columns.url, *columns.date, *columns.nested]
    for batch in table.iter_batches(_BATCH_ROWS, [group], wanted, use_threads=False):
        cells = dict(zip(batch.schema.names, map(_plain, batch.columns), strict=True))
        yield from (partial(_page_at, next(paths), cells, index) for index in range(len(batch)))


def _is_oversized(group: Any, text_columns: tuple[str, ...]) -> bool:
    """One cell cannot be measured without unpacking it, but the footer measures each group."""
    limit = _LARGE_GROUP_BYTES + group.num_rows * PAGE_LIMIT
    # pyarrow aborts the process when a column's details are damaged, so ask only if we must.
    if group.total_byte_size <= limit:
        return False
    chunks = map(group.column, range(group.num_columns))
    texts = (chunk for chunk in chunks if chunk.path_in_schema in text_columns)
    return bool(sum(chunk.total_uncompressed_size for chunk in texts) > limit)


def _plain(column: Any) -> Any:
    """Text and times become bytes, which convert to Python whatever their values."""
    if pa.types.is_dictionary(column.type):
        column = column.dictionary_decode()
    if pa.types.is_timestamp(column.type):
        return column.cast(pa.timestamp(column.type.unit)).cast(pa.string()).cast(pa.binary())
    if pa.types.is_date(column.type):
        return column.cast(pa.string()).cast(pa.binary())
    return column.cast(pa.large_binary()) if column.type in _TEXT_TYPES else column


def _page_at(path: str, cells: dict[str, Any], index: int) -> Member:
    return page_of_row(path, {name: _value(column[index]) for name, column in cells.items()})


def _value(cell: Any) -> object:
    try:
        return cell.as_py()
    except (ValueError, OverflowError):
        return cell.type  # No page, address or date, and each reader of a row will say so.
