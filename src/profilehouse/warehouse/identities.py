"""How a source adds its repositories and identities. schemas/identities.py has their columns."""

from collections.abc import Iterable

from profilehouse.warehouse.bulk import put_rows
from profilehouse.warehouse.connection import Connection, value_of
from profilehouse.warehouse.format import read_settings, write_settings
from profilehouse.warehouse.quoting import literal
from profilehouse.warehouse.scripts import script


def put_repositories(draft: Connection, source: str, repo_keys: Iterable[str], query: str) -> None:
    """Replaces the source's rows for these repositories. Columns that the query lacks are NULL."""
    _take_out(draft, "repositories", source, repo_keys)
    draft.execute(f"""
        insert into _parsed.repositories by name
        select {literal(source)} as source, * from (\n{query}\n)
    """)


def put_identities(draft: Connection, source: str, repo_keys: Iterable[str], query: str) -> None:
    """Likewise, after `put_repositories`. The query also has the column `is_credited`.

    An identity that is credited gets a capture, and so is a contributor. New captures are numbered
    by repository, and there by the column `position`, if the query has it.
    """
    _take_out(draft, "identities", source, repo_keys)
    last_id = int(read_settings(draft).get("last_capture_id", 0))
    draft.execute(f"""
        set variable last_capture_id = {last_id};
        create or replace temp table new_identities as
        select {literal(source)} as source, * from (\n{query}\n)
        union all by name
        select *, 0 as position from _parsed.identities where false
    """)
    draft.execute(script("load/identities"))
    added = value_of(draft, "select count(*) from new_identity_captures")
    write_settings(draft, last_capture_id=last_id + added)


def _take_out(draft: Connection, table: str, source: str, repo_keys: Iterable[str]) -> None:
    put_rows(draft, "replaced_repos", zip(repo_keys), repo_key="varchar")
    draft.execute(f"""
        delete from _parsed.{table}
        where source = {literal(source)} and repo_key in (from replaced_repos)
    """)
