"""Finds skills in the words of paths and subjects."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

import polars as pl

from profilehouse.transforms.skills.catalog import Catalog
from profilehouse.transforms.skills.evidence import Rule

# As plain words in the singular, .NET, C++17 and NATS would match other things.
_LOSES_ITS_SENSE = re.compile(r"^\W|[+/&]|[A-Za-z]{3}S$")
_BETWEEN_WORDS = r"[^\p{L}\p{N}]{2,}|[^\p{L}\p{N} ]"  # Replacing each plain space would be slow.

# The words, their skill and its category, and where they count: in a `subject`, in `both` that and
# a path, or as a whole `part` of a path.
Phrase = tuple[str, str, str, str]
_SCHEMA = {"phrase": pl.String, "skill": pl.String, "category": pl.String, "place": pl.String}


def plain_words(text: pl.Expr) -> pl.Expr:
    """Lower-case words in the singular, with a space before and after each."""
    spaced = text.str.to_lowercase().str.replace_all(_BETWEEN_WORDS, " ").str.strip_chars()
    padded = " " + spaced + " "
    return padded.str.replace_all("([a-z]{2})ies ", "${1}y ").str.replace_all(
        "([a-z]{2}[a-hj-rtv-z])s ", "${1} "
    )


def unjoined(text: pl.Expr) -> pl.Expr:
    return text.str.replace_all("([a-z])([A-Z])", "${1} ${2}")


def searchable(text: pl.Expr) -> pl.Expr:
    """Both readings of a word with capitals inside: GraphQL is one, and CreditNote two."""
    other = pl.when(text.str.contains("[a-z][A-Z]")).then(text)
    return pl.concat_str(
        plain_words(text), plain_words(unjoined(other)), separator="|", ignore_nulls=True
    )


def parts_of(paths: pl.DataFrame) -> pl.DataFrame:
    """The names of each file and of its folders."""
    stem = pl.col("part").str.extract(r"^([^.]+)")
    return (
        paths.select("file", part=pl.col("path").str.split("/"))
        .explode("part")
        .with_columns(
            name=unjoined(stem).str.replace_all("[-_ ]+", " ").str.strip_chars(),
            is_folder=~pl.col("file").is_last_distinct(),
        )
        .drop_nulls("name")
        .with_columns(pl.col("name").str.to_lowercase(), phrase=plain_words(pl.col("name")))
    )


@lru_cache(maxsize=16)  # Most of the rows are the same for every repository.
def _table(rows: tuple[Phrase, ...]) -> pl.DataFrame:
    """A phrase that ends in * stands for every word that starts so."""
    words, is_start = plain_words(pl.col("phrase")), pl.col("phrase").str.ends_with("*")
    return pl.DataFrame(list(rows), _SCHEMA, orient="row").with_columns(
        phrase=pl.when(is_start).then(words.str.strip_chars_end()).otherwise(words)
    )


def first_meanings(*sources: Iterable[Phrase]) -> pl.DataFrame:
    """The first source that has a phrase decides, so that Caching gets no twin called Cache."""
    tables = (_table(tuple(rows)).with_columns(source=n) for n, rows in enumerate(sources))
    is_first = pl.col("source") == pl.col("source").min().over("phrase")
    return pl.concat(tables).filter(is_first).drop("source")


def of_rules(rules: list[Rule]) -> Iterator[Phrase]:
    for rule in rules:
        yield from ((word, rule.skill, rule.category, "both") for word in rule.words)
        yield from ((word, rule.skill, rule.category, "subject") for word in rule.subjects)


def known_names(catalog: Catalog, dependencies: set[str]) -> Iterator[Phrase]:
    for phrase, needed in _known_names(catalog):
        if needed is None or needed in dependencies:
            yield phrase


@lru_cache(maxsize=4)
def _known_names(catalog: Catalog) -> list[tuple[Phrase, str | None]]:
    """Each with the dependency that a project needs, if its name is also a plain word."""
    known: list[tuple[Phrase, str | None]] = []
    for name in catalog.vocabulary.technologies:
        if not _LOSES_ITS_SENSE.search(name) and catalog.may_be_skill(name):
            phrase = name, name, "topic" if name.isupper() else "library", "both"
            known.append((phrase, name.lower() if catalog.is_plain_word(name) else None))
    for topic in sorted(filter(catalog.may_be_skill, catalog.vocabulary.topics)):
        # The phrase is made singular, and "container" in a path is seldom "Containers".
        if not topic.endswith("s") or topic.endswith(("ics", "sis")):
            known.append(((topic, topic, "topic", "part"), None))
    return known


def phrases_in(texts: pl.DataFrame, phrases: pl.DataFrame) -> pl.DataFrame:
    """Each row of `texts` with each row of `phrases` that its searchable `text` holds."""
    wanted = pl.lit(phrases["phrase"].unique()).implode()
    found = pl.col("text").str.extract_many(wanted, overlapping=True).list.unique()
    rows = texts.with_columns(phrase=found).drop("text").explode("phrase")
    return rows.join(phrases, on="phrase").drop("phrase", "place")
