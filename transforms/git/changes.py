"""What each changed file is, and which of its lines somebody wrote."""

import polars as pl

from profilehouse.schemas.git.changes import CHANGE_ROLES, FILE_ROLES
from profilehouse.transforms.git import linguist
from profilehouse.transforms.git.derivation import derives
from profilehouse.transforms.git.origins import imported_changes, site_files
from profilehouse.transforms.git.paths import mapped, with_marks
from profilehouse.transforms.git.versions import CHANGE_KEY

NOTEBOOK = "Jupyter Notebook"
# Nearly every commit touches these in passing.
_ONLY_AS_MAIN_CHANGE = ("JSON", "MDX", "Markdown", "YAML")
# Nobody types this many lines of such a file at once, so one that grows by them is data.
_LINES_OF_DATA = {"config": 1000, "Text": 1000, "YAML": 2000, "SQL": 5000}
BEYOND_TYPING = 10_000  # The same for a file of any kind.
_FEW_EDITS = 10
_UNWRITTEN = ("data", "generated", "vendored")
_SIDES = ("added", "deleted")

_LANGUAGE, _ROLE = pl.col("language"), pl.col("role")
_FILE = pl.coalesce("present_path", "path")  # The same under all the names that it has had.
_IS_FILE = pl.col("mode").str.starts_with("100")
# The project says that the file is its own work.
_IS_CLAIMED = (~pl.col("marked_vendored") | ~pl.col("marked_generated")).fill_null(False)


@derives(CHANGE_ROLES)
def change_roles(
    file_changes: pl.DataFrame,
    commits: pl.DataFrame,
    path_facts: pl.DataFrame,
    attributes: pl.DataFrame,
    replayed_changes: pl.DataFrame,
) -> pl.DataFrame:
    commits = commits.filter(~pl.col("is_merge"))
    replayed = replayed_changes.select("change_key", "present_path", "restored_lines")
    changes = (
        file_changes.with_columns(CHANGE_KEY, is_absent=pl.col("hunks").is_null())
        .drop("hunks", "imports")
        .join(commits.select("sha", "position", "is_ignored_revision"), on="sha")
        .join(replayed, "change_key", "left")
        .sort("position", "path")
    )
    changes = _with_last_look(changes)
    changes = changes.with_columns(
        is_generated=pl.col("is_generated") | pl.col("path").is_in(site_files(changes).implode()),
        is_binary=pl.col("lines_added").is_null() & ~pl.col("is_absent"),
        most_added=pl.col("lines_added").max().over(_FILE),
    )
    changes = _with_imports(_with_roles(changes, with_marks(path_facts, attributes)), commits)
    return _with_counts(_with_unmarked_output(changes))


@derives(FILE_ROLES)
def file_roles(
    files: pl.DataFrame,
    change_roles: pl.DataFrame,
    path_facts: pl.DataFrame,
    attributes: pl.DataFrame,
    replayed_changes: pl.DataFrame,
) -> pl.DataFrame:
    """A file is what its last change showed. One that has none is judged by its path.

    So is one that a merge has moved since, unless nobody wrote it.
    """
    present = replayed_changes.select("change_key", "present_path")
    last = (
        change_roles.select(CHANGE_KEY, *FILE_ROLES.names)
        .join(present, on="change_key", maintain_order="left")
        .unique("present_path", keep="last")
        .filter((pl.col("path") == pl.col("present_path")) | _ROLE.is_in(_UNWRITTEN))
    )
    changed = last.with_columns(path="present_path").join(files, on="path", how="semi")
    unchanged = files.join(changed, on="path", how="anti").with_columns(
        content_language=pl.lit(None, pl.String),
        most_added=0,
        **dict.fromkeys(("is_generated", "is_binary"), False),
    )
    both = [changed]
    if not unchanged.is_empty():
        both.append(_with_roles(unchanged, with_marks(path_facts, attributes)))
    return pl.concat(frame.select(FILE_ROLES.names) for frame in both).sort("path")


def _with_last_look(changes: pl.DataFrame) -> pl.DataFrame:
    """A small change leaves a file what it was when its contents were last looked at."""
    look = pl.when(pl.col("is_generated").is_not_null()).then(pl.int_range(pl.len()))
    nearest = changes.select("path", look=look).select(
        pl.col("look").forward_fill().backward_fill().over("path")
    )
    return changes.with_columns(pl.col("content_language", "is_generated").gather(nearest["look"]))


def _with_roles(files: pl.DataFrame, paths: pl.DataFrame) -> pl.DataFrame:
    language = pl.coalesce("marked_language", "content_language", "name_language")
    files = files.join(paths, on="path", maintain_order="left")
    files = files.with_columns(language=pl.when(_IS_FILE).then(language))
    usual_role = mapped(files["language"], linguist.role_of, pl.String)
    otherwise = pl.when("is_docs").then(pl.lit("docs")).otherwise(pl.lit("config"))
    return files.with_columns(usual_role=pl.coalesce(usual_role, otherwise)).with_columns(
        role=_role()
    )


