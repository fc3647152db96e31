"""What a path says of its file, by its name and by the project's .gitattributes."""

from collections.abc import Callable
from typing import Any

import polars as pl

from profilehouse.schemas.git.changes import PATH_FACTS
from profilehouse.transforms.git import linguist
from profilehouse.transforms.git.derivation import derives, with_previous
from profilehouse.transforms.git.linguist import RULES

NAME = pl.col("path").str.extract(r"([^/]*)$")
FOLDER = pl.col("path").str.extract(r"(?s)^(.*/)").fill_null("")  # With its last slash.

_MARKS = ("vendored", "generated", "documentation", "detectable")


def is_among(kind: str) -> pl.Expr:
    """Whether the path matches one of the patterns of that name in files.toml."""
    return pl.col("path").str.contains(f"(?is)(?:^|/)(?:{'|'.join(RULES['paths'][kind])})")


def mapped(
    values: pl.Series, function: Callable[[str], Any], dtype: type[pl.DataType]
) -> pl.Series:
    """The function of each value, called once for each that is distinct."""
    distinct = values.drop_nulls().unique()
    answers = pl.Series([function(value) for value in distinct], dtype=dtype)
    return values.replace_strict(distinct, answers, default=None, return_dtype=dtype).cast(dtype)


@derives(PATH_FACTS)
def path_facts(
    file_changes: pl.DataFrame, files: pl.DataFrame, previous_path_facts: pl.DataFrame
) -> pl.DataFrame:
    paths = pl.concat([file_changes["path"], files["path"]]).unique().to_frame()
    return with_previous(previous_path_facts, paths, "path", _with_facts)


def _with_facts(paths: pl.DataFrame) -> pl.DataFrame:
    # Each question costs time, and all of Linguist's patterns for tests have one of these words.
    test_like = pl.when(pl.col("path").str.contains("(?i)test|spec")).then("path")
    texts = paths.select(name=NAME, others=_without_own_work(), test_like=test_like)
    return paths.with_columns(
        name_language=mapped(texts["name"], linguist.language_by_name, pl.String),
        is_vendored=is_among("vendored")
        | mapped(texts["others"], linguist.is_vendored, pl.Boolean),
        is_built=is_among("generated"),
        is_docs=is_among("docs"),
        is_data=is_among("data"),
        is_in_data_folder=is_among("data_folders"),
        is_in_test_folder=is_among("test_folders"),
        is_test=is_among("test_names")
        | mapped(texts["test_like"], linguist.is_test, pl.Boolean).fill_null(False),
    )


def _without_own_work() -> pl.Expr:
    own = {kind: "|".join(patterns) for kind, patterns in RULES["own_work"].items()}
    folders = f"(?i)(^|/)(?:(?:{own['folders']})/)+|(/)(?:{own['nested_folders']})/"
    files = f"(?i)(^|/)(?:{own['files']})$"
    return pl.col("path").str.replace_all(folders, "${1}${2}_/").str.replace(files, "${1}_")


def with_marks(frame: pl.DataFrame, attributes: pl.DataFrame) -> pl.DataFrame:
    """A `marked_` column is NULL where no attribute is set."""
    if attributes.is_empty():
        unset = {f"marked_{mark}": pl.lit(None, pl.Boolean) for mark in _MARKS}
        return frame.with_columns(**unset, marked_language=pl.lit(None, pl.String))

    def value(name: str) -> pl.Expr:
        return pl.col("value").filter(pl.col("attribute") == f"linguist-{name}").first()

    language = value("language")
    marks = attributes.group_by("path").agg(
        *((value(mark).str.to_lowercase() != "false").alias(f"marked_{mark}") for mark in _MARKS),
        marked_language=pl.when(~language.is_in(["true", "false"])).then(language),
    )
    languages = mapped(marks["marked_language"], linguist.language_called, pl.String)
    return frame.join(marks.with_columns(languages), on="path", how="left", maintain_order="left")
