"""The contents of every public view, with ids replaced by what they stand for."""

import profilehouse
from profilehouse.warehouse.scripts import models

# These tell of the runs themselves, or list ids.
_HISTORY = {"runs", "contributor_changes", "contributor_aliases", "decisions"}
_PEOPLE = """
    select contributor_id, min(content_hash)
    from bridge_contributor_capture join _kept.captures using (capture_id) group by 1
"""


def views_of(warehouse, without=()):
    with profilehouse.connect(warehouse) as db:
        meaning = {
            "contributor_id": dict(db.execute(_PEOPLE).fetchall()),
            "capture_id": dict(
                db.execute("select capture_id, content_hash from _kept.captures").fetchall()
            ),
            "repo_id": dict(db.execute("select repo_id, repo from dim_repo").fetchall()),
        }
        names = db.execute("select view_name from duckdb_views() where not internal").fetchall()
        return {
            name: _rows(db, name, meaning)
            for (name,) in names
            if name not in _HISTORY and name not in without
        }


def rows_of(warehouse, without="^$"):
    """Every view that does not tell of the runs themselves, without the ids that those hand out."""
    views = [view.name for view in models("views") if view.subject != "operations"]
    columns = f"columns(lambda c: not regexp_matches(c, '_ids?$|captured_at|{without}'))"
    with profilehouse.connect(warehouse) as db:
        return {
            view: db.execute(f"select {columns} from {view} order by all").fetchall()
            for view in set(views) - {"captures", "contributor_changes", "contributor_aliases"}
        }


def _rows(db, view, meaning):
    cursor = db.execute(f"from {view}")
    columns = [column[0] for column in cursor.description]
    rows = []
    for values in cursor.fetchall():
        row = {c: _without_id(c, v, meaning) for c, v in zip(columns, values, strict=True)}
        row.pop("run_id", None)
        if view == "possible_duplicates":  # A pair is ordered by its ids.
            pair = row.pop("contributor_id"), row.pop("other_contributor_id")
            row["pair"] = sorted(pair)
        rows.append(repr(row))
    return sorted(rows)


def _without_id(column, value, meaning):
    for suffix, of_id in meaning.items():
        if column.endswith(suffix):
            return of_id.get(value)
    return round(value, 6) if isinstance(value, float) else value
