"""Train the model that guesses a commit's kind, and measure it.

    python benchmarks/commit_kinds.py SAMPLES_FOLDER [--write] [--leave-out] [--levin CSV]

The labels are the kinds that authors declared, and the model sees each commit without its
declaration. Each history is measured by a model that learned from the others only.
commit_samples.py makes the samples.
"""

import argparse
from pathlib import Path

import numpy as np
import polars as pl
from scipy.sparse import csr_matrix
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import f1_score, recall_score

from profilehouse.schemas.git.reading import FILE_CHANGES
from profilehouse.transforms.git import kind_model
from profilehouse.transforms.git.commit_kinds import kind_of, subject_of
from profilehouse.transforms.git.declarations import with_declarations
from profilehouse.transforms.git.derivation import empty
from profilehouse.transforms.git.kind_model import kinds_by
from profilehouse.transforms.git.kind_terms import WORDING, stems_of, terms_of, wording_of

NO_CHANGES = empty(FILE_CHANGES)
FEWEST_HISTORIES = 4  # A rarer word is one project's jargon, or somebody's name.
FREEDOM = 0.03  # The inverse of the penalty on large weights.
SCALE = 100
SMALLEST_WEIGHT = 5
WORDING_BONUS = 30  # Wording says more where no prefix can say it.
HEADER = (
    "# Written by benchmarks/commit_kinds.py. Weights are hundredths of log odds against other.\n"
)


