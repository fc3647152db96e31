"""Find files that nobody here wrote, though their names are ordinary: imports and built sites."""

import polars as pl

from profilehouse.schemas.git.changes import CODE_ROLES
from profilehouse.transforms.git.paths import FOLDER, is_among

_LINES_OF_A_PACKAGE = 200
_LINES_OF_AN_UPDATE = 50
_LINES_IN_BULK, _SHARE_IN_BULK = 1000, 0.75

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
# The names in "upgrade Zlib to version 1.3" and "add zlib-1.3.1", but not in "add TLS 1.3".
_NAME = r"\b([a-z]\w{2,})`?(?: (?:upstream|library|sources|to|from|version))*[ -]?v?"
_NAMES_A_RELEASE = (
    rf"\b(?:updat|upgrad|sync|import|bump).*?{_NAME}\d+\.\d",
    rf"{_NAME}\d+\.\d+\.\d",
)
_FIRST_VERSION = r"\b(?:v?0\.0\.\d|v?0\.1\.0|v?1\.0\.0)"  # A project's own new package has one.

_IS_NEW = pl.col("old_blob").is_null()
_IS_CODE = pl.col("role").is_in(CODE_ROLES)
_KEY = ["sha", "path"]


def imported_changes(changes: pl.DataFrame, commits: pl.DataFrame) -> pl.DataFrame:
    """The sha and path of each change that brings in, updates or removes another project's code.

    A later edit of such a file is somebody's own, unless it is large and is called an update, or
    the project follows that code's releases.
    """
    said = _what_is_said(commits, changes)
    followed = _followed_packages(changes, said)
    changes = changes.select(
        *_KEY, "position", "mode", "old_blob", "new_blob", "lines_added", "role"
    )
    sizes = (
        changes.filter(_IS_NEW, _IS_CODE)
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
    if imported.is_empty():
        return pl.concat([imported, followed]).unique()
    later = changes.join(imported, on="path", how="semi").join(said, on="sha")
    is_removed_untouched = pl.col("new_blob").is_null() & (pl.len().over("path") == 2)
    is_update = pl.any_horizontal("vendors", "imports", "updates") & (
        pl.sum("lines_added").over("sha") >= _LINES_OF_AN_UPDATE
    )
    return pl.concat(
        [imported, followed, later.filter(is_removed_untouched | is_update).select(_KEY)]
    ).unique()


def _what_is_said(commits: pl.DataFrame, changes: pl.DataFrame) -> pl.DataFrame:
    """The subject of a small commit is not read, since it cannot be an import or an update."""
    sizes = changes.group_by("position").agg(pl.sum("lines_added"))
    large = sizes.filter(pl.col("lines_added") >= _LINES_OF_AN_UPDATE)["position"].implode()
    subject = pl.when(pl.col("position").is_in(large)).then("message").str.extract("(.*)")
    plain = pl.col("subject").str.to_lowercase().str.replace(_FIRST_VERSION, "")
    return commits.select("sha", "message", subject=subject).select(
        "sha",
        is_subtree=pl.col("message").str.contains(_SUBTREE),
        package=pl.coalesce(map(plain.str.extract, _NAMES_A_RELEASE)),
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


def _followed_packages(changes: pl.DataFrame, said: pl.DataFrame) -> pl.DataFrame:
    """The changes in a folder that is replaced by its name and version, and grows only in bulk."""
    named = said.drop_nulls("package").select("sha", "package")
    if named.is_empty():
        return changes.clear()[_KEY]
    files = changes.select(
        "sha",
        then="path",
        path=pl.coalesce("present_path", "path"),
        added=pl.col("lines_added") * _IS_CODE,
    )
    deepest_namesake = pl.col("path").str.extract(pl.format("(?i)^(.*{}[^/]*/)", "package"))
    is_bulk = pl.sum("added").over("sha", "folder") >= _LINES_IN_BULK
    folders = (
        files.join(named, on="sha")
        .with_columns(folder=deepest_namesake)
        .filter(is_bulk)["folder"]
        .drop_nulls()
        .unique()
    )
    if folders.is_empty():
        return changes.clear()[_KEY]
    # Splitting every path into its folders is slow, and few are near one of these.
    near = files.filter(pl.col("path").str.contains_any(pl.lit(folders.implode()).first()))
    return (
        _inside(near, folders)
        .with_columns(in_bulk=pl.col("added") * is_bulk)
        .filter(
            (pl.sum("in_bulk") >= _SHARE_IN_BULK * pl.sum("added")).over("folder"),
            # A project's own package can grow by whole releases too, but has most of its commits.
            pl.col("sha").n_unique().over("folder") <= changes["sha"].n_unique() / 2,
        )
        .select("sha", path="then")
    )


def _licensed_packages(changes: pl.DataFrame) -> pl.DataFrame:
    """The files of a new folder that arrives with a license which is not the project's."""
    # A manual's page about the license is written in lower case.
    is_license = is_among("licenses") & ~pl.col("path").str.contains(r"/[a-z_-]+\.(?:md|rst)$")
    paths = changes.select(pl.col("path").unique()).filter(is_license)
    if not paths["path"].str.contains("/", literal=True).any():
        return changes.clear()[_KEY]
    licenses = changes.join(paths, on="path").filter(pl.col("mode").str.starts_with("100"))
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
    if pages.is_empty():
        return pages["path"]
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
