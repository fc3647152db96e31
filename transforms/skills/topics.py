"""Learns a project's own topics from what its subjects call its code, so a field needs no list."""

import re
from collections.abc import Iterator

import polars as pl

from profilehouse.transforms.skills.catalog import Catalog
from profilehouse.transforms.skills.phrases import Phrase, phrases_in, plain_words

_LEAST_COMMITS = 5  # That name a topic in their subject.
_LEAST_NAMING_SHARE = 0.15  # Of the commits that change a folder or file.
_LEAST_TOGETHER = 0.15  # Of the uses of a term's rarer word.
_LEAST_IN_PATHS = 0.3  # Of a term's commits: those that change a path with one of its words.
_USUAL_SEQUEL = 0.3  # Of a word's uses before another, as `sparse` has `matrices`.
_LEAST_SEQUEL = 0.02  # Of all its uses: a scope such as `unix:` stands before no word.
_MOST_WORDS = 3
_SHORTEST_WORD = 4  # A file's shorter name is a fragment, unless it is written in capitals.
_TERMS = dict.fromkeys(("word", "next_word", "written", "phrase"), pl.String) | {
    "commits": pl.UInt32,
    "is_usual": pl.Boolean,
}


def own_topics(
    catalog: Catalog, changes: pl.DataFrame, parts: pl.DataFrame, subjects: pl.DataFrame
) -> Iterator[Phrase]:
    """`changes` are those to code. `subjects` have the `subject`, and its searchable `text`."""
    subjects = subjects.join(changes, on="commit", how="semi")
    words = _words(subjects)
    terms = _terms(catalog, words, changes, parts)
    named = _named_parts(changes, parts, subjects)
    if terms.is_empty() and named.is_empty():
        return
    # A term that is also a folder's name is spelt as that is, so that it has no twin in the plural.
    terms = terms.join(named, on="phrase", how="left").with_columns(
        written=pl.coalesce("name", "written")
    )
    # So are "flash chips" beside flashchips, and "exporter otlp" beside the commoner order.
    terms = terms.sort("commits", "written", descending=True).with_columns(
        shown=pl.col("written").first().over(pl.concat_list("word", "next_word").list.sort())
    )
    joined = {phrase.strip(): name for name, phrase in named["name", "phrase"].rows()}
    for word, following, term, shown in terms["word", "next_word", "written", "shown"].rows():
        yield term, joined.get(word + following, shown), "topic", "both"

    completed = dict(terms.filter("is_usual").sort("commits", "written")["word", "shown"].rows())
    in_capitals = (pl.col("written") == pl.col("written").str.to_uppercase()).mean() > 0.25
    acronyms = set(words.group_by("word").agg(is_one=in_capitals).filter("is_one")["word"])
    for name, phrase, is_folder in named.join(terms, on="phrase", how="anti").iter_rows():
        word = phrase.strip()
        if is_folder and word in completed and catalog.is_plain_word(name):
            yield name, completed[word], "topic", "part"
        elif _is_topic(catalog, name, word) and (
            word in acronyms or _stands_alone(catalog, name, is_folder)
        ):
            yield name, name, "topic", "part"


def _words(subjects: pl.DataFrame) -> pl.DataFrame:
    """Each subject's words in order. A sign that parts two words is one too, with no `word`."""
    written = pl.col("subject").str.extract_all(r"[\p{L}\p{N}]+|[^\p{L}\p{N} _-]+")
    words = subjects.select("commit", written=written).explode("written").drop_nulls()
    known = words.select(pl.col("written").unique())
    known = known.with_columns(word=plain_words(pl.col("written")).str.strip_chars())
    return words.join(known, on="written", maintain_order="left")


