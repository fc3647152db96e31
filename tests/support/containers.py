"""Archives and crawls, built in memory."""

import io
import json
import tarfile
import warnings
import zipfile

import pyarrow as pa
import pyarrow.parquet as pq

from profilehouse.sources.files.members import read_members


class _Unseekable(io.BytesIO):
    def seek(self, *_):
        raise OSError


def zip_of(entries, method=zipfile.ZIP_DEFLATED, streamed=False):
    """A streamed archive has each entry's sizes after its data."""
    buffer = _Unseekable() if streamed else io.BytesIO()
    with zipfile.ZipFile(buffer, "w", method) as archive, warnings.catch_warnings(action="ignore"):
        for name, data in entries:
            archive.writestr(zipfile.ZipInfo(name), data, method)
    return buffer.getvalue()


def tar_of(entries):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w") as archive:
        for name, data in entries:
            info = tarfile.TarInfo(name)
            info.size = len(data)
            archive.addfile(info, io.BytesIO(data))
    return buffer.getvalue()


def json_lines_of(rows):
    return "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows).encode()


def parquet_of(columns, **options):
    buffer = io.BytesIO()
    pq.write_table(pa.table(columns), buffer, **options)
    return buffer.getvalue()


def members_of(folder, name, data):
    """Write a file and read it back, with paths relative to the folder."""
    (folder / name).write_bytes(data)
    return [
        member._replace(path=member.path.removeprefix(f"{folder}/"))
        for member in read_members(str(folder / name))
    ]
