"""Makes readings of the version 1 profile files that the warehouse keeps.

Such a file is one person in one repository. It arrives among the pages and is kept as a text. Here
each becomes an identity with that text's capture, so ids and decisions hold, and a repository's
newest files become its reading, unless it has a real one that is as new.
"""

from pathlib import Path

from profilehouse.pipeline.source import Run
from profilehouse.schemas.git.profile_files import ADAPTED_PROFILES
from profilehouse.warehouse.connection import Connection, column_of, records_of
from profilehouse.warehouse.erasure import read_erasures
from profilehouse.warehouse.readings import (
    KeptReading,
    delete_readings,
    insert_rows,
    kept_readings,
)
from profilehouse.warehouse.removal import drop_profiles_of_removed
from profilehouse.warehouse.scripts import script

_PROFILES = """
    select profiles.*, run_id, content_hash, skeleton
    from profiles inner join _kept.captures using (capture_id)
    where repo_key = ? order by capture_id
"""
_BLANK = "update _kept.captures set skeleton = ? where capture_id = ?"
_CAPTURED = """
    from _kept.reading_identities semi join _kept.reading_captures using (repo_key, identity_key)
    where repo_key = ? order by identity_key
"""


def adapt_profiles(run: Run, draft: Connection) -> tuple[dict[str, Path], list[str]]:
    """Gives the readings that it has staged, and the real ones that may have gained identities."""
    drop_profiles_of_removed(draft)
    draft.execute(script("load/profile_files"))
    changed = column_of(draft, "select repo_key from changed_profiles order by repo_key")
    kept = kept_readings(draft) if changed else {}
    folders, grown = {}, []
    for repo_key in changed:
        real = reading if (reading := kept.get(repo_key)) and reading.has_details else None
        if folder := _adapt(run, draft, repo_key, real):
            folders[repo_key] = folder
        elif real:
            grown.append(repo_key)
        else:
            delete_readings(draft, [repo_key])
    return folders, grown


def adapt_all_again(draft: Connection) -> None:
    draft.execute("update _parsed.adapted_profiles set digest = ''")


def complete_identities(draft: Connection) -> None:
    draft.execute(script("load/adapted_profiles"))


def _adapt(run: Run, draft: Connection, repo_key: str, real: KeptReading | None) -> Path | None:
    from profilehouse.pipeline.git.staging import stage_tables
    from profilehouse.transforms.git import profile_readings as adapter

    texts = records_of(draft, _PROFILES, repo_key)
    if erasures := read_erasures(draft):
        for text, blanked in adapter.without_forgotten_names(texts, erasures):
            text["skeleton"] = blanked
            draft.execute(_BLANK, [blanked, text["capture_id"]])
    files = adapter.parsed(texts)
    if not files:
        return None
    insert_rows(draft, f"_parsed.{ADAPTED_PROFILES.name}", repo_key, adapter.adapted(files))
    for table, rows in (("identities", adapter.identities), ("captures", adapter.captures)):
        insert_rows(draft, f"_kept.reading_{table}", repo_key, rows(files), "identity_key")
    if real and real.read_at >= files[0].newest_at:
        return None
    insert_rows(draft, "_kept.reading_arrivals", repo_key, adapter.arrivals(files), "sha")
    identities = draft.sql(_CAPTURED, params=[repo_key]).pl()
    folder = run.lock.new_folder()
    stage_tables(
        folder, adapter.reading(files, identities, run.words), run.words, with_reading=True
    )
    return folder
