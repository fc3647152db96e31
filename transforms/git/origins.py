"""Find files that nobody here wrote, though their names are ordinary: imports and built sites."""

import polars as pl

from profilehouse.transforms.git.paths import FOLDER, is_among

_LINES_OF_A_PACKAGE = 200
_LINES_OF_AN_UPDATE = 50

LABELS = r"(?i)^(?:\[[^\]]*\]:? *|[\w./!,()-]+: +)*"
_BRINGS = r"(?:import|bundle|embed|inline|copy|copie|pull in)e?d? "
_FOREIGN = r"\b(?:upstream|(?:third|3rd)[- ]party|vendored)\b"
_RELEASE = r"\b(?:v?\d+\.\d+|librar(?:y|ies)|sources|source code|https?://)"
_SUBTREE = r"(?m)^git-subtree-dir: "
_SUBJECTS = {
    # "Vendor zlib 1.3", but not "Vendor payout reports".
    "vendors": rf"{LABELS}(?:(?:re-?)?vendor(?:ed|ing)? (?:in |\S+ (?:v?\d|from |into |until ))"
    r"|add(?:ed)? (?:a )?vendored )",
    # "Import zlib 1.3", but not "Import contacts".
    "imports": rf"{LABELS}(?:{_BRINGS}.*(?:{_FOREIGN}|{_RELEASE})|add(?:ed)? (?:a )?copy of )",
    "brings": rf"{LABELS}{_BRINGS}",
    "updates": rf"{LABELS}(?:update|upgrade|bump|sync)e?d? .*(?:{_FOREIGN}|\bv?\d+\.\d+)",
}

_IS_NEW = pl.col("old_blob").is_null()
_KEY = ["sha", "path"]


def imported_changes(changes: pl.DataFrame, commits: pl.DataFrame) -> pl.DataFrame:
    """The sha and path of each change that brings in, updates or removes another project's code.

    A later edit of such a file is somebody's own, unless it is large and is called an update.
    """
    said = _what_is_said(commits)
    changes = changes.select(
        *_KEY, "position", "mode", "old_blob", "new_blob", "lines_added", "role"
    )
    sizes = (
        changes.filter(_IS_NEW, pl.col("role").is_in(["code", "test"]))
        .group_by("sha")
        .agg(files=pl.len(), lines=pl.sum("lines_added"), position=pl.first("position"))
    )
    imports = sizes.join(said, on="sha").filter(_is_import())
    imported = pl.concat(
        [
            changes.join(said.filter("is_subtree"), on="sha", how="semi").select(_KEY),
            changes.filter(_IS_NEW).join(imports, on="sha", how="semi").select(_KEY),
            _licensed_packages(changes),
        ]
    )
    later = changes.join(imported, on="path", how="semi").join(said, on="sha")
    is_removed_untouched = pl.col("new_blob").is_null() & (pl.len().over("path") == 2)
    is_update = pl.any_horizontal("vendors", "imports", "updates") & (
        pl.sum("lines_added").over("sha") >= _LINES_OF_AN_UPDATE
    )
    return pl.concat(
        [imported, later.filter(is_removed_untouched | is_update).select(_KEY)]
    ).unique()


def _what_is_said(commits: pl.DataFrame) -> pl.DataFrame:
    subject = pl.col("message").str.extract("(.*)")
    return commits.select("sha", "message", subject=subject).select(
        "sha",
        is_subtree=pl.col("message").str.contains(_SUBTREE),
        **{name: pl.col("subject").str.contains(words) for name, words in _SUBJECTS.items()},
    )


def _is_import() -> pl.Expr:
    """The weaker the subject's word for it, the more new code it takes."""
    lines = pl.col("lines")
    is_beyond_writing = (pl.col("files") >= 200) & (lines >= 50_000) & (pl.col("position") > 0)
    return (
        (pl.col("vendors") & (lines >= _LINES_OF_A_PACKAGE))
        | (pl.col("imports") & (lines >= 1000))
        | (pl.col("brings") & (lines >= 10_000))
        | is_beyond_writing
    )


def _licensed_packages(changes: pl.DataFrame) -> pl.DataFrame:
    """The files of a new folder that arrives with a license which is not the project's."""
    # A manual's page about the license is written in lower case.
    is_license = is_among("licenses") & ~pl.col("path").str.contains(r"/[a-z_-]+\.(?:md|rst)$")
    licenses = changes.filter(is_license, pl.col("mode").str.starts_with("100"))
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
