"""Say what is wrong with a reading, or missing from it."""

from collections import Counter
from collections.abc import Iterable, Iterator

import polars as pl

from profilehouse.transforms.git.derivation import Reading

_FAULTS = {
    "bad_date": "an impossible author date, so no month",
    "bad_zone": "a broken zone offset, so the month is by UTC",
    "bad_encoding": "text that is not UTF-8, read as Windows-1252",
    "unknown_lines": "unknown lines, because this shallow or partial clone lacks the files",
}
_SHALLOW = (
    "this clone is shallow, so its totals are too low and are marked incomplete. "
    "Run `git fetch --unshallow` in it."
)


def reading_warnings(reading: Reading) -> Iterator[str]:
    """Each is meant to follow the repository's name and a colon."""
    heading = reading["repository"].row(0, named=True)
    commits = reading["commits"].filter(~pl.col("is_merge"))
    if heading["is_shallow"]:
        yield _SHALLOW
    if missing := heading["missing_files"]:
        yield _lacks(missing, heading["head"])
    if commits.is_empty():
        yield "no commit is in the range, so it has no profiles."
    if (undated := heading["undated_commits"]) and (heading["since"] or heading["until"]):
        yield f"{_commits_have(undated)} an impossible author date, which is in no range."
    yield from (note["message"] for note in notes_on(commits["faults"].to_list()))


def notes_on(faults_of_commits: Iterable[list[str]]) -> list[dict[str, str]]:
    counts = Counter(fault for faults in faults_of_commits for fault in faults)
    return [
        {"code": code, "message": f"{_commits_have(counts[code])} {fault}."}
        for code, fault in _FAULTS.items()
        if counts[code]
    ]


def _lacks(files: list[str], head: str) -> str:
    # The pattern names them all, so no path from the repository goes into the command.
    patterns = ".mailmap .git-blame-ignore-revs '*.gitattributes'"
    names = ", ".join(dict.fromkeys(path.rpartition("/")[2] for path in files))
    return (
        f"this partial clone lacks its {names}, so people or lines may be miscounted. "
        f"To fetch what is missing, run `git grep -c . {head[:12]} -- {patterns}` in it."
    )


def _commits_have(count: int) -> str:
    return "1 commit has" if count == 1 else f"{count:,} commits have"
