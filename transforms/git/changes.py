"""What each changed file is, and which of its lines somebody wrote."""

import tomllib
from importlib.resources import files as resources

import polars as pl

from profilehouse.schemas.git.changes import CHANGE_ROLES, COMMIT_SIZES, FILE_ROLES
from profilehouse.transforms.git.derivation import derives

_RULES = tomllib.loads(resources(__package__).joinpath("files.toml").read_text(encoding="utf-8"))
_LANGUAGES = {end: name for name, ends in _RULES["languages"].items() for end in ends.split()}


def _is(*patterns: str) -> pl.Expr:
    usable = "|".join(pattern for pattern in patterns if "(?!" not in pattern)
    return pl.col("path").str.contains(f"(?i)(?:^|/)(?:{usable})")


def _by_path(frame: pl.DataFrame) -> pl.DataFrame:
    name = pl.col("path").str.to_lowercase().str.extract(r"(\.[^./]*|[^./]*)$")
    rules = _RULES["excluded"]
    role = pl.coalesce(
        pl.when(_is(*patterns)).then(pl.lit(role))
        for role, patterns in {
            "vendored": rules["vendored"],
            "generated": rules["generated"] + rules["locks"],
            "test": [r"(tests?|specs?)/", r"test_[^/]*$", r"[^/]*[._](test|spec)\.\w+$"],
            "docs": [r"[^/]*\.(md|rst|txt)$"],
            "data": [r"[^/]*\.(csv|svg|dat)$"],
            "config": [r"[^/]*\.(ya?ml|json|toml|ini|cfg)$"],
            "code": [""],
        }.items()
    )
    language = name.replace_strict(_LANGUAGES, default=None)
    return frame.select("path").unique().with_columns(language=language, role=role)


@derives(FILE_ROLES)
def file_roles(files: pl.DataFrame) -> pl.DataFrame:
    return _by_path(files)


@derives(CHANGE_ROLES)
def change_roles(file_changes: pl.DataFrame, commits: pl.DataFrame) -> pl.DataFrame:
    is_counted = (
        ~pl.col("role").is_in(["vendored", "generated", "data"])
        & ~pl.col("is_ignored_revision")
        & pl.col("mode").str.starts_with("100")
        & pl.col("old_blob").ne_missing(pl.col("new_blob"))
    )
    return (
        file_changes.join(commits.filter(~pl.col("is_merge")), on="sha")
        .join(_by_path(file_changes), on="path")
        .with_columns(is_counted=is_counted)
        .with_columns(
            pl.when(~is_counted)
            .then(0)
            .when(pl.col("hunks").is_not_null())
            .then(pl.col(f"lines_{side}").fill_null(0))
            .alias(f"counted_{side}")
            for side in ("added", "deleted")
        )
    )


@derives(COMMIT_SIZES)
def commit_sizes(change_roles: pl.DataFrame, commits: pl.DataFrame) -> pl.DataFrame:
    is_known = ~pl.col("counted_added").has_nulls()
    sizes = change_roles.group_by("sha").agg(
        files=pl.len(),
        lines_added=pl.when(is_known).then(pl.sum("counted_added")),
        lines_deleted=pl.when(is_known).then(pl.sum("counted_deleted")),
        languages=pl.col("language").filter("is_counted").drop_nulls().unique().sort(),
    )
    is_empty = pl.col("files").is_null() & pl.col("has_all_changes")
    return (
        commits.filter(~pl.col("is_merge"))
        .join(sizes, on="sha", how="left")
        .with_columns(
            pl.col("lines_added", "lines_deleted").fill_null(pl.when(is_empty).then(0)),
            pl.col("files").fill_null(0),
            pl.col("languages").fill_null([]),
        )
    )