def _role() -> pl.Expr:
    """The first that fits. What the project says in .gitattributes comes before our own rules."""
    is_source = _IS_CLAIMED | pl.col("marked_detectable").fill_null(False)
    is_generated = pl.col("is_built") | (pl.col("is_generated") & _LANGUAGE.ne_missing(NOTEBOOK))
    rules = [
        ("vendored", pl.col("marked_vendored")),
        ("generated", pl.col("marked_generated")),
        ("vendored", ~_IS_CLAIMED & (pl.col("is_vendored") & ~pl.col("is_built"))),
        ("generated", ~_IS_CLAIMED & is_generated),
        ("vendored", pl.col("mode") == "160000"),
        ("data", pl.col("is_binary") | (~is_source & _is_data())),
        ("docs", pl.col("marked_documentation")),
        ("test", pl.col("is_test") & (pl.col("usual_role") == "code")),
        ("test", pl.col("is_in_test_folder") & (pl.col("usual_role") != "docs")),
        ("code", pl.col("marked_detectable") | ~pl.col("marked_documentation")),
    ]
    return pl.coalesce(*(pl.when(fits).then(pl.lit(role)) for role, fits in rules), "usual_role")


def _is_data() -> pl.Expr:
    limit = pl.coalesce(
        pl.col(column).replace_strict(_LINES_OF_DATA, default=None)
        for column in ("language", "usual_role")
    )
    is_plain = (pl.col("usual_role") == "config") | _LANGUAGE.eq_missing("Text")
    is_kept_as_data = pl.col("is_in_data_folder") & is_plain
    # Qt's translations are XML in a .ts file.
    is_disguised = pl.col("content_language").eq_missing("XML") & (
        pl.col("name_language") == "TypeScript"
    )
    by_name = (pl.col("is_data") | is_disguised) & pl.col("marked_language").is_null()
    return by_name | is_kept_as_data | (pl.col("most_added") >= limit)


def _with_imports(changes: pl.DataFrame, commits: pl.DataFrame) -> pl.DataFrame:
    imported = imported_changes(changes, commits).select(CHANGE_KEY).to_series()
    is_imported = pl.col("change_key").is_in(imported.implode())
    is_theirs = is_imported & ~_IS_CLAIMED & ~_ROLE.is_in(_UNWRITTEN)
    return changes.with_columns(role=pl.when(is_theirs).then(pl.lit("vendored")).otherwise(_ROLE))


def _with_unmarked_output(changes: pl.DataFrame) -> pl.DataFrame:
    """A huge file that came whole and is hardly edited was generated, though it does not say so."""
    is_output = (
        (pl.col("most_added") >= BEYOND_TYPING)
        & (pl.len().over(_FILE) <= _FEW_EDITS)
        & ~(_IS_CLAIMED | _ROLE.is_in(_UNWRITTEN) | _LANGUAGE.eq_missing(NOTEBOOK))
    )
    return changes.with_columns(role=pl.when(is_output).then(pl.lit("generated")).otherwise(_ROLE))


def _with_counts(changes: pl.DataFrame) -> pl.DataFrame:
    is_notebook = pl.col("path").str.contains(r"(?i)\.ipynb$") & ~pl.col("is_absent")
    lines = {
        side: pl.when(is_notebook)
        .then(pl.col(f"source_{side}").fill_null(0))
        .otherwise(f"lines_{side}")
        for side in _SIDES
    }
    restored = pl.col("restored_lines").fill_null(0)
    lines["added"] = (lines["added"] - restored).clip(lower_bound=0)
    is_counted = (
        _IS_FILE
        & ~_ROLE.is_in(_UNWRITTEN)
        & ~pl.col("is_ignored_revision")
        & ((restored == 0) | (restored < pl.col("lines_added")))
        & pl.col("old_blob").ne_missing(pl.col("new_blob"))
        & ~(is_notebook & (lines["added"] + lines["deleted"] == 0))
    )
    return (
        changes.with_columns(is_counted=is_counted)
        .with_columns(
            pl.when("is_counted").then(lines[side]).otherwise(0).alias(f"counted_{side}")
            for side in _SIDES
        )
        .with_columns(size=pl.sum_horizontal("counted_added", "counted_deleted"))
        .with_columns(language_size=pl.col("size").sum().over("position", "language"))
        .with_columns(shows_language=_shows_language())
    )


def _shows_language() -> pl.Expr:
    size = pl.col("language_size")
    is_minor = _LANGUAGE.is_in(_ONLY_AS_MAIN_CHANGE).fill_null(False)
    is_largest = size == size.max().over("position")
    is_main = is_minor & is_largest & (size > (size * ~is_minor).max().over("position"))
    is_code = (pl.col("usual_role") == "code") & ~pl.col("marked_documentation").fill_null(False)
    return (
        pl.col("is_counted")
        & pl.col("new_blob").is_not_null()
        & _LANGUAGE.is_not_null()
        & pl.col("marked_detectable").fill_null(is_code | is_main)
    )
