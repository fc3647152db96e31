"""The terms that describe a commit to the model. A change here needs the model trained again."""

import polars as pl

_ENDING = r"(?:e|e?[sd]|ing)?\b"
# What people write where no prefix says it for them. The first rule that fits is a term.
WORDING = (
    ("other", r"^(?:revert|bump|upgrad|refact|renam|clean|reformat)"),
    ("other", r"\b(?:typos?|lint(?:er|ing)?|readme|changelog|unused|dead code)\b"),
    ("fix", rf"^(?:(?:hot|bug)?fix|correct|repair|prevent|avoid|ensur|ignor){_ENDING}"),
    ("other", r"^add[a-z]* (?:\S+ ){0,2}(?:tests?|specs?|docs?|documentation|comments?)\b"),
    ("fix", r"^(?:do not|don't|add[a-z]* missing|work ?around)\b"),
    ("feature", rf"^(?:add|implement|introduc|support|creat|enabl|expos|allow){_ENDING}"),
    ("feature", r"^(?:new|ability to)\b"),
    ("fix", r"\b(?:(?:hot|bug)?fix(?:e[sd]|ing)?|bugs?|crash(?:es)?|leaks?|segfault|npe)\b"),
    ("fix", r"\b(?:wrong|incorrect(?:ly)?|invalid|broken|correctly|properly|should not)\b"),
)

# The weights depend on these exact sorts of path, so the model does not use the files' roles.
_PATH_SORTS = {
    "ci": r"^\.|(?:^|/)(?:ci|tools|scripts|bench[a-z]*)/",
    "notes": r"change(?:log|s)|release.?notes|news|history\.",
    "docs": r"(?:^|/)(?:docs?|documentation|www|website|examples?)/|\.(?:md|mdx|rst|adoc)$",
    "test": r"(?:^|[/_.-])(?:tests?|specs?|testing|testdata|fixtures|e2e|playground)[/_.-]"
    r"|tests?\.[a-z]+$",
    "stub": r"\.pyi$|\.d\.ts$",
    "config": r"\.(?:json|ya?ml|toml|lock|xml|txt|cfg|ini|mod|sum|gradle|build|in)$|file$",
}
# Trailers, links and mentions name people, and a squashed commit's body repeats prefixes.
_NOT_PROSE = (
    r"(?m)^[ \t]*(?:[a-z]+(?:-[a-z]+)+|cc):.*$|https?://\S+|@\S+"
    r"|^[ \t*-]*[a-z]+(?:[,/] ?[a-z]+)*(?:\([^)\n]*\))?!?: "
)
_LONGEST_BODY = 300


def terms_of(commits: pl.DataFrame, file_changes: pl.DataFrame) -> pl.LazyFrame:
    """One row for each `sha` and `term`."""
    sizes = _sizes_by_sort(file_changes.join(commits, on="sha", how="semi"))
    mixes = sizes.sort("sort").group_by("sha").agg(mix=pl.col("sort").str.join("_"))
    code = sizes.filter(sort="code").select("sha", "added", "deleted")
    facts = _texts(commits).join(mixes, on="sha", how="left").join(code, on="sha", how="left")
    added, wording = pl.col("added"), pl.col("wording")
    # A linear model cannot see that "add" means less when no code changed, unless it is told.
    no_code = added.is_null() & pl.col("mix").is_not_null()
    facts = facts.with_columns(
        pl.col("mix").fill_null("unknown"),
        no_code_first=pl.when(no_code).then("first"),
        no_code_wording=pl.when(no_code).then(wording),
        code_wording=added + "_" + wording,
        code_mix=added + "_" + pl.col("mix"),
        code_deleted=added + "_" + pl.col("deleted"),
    ).drop("added", "deleted")
    by_sort = sizes.select("sha", pl.exclude("sha", "sort") + "_" + pl.col("sort"))
    return pl.concat([*_terms(facts), *_terms(by_sort)]).drop_nulls()


def wording_of(title: pl.Expr) -> pl.Expr:
    """The number of the first rule that fits."""
    return pl.coalesce(
        pl.when(title.str.contains(pattern.replace(r"\b", r"(?-u:\b)"))).then(number)
        for number, (_, pattern) in enumerate(WORDING)
    )


def _texts(commits: pl.DataFrame) -> pl.DataFrame:
    title = pl.col("title").str.to_lowercase()
    body = pl.col("message").str.strip_chars_start().str.splitn("\n", 2).struct[1]
    prose = body.str.head(_LONGEST_BODY).str.to_lowercase().str.replace_all(_NOT_PROSE, " ")
    first, second = pl.element(), pl.element().shift(-1)
    texts = commits.lazy().select(
        "sha",
        first=stems_of(title).list.first(),
        wording=wording_of(title).fill_null(-1).cast(pl.String),
        word=stems_of(pl.col("plain").str.to_lowercase()),
        body=stems_of(prose).list.unique(),
        length=(title.str.count_matches(" ") // 2).clip(0, 6),
        version=title.str.contains(r"[0-9]\.[0-9]"),
        closes=pl.col("message").str.contains(r"(?i-u:fix|clos|resolv)[a-z]*:? (?:#|gh-|http)"),
    )
    word = pl.col("word")
    return texts.with_columns(
        word.list.unique(), pair=word.list.eval(first + "_" + second)
    ).collect()


def stems_of(text: pl.Expr) -> pl.Expr:
    """Without endings, so that "fixed", "fixes" and "fixing" are all "fix"."""
    words = text.str.extract_all(r"[a-z][a-z']+")
    word = pl.element()
    stem = word.str.strip_suffix("s").str.strip_suffix("ing").str.strip_suffix("ed")
    return words.list.eval(
        pl.when(word.str.len_bytes() > 4).then(stem).otherwise(word).str.strip_suffix("e")
    )


def _sizes_by_sort(changes: pl.DataFrame) -> pl.DataFrame:
    path = pl.col("path").str.to_lowercase()
    fitting = (
        pl.when(path.str.contains(rule)).then(pl.lit(it)) for it, rule in _PATH_SORTS.items()
    )
    sorts = changes.select(pl.col("path").unique()).with_columns(
        sort=pl.coalesce(*fitting, pl.lit("code"))
    )
    added, deleted = pl.col("added"), pl.col("deleted")
    growth = (10 * (added + 1) // (added + deleted + 2)).cast(pl.String)
    return (
        changes.join(sorts, on="path")
        .group_by("sha", "sort")
        .agg(
            files=pl.len(),
            added=pl.col("lines_added").sum(),
            deleted=pl.col("lines_deleted").sum(),
            new=pl.col("old_blob").null_count(),
            gone=pl.col("new_blob").null_count() + pl.col("old_path").count(),
        )
        .with_columns(
            _magnitude(pl.exclude("sha", "sort")),
            growth=growth,
            shape=_magnitude(added + deleted) + "_" + growth,
        )
    )


def _magnitude(count: pl.Expr) -> pl.Expr:
    """The number of binary digits, up to ten."""
    return (count + 1).log(2).ceil().cast(pl.Int32).clip(0, 10).cast(pl.String)


def _terms(facts: pl.DataFrame) -> list[pl.LazyFrame]:
    """Each column's values, after its name. A list gives a term for each of its items."""
    lists = [name for name, kind in facts.schema.items() if kind.is_nested()]
    values = facts.drop(lists).cast(pl.String).lazy().unpivot(index="sha")
    terms = [values.select("sha", term=pl.col("variable") + ":" + pl.col("value"))]
    return terms + [
        facts.lazy().explode(name).select("sha", term=f"{name}:" + pl.col(name)) for name in lists
    ]
