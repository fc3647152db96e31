"""Find files that nobody here wrote, though their names are ordinary: imports and built sites."""

import polars as pl

from profilehouse.transforms.git.paths import FOLDER, is_among

# A new folder with a license of its own is taken for an import from this size on.
_LINES_OF_A_PACKAGE = 200
# A subject is weaker evidence, since "Import contacts from version 2.0" is a feature.
_LINES_OF_A_LIBRARY = 1000

_LABELS = r"(?i)^(?:\[[^\]]*\]:? *|[\w./!,()-]+: +)*"
_BRINGS = r"(?:import|bundle|embed|inline|copy|copie|pull in)e?d?"
_FOREIGN = r"\b(?:upstream|(?:third|3rd)[- ]party|vendored)\b"
_RELEASE = r"\b(?:v?\d+\.\d+|librar(?:y|ies)|sources|source code|https?://)"
_SUBTREE = r"(?m)^git-subtree-dir: "
# "Vendor zlib 1.3", but not "Vendor payout reports".
_VENDORS = rf"{_LABELS}(?:re-?)?vendor(?:ed|ing)? (?:in |\S+ (?:v?\d|from |into |until |to ))"
_IMPORTS = (
    rf"{_LABELS}(?:{_BRINGS} .*(?:{_FOREIGN}|{_RELEASE})"
    rf"|add(?:ed)? (?:a |the )?(?:(?:local |bundled )?copy of|vendored)\b)"
)
_UPDATES = rf"{_LABELS}(?:update|upgrade|bump|sync|refresh)e?d? .*(?:{_FOREIGN}|\bv?\d+\.\d+)"

_IS_NEW = pl.col("old_blob").is_null()
_KEY = ["sha", "path"]


def imported_changes(changes: pl.DataFrame, commits: pl.DataFrame) -> pl.DataFrame:
    """The sha and path of each change that brings in, updates or removes another project's code.

    A later edit of such a file is somebody's own, unless its commit says that it is an update.
    """
    subject = pl.col("message").str.extract("(.*)")
    said = commits.select(
        "sha",
        is_subtree=pl.col("message").str.contains(_SUBTREE),
        vendors=subject.str.contains(_VENDORS),
        imports=subject.str.contains(_IMPORTS),
        updates=subject.str.contains(_UPDATES),
    )
    changes = changes.select(*_KEY, "position", "mode", "old_blob", "new_blob", "lines_added")
    size = pl.col("lines_added").filter(_IS_NEW).sum().over("sha")
    is_said = (pl.col("vendors") & (size >= _LINES_OF_A_PACKAGE)) | (
        pl.col("imports") & (size >= _LINES_OF_A_LIBRARY)
    )
    declared = changes.join(said.filter(pl.any_horizontal(pl.exclude("sha"))), on="sha")
    imported = pl.concat(
        [
            declared.filter(pl.col("is_subtree") | (is_said & _IS_NEW)).select(_KEY),
            _licensed_packages(changes),
        ]
    )
    later = changes.join(imported, on="path", how="semi").join(said, on="sha")
    is_removed = pl.col("new_blob").is_null() & (pl.len().over("path") == 2)
    replaced = later.filter(is_removed | pl.any_horizontal("vendors", "imports", "updates"))
    return pl.concat([imported, replaced.select(_KEY)]).unique()


def _licensed_packages(changes: pl.DataFrame) -> pl.DataFrame:
    """The files of a new folder that arrives with a license which is not the project's."""
    licenses = changes.filter(is_among("licenses"), pl.col("mode").str.starts_with("100"))
    own = licenses.filter(FOLDER == "")
    arrivals = licenses.filter(_IS_NEW, FOLDER != "", (pl.col("position") > 0) | (own.height > 0))
    folders = arrivals.join(own, on="new_blob", how="anti").select("sha", "position", folder=FOLDER)
    first_changes = changes.group_by("path").agg(first=pl.col("position").min())
    new_folders = (
        _inside(first_changes, folders["folder"])
        .group_by("folder")
        .agg(position=pl.col("first").min())
        .join(folders, on=["folder", "position"])
    )
    added = changes.filter(_IS_NEW).join(new_folders, on="sha", how="semi")
    files = _inside(added, new_folders["folder"]).join(
        new_folders, on=["sha", "folder"], how="semi"
    )
    size = pl.col("lines_added").filter(~is_among("licenses")).sum().over("sha", "folder")
    return files.filter(size >= _LINES_OF_A_PACKAGE).select(_KEY)


def site_files(changes: pl.DataFrame) -> pl.Series:
    """The pages, scripts and styles in a folder that a site generator filled."""
    pages = (
        changes.group_by("path")
        .agg(pl.col("is_generated").any())
        .filter(is_among("site_files") | is_among("site_markers"))
    )
    is_front_page = pl.col("is_generated") & pl.col("path").str.ends_with("/index.html")
    sites = pages.filter(is_front_page | is_among("site_markers")).select(folder=FOLDER)
    return _inside(pages, sites["folder"])["path"]


def _inside(files: pl.DataFrame, folders: pl.Series) -> pl.DataFrame:
    """A row for each file and each of the folders, other than the top, that holds it."""
    parts = pl.col("path").str.split("/")
    return (
        (files.clear() if folders.is_empty() else files)
        .with_columns(depth=pl.int_ranges(1, parts.list.len()))
        .explode("depth")
        .drop_nulls("depth")
        .with_columns(folder=parts.list.head("depth").list.join("/") + "/")
        .filter(pl.col("folder").is_in(folders.implode()))
    )
