"""Removes forgotten people from a draft, and keeps them out when their pages come again."""

import json
import secrets
from collections.abc import Iterable, Iterator

from profilehouse.schemas.pages.frames import PARSED_FRAMES
from profilehouse.transforms.people.erasure import Erasures, Trace
from profilehouse.transforms.people.evidence import Evidence
from profilehouse.warehouse.blanking import blank_captures
from profilehouse.warehouse.bulk import put_ids, put_rows
from profilehouse.warehouse.connection import Connection, column_of, records_of
from profilehouse.warehouse.format import read_settings, write_settings
from profilehouse.warehouse.people import evidence_by_name
from profilehouse.warehouse.scripts import script

_IS_ERASED = "capture_id in (select capture_id from erased)"
_CAPTURE_TABLES = (
    *("_kept.captures", "_kept.sightings", "_parsed.groups", "_parsed.doubts"),
    *("_kept.reading_captures", "_parsed.identities"),
    *(f"_parsed.{table.name}" for table in PARSED_FRAMES),
)


def read_erasures(connection: Connection) -> Erasures | None:
    if salt := read_settings(connection).get("salt"):
        records = column_of(connection, "select record from _kept.erasures")
        return Erasures(salt, map(json.loads, records))
    return None


def hidden_path(erasures: Erasures, path: str) -> str:
    """Paths can hold names too."""
    return f"forgotten:{erasures.hash(path)}"


def forget_captures(draft: Connection, capture_ids: Iterable[int]) -> Erasures:
    if not (erasures := read_erasures(draft)):
        write_settings(draft, salt=(salt := secrets.token_hex(16)))
        erasures = Erasures(salt, ())
    _erase(draft, erasures, list(_traces(draft, capture_ids)))
    _blank(draft, erasures, column_of(draft, "select capture_id from _kept.captures"))
    return erasures


def erase_recognized(draft: Connection, erasures: Erasures) -> bool:
    """Removes the new captures that are a forgotten person's, and says whether there were any."""
    read = column_of(draft, "select distinct container from read_files")
    put_rows(draft, "hidden", ((hidden_path(erasures, file),) for file in read), path="varchar")
    draft.execute("delete from _kept.files where container in (select path from hidden)")

    is_changed = False
    # Each capture that is recognized can be the link to another.
    while found := _recognized(draft, erasures, among_all=is_changed):
        _erase(draft, erasures, found)
        is_changed = True
    return is_changed


def erase_from_new_pages(draft: Connection, erasures: Erasures) -> bool:
    return _blank(draft, erasures, column_of(draft, "select capture_id from new_captures"))


def remove_leftovers(draft: Connection) -> None:
    draft.execute(script("load/leftovers"))


def _recognized(draft: Connection, erasures: Erasures, *, among_all: bool) -> list[Trace]:
    """New captures can be recognized by their evidence, and older ones only by an address."""
    query = f"""
        select capture_id, name, keys, run_id = getvariable('run_id') as is_new, has_living_url
        from ({script("identity/traces")})
        where is_new or ?
    """
    suspects = [
        capture_id
        for capture_id, name, keys, is_new, has_living_url in draft.execute(
            query, [among_all]
        ).fetchall()
        if any(map(erasures.holds_key, keys))
        or (is_new and not has_living_url and erasures.holds_name(name))
    ]
    return [trace for trace in _traces(draft, suspects) if erasures.recognizes(trace)]


def _traces(draft: Connection, capture_ids: Iterable[int]) -> Iterator[Trace]:
    put_ids(draft, "compared", capture_ids)
    pages = {page.capture_id: page for _, pages in evidence_by_name(draft) for page in pages}
    rows = draft.execute(
        f"from ({script('identity/traces')}) semi join compared using (capture_id)"
    )
    for capture_id, name, keys, opening_key, git_repo, git_months, *_ in rows.fetchall():
        evidence = pages.get(capture_id) or Evidence(
            *(capture_id, 0, None, None, None),
            *([(month, None, None) for month in git_months], False, [git_repo], False, ()),
        )
        yield Trace(name, git_repo is not None, keys, opening_key, evidence)


