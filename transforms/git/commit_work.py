"""What summaries and narratives say of each commit: its work, its place and its piece of work."""

import polars as pl

from profilehouse.schemas.git.messages import COMMIT_WORK
from profilehouse.transforms.git.clauses import with_clauses
from profilehouse.transforms.git.clocks import with_right_clocks
from profilehouse.transforms.git.derivation import derives
from profilehouse.transforms.git.pieces import pieces_of

_LARGEST_AREA = 0.15  # Of the repository's changes. A larger folder is split into its parts.
_PLAIN = r"^[\w./-]{1,50}$"  # A path that can stand in a sentence.
_REWRITTEN_LINE = 0.15  # What a line is worth beside a new one.
# For commits that are neither features nor fixes. The first that fits decides.
_ROUTINE_BY_TITLE = {
    "dependencies": r"^(?:bump|upgrad|pin)|^updat.*(?:depend|deps|requirements|lock| to v?[0-9])",
    "release": r"^(?:release|prepare.* release|start version|(?:\S+ ){0,2}v?[0-9]+\.[0-9.]+$)",
}
_CODE_BY_TITLE = {
    "style": r"^(?:re)?format|\b(?:lint|typos?|whitespace|pre-commit|copyright|clang-format)",
    "performance": r"^(?:optimi[sz]|speed)|\b(?:faster|performance|speedup)\b",
    "refactoring": r"^(?:refactor|renam|mov|clean|simplif|remov|delet|drop|split|extract|reorg)",
}
_WORK_BY_ROLE = {"docs": "docs", "test": "tests", "config": "build"}


@derives(COMMIT_WORK)
def commit_work(
    commits: pl.DataFrame,
    commit_kinds: pl.DataFrame,
    commit_roles: pl.DataFrame,
    commit_ai: pl.DataFrame,
    change_roles: pl.DataFrame,
    title_clauses: pl.DataFrame,
    files: pl.DataFrame,
    clock_corrections: pl.DataFrame,
) -> pl.DataFrame:
    commits = with_right_clocks(commits, clock_corrections)
    changes = change_roles.join(commits.select("sha", "day"), on="sha", maintain_order="left")
    described = (
        commit_kinds.join(commits.select("sha", "day"), on="sha", maintain_order="left")
        .join(commit_roles.filter(role="author").select("sha", "identity_key"), "sha", "left")
        .join(commit_ai.select("sha", "credited_key"), "sha", "left")
        .join(_main_changes(changes), "sha", "left")
        .with_columns(
            person=pl.coalesce("credited_key", "identity_key"),
            month=pl.col("day").dt.month_start(),
            work=_work(),
        )
        .pipe(with_clauses, title_clauses, files)
    )
    area, path = pl.col("area"), pl.col("path")
    can_be_named = path.is_in(files["path"].implode()) & area.str.contains(_PLAIN)
    slash = pl.when(area == path).then(pl.lit("")).otherwise(pl.lit("/"))
    return described.join(pieces_of(described), "sha", "left").with_columns(
        pl.col("piece").fill_null(pl.col("sha")), area=pl.when(can_be_named).then(area + slash)
    )


def _work() -> pl.Expr:
    kind, declared = pl.col("kind"), pl.col("declared_type")
    work = pl.coalesce(
        pl.when(kind != "other").then(kind),
        pl.when(declared != "chore").then(declared),
        *_by_title(_ROUTINE_BY_TITLE),
        pl.col("role").replace_strict(_WORK_BY_ROLE, default=None, return_dtype=pl.String),
        *_by_title(_CODE_BY_TITLE),
        declared,
        kind,
    )
    return pl.when(kind.is_not_null()).then(work)


def _by_title(rules: dict[str, str]) -> list[pl.Expr]:
    title = pl.col("title").str.to_lowercase()
    return [pl.when(title.str.contains(rule)).then(pl.lit(work)) for work, rule in rules.items()]


def _main_changes(changes: pl.DataFrame) -> pl.DataFrame:
    """Each commit's size, and its main file and area. Where it changes code, only code counts.

    A commit's changes come in the order of their paths, so the first wins a tie.
    """
    added, deleted, is_code = pl.col("added"), pl.col("deleted"), pl.col("is_code")
    changes = changes.with_columns(
        added=pl.col("counted_added").fill_null(0).cast(pl.Int64),
        deleted=pl.col("counted_deleted").fill_null(0).cast(pl.Int64),
        is_code=(pl.col("role") == "code") & pl.col("is_counted"),
    ).filter(is_code | ~is_code.any().over("sha"))
    rewritten = pl.min_horizontal(added.sum(), deleted.sum())
    main = pl.col("path", "role", "day").get((added + deleted).arg_max())
    return (
        changes.group_by("sha")
        .agg(main, size=(added.sum() - (1 - _REWRITTEN_LINE) * rewritten).clip(0, 10**9).round())
        .pipe(_with_area)
        .drop("day", "era")
    )


def _with_area(commits: pl.DataFrame) -> pl.DataFrame:
    """The highest folder above a file that is small enough to mean something, or the file.

    Folders are measured within each year, since layouts change.
    """
    commits = commits.with_columns(era=pl.col("day").dt.year().fill_null(0))
    parts = pl.col("path").str.split("/")
    above = (
        commits.group_by("era", "path")
        .len()
        .with_columns(
            share=pl.col("len") / pl.col("len").sum().over("era"),
            depth=pl.int_ranges(1, parts.list.len() + 1),
        )
        .explode("depth")
        .with_columns(parts.list.head(pl.col("depth")).list.join("/").alias("area"))
    )
    is_small = pl.col("share").sum().over("era", "area").round(9) <= _LARGEST_AREA
    areas = above.filter(is_small | (pl.col("area") == pl.col("path"))).sort("depth")
    return commits.join(
        areas.group_by("era", "path").agg(pl.col("area").first()), on=["era", "path"]
    )
