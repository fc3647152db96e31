"""Each commit's subject and kind."""

from functools import partial

import polars as pl

from profilehouse.schemas.git.messages import COMMIT_KINDS
from profilehouse.transforms.git.declarations import with_declarations
from profilehouse.transforms.git.derivation import derives, with_previous
from profilehouse.transforms.git.kind_model import guessed_kinds

_CONTROL = r"[\s\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ufeff]"
_CONTROLS = rf"{_CONTROL}{{2,}}|[{_CONTROL}--[ ]]"  # Replacing each plain space would be slow.
_LONGEST_SUBJECT = 200


@derives(COMMIT_KINDS)
def commit_kinds(
    commits: pl.DataFrame, file_changes: pl.DataFrame, previous_commit_kinds: pl.DataFrame
) -> pl.DataFrame:
    """A commit is judged once, unless its message is erased or its changes are read anew."""
    sizes = file_changes.group_by("sha").agg(pl.len(), pl.sum("lines_added", "lines_deleted"))
    commits = commits.remove("is_merge").join(sizes, on="sha", how="left", maintain_order="left")
    inputs = pl.struct("message", *sizes.columns).hash().reinterpret(signed=True)
    commits = commits.select("sha", "message", inputs_key=inputs)
    judge = partial(_with_kinds, file_changes=file_changes)
    kinds = with_previous(previous_commit_kinds, commits, "inputs_key", judge)
    return commits.select("sha").join(kinds, on="sha", maintain_order="left")


def _with_kinds(commits: pl.DataFrame, file_changes: pl.DataFrame) -> pl.DataFrame:
    described = with_declarations(commits.with_columns(subject=subject_of(pl.col("message"))))
    silent = described.filter(pl.col("declared_type").is_null(), pl.col("message").is_not_null())
    guessed = described.join(guessed_kinds(silent, file_changes), "sha", "left")
    return guessed.with_columns(kind=pl.coalesce(kind_of(pl.col("declared_type")), "guess"))


def subject_of(message: pl.Expr) -> pl.Expr:
    """The first line as plain text. NULL if there is none."""
    first = message.str.strip_chars_start().str.splitn("\n", 2).struct[0]
    line = first.str.replace_all(_CONTROLS, " ").str.strip_chars().replace("", None)
    cut = line.str.head(_LONGEST_SUBJECT - 1).str.strip_chars_end() + "…"
    return pl.when(line.str.len_chars() > _LONGEST_SUBJECT).then(cut).otherwise(line)


def kind_of(declared: pl.Expr) -> pl.Expr:
    return pl.when(~declared.is_in(["feature", "fix"])).then(pl.lit("other")).otherwise(declared)
