"""Each commit's subject and kind, and the commit that reverts it."""

import polars as pl

from profilehouse.schemas.git.messages import COMMIT_KINDS
from profilehouse.transforms.git.derivation import derives

_CONTROLS = r"[\s\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ufeff]+"
_LONGEST_SUBJECT = 200


def subject_of(message: pl.Expr) -> pl.Expr:
    line = message.str.extract(r"^\s*([^\n]*)").str.replace_all(_CONTROLS, " ").str.strip_chars()
    cut = line.str.head(_LONGEST_SUBJECT - 1).str.strip_chars_end() + "…"
    return pl.when(line.str.len_chars() > _LONGEST_SUBJECT).then(cut).otherwise(line)


@derives(COMMIT_KINDS)
def commit_kinds(commits: pl.DataFrame) -> pl.DataFrame:
    subject = pl.col("subject")
    reverts = commits.select(
        sha=pl.col("message").str.extract(r"This reverts commit ([0-9a-f]{40})"), reverted_by="sha"
    )
    return (
        commits.filter(~pl.col("is_merge"))
        .select("sha", subject=subject_of(pl.col("message")))
        .with_columns(
            kind=pl.when(subject.str.contains(r"(?i)^\W*(feat|add|implement|support)"))
            .then(pl.lit("feature"))
            .when(subject.str.contains(r"(?i)^\W*(fix|bug|hotfix)"))
            .then(pl.lit("fix"))
            .when(subject.is_not_null())
            .then(pl.lit("other"))
        )
        .join(reverts.drop_nulls().sort("reverted_by").unique("sha", keep="first"), "sha", "left")
    )
