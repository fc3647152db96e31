"""Each commit's subject and kind, and the commit that reverts it."""

import polars as pl

from profilehouse.schemas.git.messages import COMMIT_KINDS
from profilehouse.transforms.git.declarations import with_declarations
from profilehouse.transforms.git.derivation import derives
from profilehouse.transforms.git.kind_model import guessed_kinds
from profilehouse.transforms.git.reverts import revert_links

_CONTROLS = r"[\s\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ufeff]+"
_LONGEST_SUBJECT = 200


@derives(COMMIT_KINDS)
def commit_kinds(
    commits: pl.DataFrame, parents: pl.DataFrame, file_changes: pl.DataFrame
) -> pl.DataFrame:
    commits = commits.with_columns(subject=subject_of(pl.col("message")))
    described = with_declarations(commits.filter(~pl.col("is_merge")))
    silent = described.filter(pl.col("declared_type").is_null(), pl.col("message").is_not_null())
    return (
        described.join(guessed_kinds(silent, file_changes), "sha", "left", maintain_order="left")
        .join(revert_links(commits, parents), "sha", "left", maintain_order="left")
        .with_columns(kind=pl.coalesce(kind_of(pl.col("declared_type")), "guess"))
    )


def subject_of(message: pl.Expr) -> pl.Expr:
    """The first line as plain text. NULL if there is none."""
    first = message.str.strip_chars_start().str.splitn("\n", 2).struct[0]
    line = first.str.replace_all(_CONTROLS, " ").str.strip_chars().replace("", None)
    cut = line.str.head(_LONGEST_SUBJECT - 1).str.strip_chars_end() + "…"
    return pl.when(line.str.len_chars() > _LONGEST_SUBJECT).then(cut).otherwise(line)


def kind_of(declared: pl.Expr) -> pl.Expr:
    return pl.when(~declared.is_in(["feature", "fix"])).then(pl.lit("other")).otherwise(declared)