def _terms(
    catalog: Catalog, words: pl.DataFrame, changes: pl.DataFrame, parts: pl.DataFrame
) -> pl.DataFrame:
    """Two words that subjects keep together, of which one is in the paths that they change."""
    word = pl.col("word")
    counts = words.with_columns(
        uses=pl.len().over("word"),
        is_content=word.str.contains(r"^\p{L}{2}") & ~word.is_in(list(catalog.fillers)),
    )
    following = counts.select(pl.all().shift(-1).name.prefix("next_"))
    pairs = (
        counts.hstack(following)
        .with_row_index("place")
        .filter("is_content", pl.col("commit") == pl.col("next_commit"), pl.col("next_word") != "")
        .with_columns(before_any=pl.len().over("word"))
        .filter("next_is_content")
        .with_columns(commits=pl.col("commit").n_unique().over("word", "next_word"))
        .filter(
            pl.col("commits") >= _LEAST_COMMITS,
            pl.col("commits") >= _LEAST_TOGETHER * pl.min_horizontal("uses", "next_uses"),
        )
    )
    if pairs.is_empty():
        return pl.DataFrame(schema=_TERMS)
    pairs = _without_overlaps(pairs)
    in_parts = parts.select("file", word=pl.col("phrase").str.extract_all(r"\S+")).explode("word")
    touched = changes.join(pairs, on="commit", how="semi").join(in_parts.unique(), on="file")
    in_paths = pairs.join(touched.group_by("commit").agg(near=word.unique()), on="commit")
    # `system prune` is one file of the folder called system, and so no name for all of it.
    is_part = pl.col("next_word").is_in(pl.col("near"))
    terms = (
        in_paths.with_columns(is_part=is_part, is_near=word.is_in(pl.col("near")) | is_part)
        .group_by("word", "next_word", "commits")
        .agg(
            pl.col("is_near").mean() >= _LEAST_IN_PATHS,
            written=pl.concat_str("written", "next_written", separator=" ")
            .str.to_lowercase()
            .mode()
            .max(),
            is_usual=(pl.col("commits") >= _USUAL_SEQUEL * pl.col("before_any")).first()
            & (pl.col("commits") >= _LEAST_SEQUEL * pl.col("uses")).first()
            & (pl.col("is_part").mean() < 0.5),
        )
        .filter("is_near")
        .with_columns(phrase=pl.format(" {} {} ", "word", "next_word"))
    )
    says_something = [
        word != following and any(map(catalog.may_be_skill, (word, following)))
        for word, following in terms.select("word", "next_word").iter_rows()
    ]
    return terms.filter(pl.Series(says_something, dtype=pl.Boolean))


def _without_overlaps(pairs: pl.DataFrame) -> pl.DataFrame:
    """Of `axis nan` and `nan policy`, which mostly come as one, the commoner stays."""
    place, commits = pl.col("place"), pl.col("commits")
    is_outdone = ((place.shift(-1) == place + 1) & (commits.shift(-1) >= commits)) | (
        (place.shift(1) == place - 1) & (commits.shift(1) > commits)
    )
    outdone = pairs.with_columns(is_outdone=is_outdone.fill_null(False))
    return outdone.filter(pl.col("is_outdone").mean().over("word", "next_word") < 0.5)


def _named_parts(
    changes: pl.DataFrame, parts: pl.DataFrame, subjects: pl.DataFrame
) -> pl.DataFrame:
    """The names of folders and files that the subjects use for what they change."""
    parts = parts.filter(
        pl.col("name").str.contains(rf"^\p{{L}}\w*(?: \w+){{0,{_MOST_WORDS - 1}}}$")
    )
    names = parts.group_by("phrase").agg(pl.col("name").mode().max(), pl.col("is_folder").any())
    names = names.with_row_index("number")
    wanted = names.select("phrase", "number", place=pl.lit("subject"))
    named = phrases_in(subjects.select("commit", "text"), wanted)
    if named.height < _LEAST_COMMITS:
        return names.clear().select("name", "phrase", "is_folder")
    touched = changes.join(parts.join(names, on="phrase").select("file", "number"), on="file")
    touched = touched.select("commit", "number").unique()
    counts = (
        touched.join(named.with_columns(is_named=True), on=("commit", "number"), how="left")
        .group_by("number")
        .agg(named=pl.col("is_named").sum(), touched=pl.len())
        .filter(
            pl.col("named") >= _LEAST_COMMITS,
            pl.col("named") >= _LEAST_NAMING_SHARE * pl.col("touched"),
        )
    )
    return names.join(counts, on="number").select("name", "phrase", "is_folder")


def _is_topic(catalog: Catalog, name: str, singular: str) -> bool:
    # A folder called node or batch is not about what those are synonyms of.
    is_itself = catalog.vocabulary.canonical(name).lower() == name
    return (
        (is_itself or not catalog.is_plain_word(name))
        and not re.search("([^e]ed|utils?)$", name)  # Batched and Strutil name no subject.
        and catalog.may_be_skill(name)
        and catalog.fillers.isdisjoint(singular.split())
        and any(map(catalog.may_be_skill, singular.split()))
    )


def _stands_alone(catalog: Catalog, name: str, is_folder: bool) -> bool:
    """An everyday word says little as the name of one file, such as `head`."""
    return is_folder or (len(name) >= _SHORTEST_WORD and not catalog.is_everyday_word(name))
