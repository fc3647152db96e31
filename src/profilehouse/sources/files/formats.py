"""The kinds of file that hold many pages, which are known by their names."""

import re

from profilehouse.secrets import is_web

ZIP, TAR, WARC = "zip archive", "tar archive", "WARC file"
JSON, JSON_LINES, CSV, PARQUET = "JSON file", "JSON Lines file", "CSV file", "Parquet file"

_KINDS = {
    suffix: kind
    for kind, suffixes in {
        ZIP: "zip",
        TAR: "tar tgz txz tbz tbz2 tzst",
        WARC: "warc wet",
        JSON: "json",
        JSON_LINES: "jsonl ndjson jsonlines jl",
        CSV: "csv tsv",
        PARQUET: "parquet pq",
    }.items()
    for suffix in suffixes.split()
}
SUFFIX = rf"\.({'|'.join(_KINDS)})(\.(?:gz|gzip|zst|zstd|xz|bz2))?"
_AT_THE_END = re.compile(rf"{SUFFIX}\Z")


def kind_of(name: str) -> str | None:
    """None for a file that holds one page."""
    found = _AT_THE_END.search((name.partition("?")[0] if is_web(name) else name)[-20:].lower())
    return _KINDS[found[1]] if found else None


def is_container(path: str) -> bool:
    """Whether a file of this name is likely to hold many pages. Most .json files hold one."""
    return kind_of(path) is not None and not path.lower().endswith(".json")