def _erase(draft: Connection, erasures: Erasures, traces: list[Trace]) -> None:
    records = {json.dumps(erasures.add(trace)) for trace in _with_git_keys(draft, traces)}
    put_rows(draft, "new_records", zip(records), record="varchar")
    draft.execute("insert into _kept.erasures from new_records except from _kept.erasures")
    _remove_captures(draft, erasures, [trace.evidence.capture_id for trace in traces])


def _with_git_keys(draft: Connection, traces: list[Trace]) -> Iterator[Trace]:
    """A key that somebody else has too, such as a team's mailbox, must not erase them."""
    from profilehouse.transforms.people.recognition import (
        kept_keys,
        mention_keys,
        sought_keys,
        spared_key,
    )

    identities = records_of(draft, script("identity/git_keys"))
    keys = {trace.evidence.capture_id: set(trace.keys) for trace in traces}
    for one in identities:
        if one["capture_id"] in keys:
            keys[one["capture_id"]] |= kept_keys(one, one["repo_key"])
    theirs, shared, spared = set().union(*keys.values()), set(), set()
    for one in identities:
        is_other = one["identity_key"] and one["capture_id"] not in keys
        if is_other and (common := theirs & sought_keys(one, one["repo_key"])):
            shared |= common
            spared.add(spared_key(one))
        if is_other:
            shared |= mention_keys(one)
    for trace in traces:
        yield trace._replace(keys=sorted(keys[trace.evidence.capture_id] - shared | spared))


def _remove_captures(draft: Connection, erasures: Erasures, capture_ids: list[int]) -> None:
    put_ids(draft, "erased", capture_ids)
    _hide_paths(
        draft, erasures, column_of(draft, f"select path from _kept.files where {_IS_ERASED}")
    )
    draft.execute(f"""
        insert into _kept.erased_readings
        select repo_key, max(captured_at) from _parsed.profile_files
        inner join _kept.sightings using (capture_id)
        where {_IS_ERASED} group by repo_key;
    """)
    delete_erased_captures(draft)


def delete_erased_captures(draft: Connection) -> None:
    """Those in the temporary table `erased`. Their files stay known, so are not read again."""
    draft.execute(f"""
        update _kept.files set capture_id = null, note = null, layout = null, is_forgotten = true
        where {_IS_ERASED};
        set variable erased = (select list(capture_id) from erased)
    """)
    for table in _CAPTURE_TABLES:
        draft.execute(f"delete from {table} where {_IS_ERASED}")
    draft.execute(script("load/erase"))
    draft.execute(script("load/unused_passages"))


def _hide_paths(draft: Connection, erasures: Erasures, paths: list[str]) -> None:
    """An archive's own path is hidden too, once it holds nothing else."""
    put_rows(
        draft, "hidden", ((p, hidden_path(erasures, p)) for p in paths), old="text", new="text"
    )
    for table in ("_kept.files", "read_files"):
        draft.execute(f"update {table} set path = hidden.new from hidden where path = hidden.old")
    query = """
        select container from _kept.files where container not like 'forgotten:%'
        group by container having bool_and(path like 'forgotten:%')
    """
    files = column_of(draft, query)
    put_rows(
        draft, "hidden", ((f, hidden_path(erasures, f)) for f in files), old="text", new="text"
    )
    draft.execute("update _kept.files set container = new from hidden where container = old")


def _blank(draft: Connection, erasures: Erasures, capture_ids: list[int]) -> bool:
    has_removed = _remove_rejected_by_url(draft, erasures)
    has_edits = blank_captures(draft, erasures, capture_ids)
    query = (
        "select path from source_files where status = 'rejected' and path not like 'forgotten:%'"
    )
    named = [path for path in column_of(draft, query) if erasures.is_named_in(path)]
    _hide_paths(draft, erasures, named)
    return has_edits or has_removed or bool(named)


def _remove_rejected_by_url(draft: Connection, erasures: Erasures) -> bool:
    """A page that is cut too short to load is still the person's if it has their address."""
    query = """
        select capture_id, url from _kept.sightings inner join _parsed.outcomes using (capture_id)
        where status = 'rejected' and url is not null
    """
    theirs = {
        capture for capture, url in draft.execute(query).fetchall() if erasures.holds_key(url)
    }
    if theirs:
        _remove_captures(draft, erasures, list(theirs))
    return bool(theirs)