def read_samples(folder: Path) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The commits that declare a kind, and their changes."""
    commits, changes = [], []
    for path in sorted(folder.glob("*/*/commits.parquet")):
        history = path.parent.relative_to(folder).as_posix()
        commits.append(pl.read_parquet(path).with_columns(history=pl.lit(history)))
        changes.append(pl.read_parquet(path.with_name("file_changes.parquet")))
    labelled = described(pl.concat(commits)).filter(pl.col("declared_type") != "revert")
    return (
        labelled.with_columns(kind=kind_of(pl.col("declared_type"))),
        pl.concat(changes, how="vertical_relaxed"),
    )


def read_levin(path: Path) -> pl.DataFrame:
    """Its messages are mails with a dash for each line break."""
    kinds = {"a": "feature", "c": "fix", "p": "other"}
    message = pl.col("message").str.replace(r"^\[PATCH[^\]]*\] ", "").str.replace_all("- ", " ")
    rows = pl.read_csv(path, infer_schema=False, encoding="utf8-lossy")
    return described(
        rows.select(
            sha=pl.row_index().cast(pl.String),
            message=message.str.replace_all("--", "\n\n"),
            kind=pl.col("original_label").replace_strict(kinds),
        )
    )


def described(commits: pl.DataFrame) -> pl.DataFrame:
    return with_declarations(commits.with_columns(subject=subject_of(pl.col("message"))))


def unprefixed_copies(commits: pl.DataFrame) -> pl.DataFrame:
    """A quarter of the commits again, with no paths, as a team without prefixes might word them.

    A prefix takes the verb's place: "fix: sooty glass" would be "Fix sooty glass" without one.
    """
    verbs = pl.col("kind").replace_strict({"feature": "add ", "fix": "fix ", "other": ""})
    lacks_verb = wording_of(pl.col("title").str.to_lowercase()).is_null()
    verb = pl.when(lacks_verb & (pl.row_index() % 2 == 0)).then(verbs).otherwise(pl.lit(""))
    return commits.gather_every(4).with_columns(
        sha=pl.col("sha") + "'", title=verb + pl.col("title"), plain=verb + pl.col("plain")
    )


def vocabulary(commits: pl.DataFrame, terms: pl.DataFrame) -> pl.DataFrame:
    common = terms.group_by("term").agg(pl.col("history").n_unique())
    common = common.filter(pl.col("history") >= FEWEST_HISTORIES)
    # A word that these histories only ever write with a capital may be a name.
    lower = pl.col("plain").str.replace_all(r"@\S+|\S*[A-Z]\S*", "")
    words = commits.select(stems_of(lower).explode().drop_nulls().unique()).to_series()
    parts = (
        pl.col("term").str.extract("^(?:no_code_first|first|word|body|pair):(.*)").str.split("_")
    )
    is_plain = parts.list.eval(pl.element().is_in(words.implode())).list.all().fill_null(True)
    return common.filter(is_plain).select("term").sort("term").with_row_index("column")


def train(commits: pl.DataFrame, terms: pl.DataFrame) -> pl.DataFrame:
    terms = terms.join(commits.select("sha", "history").with_row_index("row"), on="sha")
    known = vocabulary(commits, terms)
    cells = terms.join(known, on="term").select("row", "column")
    shape = (commits.height, known.height)
    matrix = csr_matrix((np.ones(cells.height), (cells["row"], cells["column"])), shape)
    # Rare kinds count for more, since macro-F1 weighs the three kinds alike.
    importance = commits.select(
        (pl.len().over("history") / pl.len().over("history", "kind")) ** 0.5
    )
    model = LogisticRegression(C=FREEDOM, fit_intercept=False, max_iter=300, tol=3e-4)
    model.fit(matrix, commits["kind"], importance.to_series() / importance.to_series().mean())
    learned = dict(zip(model.classes_, model.coef_ * SCALE, strict=True))
    weights = known.select("term").with_columns(
        (pl.Series(learned[kind] - learned["other"]) + bonus(kind) - bonus("other"))
        .round()
        .cast(pl.Int64)
        .alias(kind)
        for kind in ("feature", "fix")
    )
    matters = pl.max_horizontal(pl.col("feature", "fix").abs()) >= SMALLEST_WEIGHT
    # Every commit has a term for its wording, so that every commit gets a guess.
    return weights.filter(matters | pl.col("term").str.starts_with("wording:"))


def bonus(kind: str) -> pl.Expr:
    terms = [f"wording:{number}" for number, (each, _) in enumerate(WORDING) if each == kind]
    return pl.col("term").is_in(terms) * WORDING_BONUS


def report(name: str, commits: pl.DataFrame, guesses: pl.DataFrame) -> dict[str, object]:
    rules = dict(enumerate(kind for kind, _ in WORDING))
    by_rules = wording_of(pl.col("title").str.to_lowercase()).replace_strict(rules, default="other")
    scored = commits.join(guesses, on="sha").with_columns(rules=by_rules)
    truth = scored["kind"]
    return {
        "history": name,
        "commits": scored.height,
        "rules": f1_score(truth, scored["rules"], average="macro"),
        "model": f1_score(truth, scored["guess"], average="macro"),
        "fixes found": recall_score(truth == "fix", scored["guess"] == "fix"),
        "fixes right": recall_score(scored["guess"] == "fix", truth == "fix"),
    }


def measure_levin(path: Path, weights: pl.DataFrame) -> dict[str, object]:
    """As the product would judge it: a declared kind first, then the guess."""
    commits = read_levin(path)
    guesses = commits.join(kinds_by(weights, terms_of(commits, NO_CHANGES)), on="sha").select(
        "sha", guess=pl.coalesce(kind_of(pl.col("declared_type")), "guess")
    )
    return report("Levin and Yehudai", commits, guesses)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("samples", type=Path)
    parser.add_argument("--levin", type=Path, help="stas_labeling2.csv, to measure on")
    parser.add_argument("--write", action="store_true", help="replace the shipped weights")
    parser.add_argument("--leave-out", action="store_true", help="measure on each history")
    arguments = parser.parse_args()
    commits, changes = read_samples(arguments.samples)
    lessons = pl.concat([commits, unprefixed_copies(commits)])
    terms = terms_of(lessons, changes).collect()
    weights = train(lessons, terms)
    if arguments.write:
        target = Path(kind_model.__file__).with_name(kind_model.WEIGHTS_FILE)
        target.write_text(HEADER + weights.write_csv(separator=" "))
    rows = []
    if arguments.leave_out:
        for (history,), own in commits.group_by("history", maintain_order=True):
            others = train(lessons.filter(pl.col("history") != history), terms)
            rows.append(report(history, own, kinds_by(others, terms_of(own, changes))))
        rows.append(pl.DataFrame(rows).mean().row(0, named=True) | {"history": "mean"})
    if arguments.levin:
        rows.append(measure_levin(arguments.levin, weights))
    with pl.Config(tbl_rows=-1, float_precision=3, tbl_formatting="MARKDOWN"):
        print(pl.DataFrame(rows))


if __name__ == "__main__":
    main()
