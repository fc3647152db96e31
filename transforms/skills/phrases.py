"""Finds skills in the words of paths and subjects, and learns a project's own topics from them."""

import re
from collections.abc import Iterable, Iterator

import polars as pl

from profilehouse.transforms.skills.catalog import Catalog
from profilehouse.transforms.skills.evidence import Rule

# A folder's or file's name is a topic if enough of the commits that change it also name it.
_LEAST_NAMING_COMMITS = 5
_LEAST_NAMING_SHARE = 0.15
_MOST_WORDS = 3
# As plain words in the singular, .NET, C++17 and NATS would match other things.
_LOSES_ITS_SENSE = re.compile(r"^\W|[+/&]|[A-Za-z]{3}S$")

# The words, their skill and its category, and where they count: in a path, a subject or both.
Phrase = tuple[str, str, str, str]
_SCHEMA = {"phrase": pl.String, "skill": pl.String, "category": pl.String, "place": pl.String}


def plain_words(text: pl.Expr) -> pl.Expr:
    """Lower-case words in the singular, with a space before and after each."""
    spaced = text.str.to_lowercase().str.replace_all(r"[^\p{L}\p{N}]+", " ").str.strip_chars()
    padded = " " + spaced + " "
    return padded.str.replace_all("([a-z]{2})ies ", "${1}y ").str.replace_all(
        "([a-z]{2}[a-hj-rtv-z])s ", "${1} "
    )


def _unjoined(text: pl.Expr) -> pl.Expr:
    return text.str.replace_all("([a-z])([A-Z])", "${1} ${2}")


def searchable(text: pl.Expr) -> pl.Expr:
    """Both readings of a word with capitals inside: GraphQL is one, and CreditNote two."""
    return plain_words(text) + "|" + plain_words(_unjoined(text))


def _table(rows: Iterable[Phrase]) -> pl.DataFrame:
    """A phrase that ends in * stands for every word that starts so."""
    words, is_start = plain_words(pl.col("phrase")), pl.col("phrase").str.ends_with("*")
    return pl.DataFrame(list(rows), _SCHEMA, orient="row").with_columns(
        phrase=pl.when(is_start).then(words.str.strip_chars_end()).otherwise(words)
    )


def first_meanings(*sources: Iterable[Phrase]) -> pl.DataFrame:
    """The first source that has a phrase decides, so that Caching gets no twin called Cache."""
    tables = (_table(rows).with_columns(source=number) for number, rows in enumerate(sources))
    is_first = pl.col("source") == pl.col("source").min().over("phrase")
    return pl.concat(tables).filter(is_first).drop("source")


def of_rules(rules: list[Rule]) -> Iterator[Phrase]:
    for rule in rules:
        yield from ((word, rule.skill, rule.category, "both") for word in rule.words)
        yield from ((word, rule.skill, rule.category, "subject") for word in rule.subjects)


def known_names(catalog: Catalog, dependencies: set[str]) -> Iterator[Phrase]:
    for name in catalog.vocabulary.technologies:
        is_distinct = not catalog.is_plain_word(name) or name.lower() in dependencies
        if is_distinct and not _LOSES_ITS_SENSE.search(name) and catalog.may_be_skill(name):
            yield name, name, "topic" if name.isupper() else "library", "both"
    for topic in sorted(filter(catalog.may_be_skill, catalog.vocabulary.topics)):
        # The phrase is made singular, and "container" in a path is seldom "Containers".
        if not topic.endswith("s") or topic.endswith(("ics", "sis")):
            yield topic, topic, "topic", "path"


def phrases_in(texts: pl.DataFrame, phrases: pl.DataFrame) -> pl.DataFrame:
    """Each row of `texts` with each row of `phrases` that its searchable `text` holds."""
    wanted = pl.lit(phrases["phrase"].unique()).implode()
    found = pl.col("text").str.extract_many(wanted, overlapping=True).list.unique()
    rows = texts.with_columns(phrase=found).drop("text").explode("phrase")
    return rows.join(phrases, on="phrase").drop("phrase", "place")


def own_topics(
    catalog: Catalog, changes: pl.DataFrame, paths: pl.DataFrame, subjects: pl.DataFrame
) -> Iterator[Phrase]:
    """The names of folders and files that the project's subjects use for what they change."""
    stem = pl.col("part").str.extract(r"^([^.]+)")
    parts = (
        paths.select("file", part=pl.col("path").str.split("/"))
        .explode("part")
        .with_columns(name=_unjoined(stem).str.replace_all("[-_ ]+", " ").str.strip_chars())
        .filter(pl.col("name").str.contains(rf"^\p{{L}}\w*(?: \w+){{0,{_MOST_WORDS - 1}}}$"))
        .with_columns(pl.col("name").str.to_lowercase(), phrase=plain_words(pl.col("name")))
    )
    names = parts.group_by("phrase").agg(pl.col("name").mode().max()).with_row_index("number")
    touched = changes.join(parts.join(names, on="phrase").select("file", "number"), on="file")
    touched = touched.select("commit", "number").unique()
    named = phrases_in(subjects, names.select("phrase", "number", place=pl.lit("subject")))
    counts = (
        touched.join(named.with_columns(is_named=True), on=("commit", "number"), how="left")
        .group_by("number")
        .agg(named=pl.col("is_named").sum(), touched=pl.len())
        .filter(
            pl.col("named") >= _LEAST_NAMING_COMMITS,
            pl.col("named") >= _LEAST_NAMING_SHARE * pl.col("touched"),
        )
    )
    for name, phrase in names.join(counts, on="number").select("name", "phrase").iter_rows():
        if _is_topic(catalog, name, phrase.strip()):
            yield name, name, "topic", "path"


def _is_topic(catalog: Catalog, name: str, singular: str) -> bool:
    # A folder called node or batch is not about what those are synonyms of.
    is_itself = catalog.vocabulary.canonical(name).lower() == name
    return (
        (is_itself or not catalog.is_plain_word(name))
        and not re.search("[^e]ed$", name)  # Batched and Sorted name no subject.
        and catalog.may_be_skill(name)
        and all(map(catalog.may_be_skill, singular.split()))
    )
