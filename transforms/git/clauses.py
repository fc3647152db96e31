"""Each commit's work and each topic, in words that a summary can use."""

import re
from functools import lru_cache

import polars as pl

from profilehouse.schemas.git.clauses import SKILL_WORDINGS, TITLE_CLAUSES
from profilehouse.schemas.validation import polars_schema
from profilehouse.transforms.git.derivation import derives
from profilehouse.transforms.git.english import Clause, clause_of
from profilehouse.transforms.skills.catalog import Catalog, load_catalog
from profilehouse.transforms.skills.vocabulary import load_vocabulary

_UPKEEP = ("dependencies", "style", "release", "revert")
_VAGUE = (
    r"(?i), |\b(?:review|comments|feedback|suggestions|some|more|minor|misc|various|few|typos?"
    r"|copyright\w*|licen[sc]es?|remaining)\b"
)
_NO_ARTICLE = re.compile(r"[a-z]{3}(?:ing|[st]ion|ity|[^isu]s)$")  # Abstract nouns and plurals.
_LONG_WORD = re.compile(r"(?<= )[a-z]{7,}(?= |$)")
_WITHOUT_CODE = {
    "docs": (
        r"(?i)doc|readme|guide|tutorial|change ?log|notes|example|explained|\.md",
        " in the documentation",
    ),
    "test": (r"(?i)test|spec|bench", " in the tests"),
}
_NO_PLACES = "all common core general lib misc src util utils".split()
_COMMONEST_SCOPE = 0.1  # Of the commits. A commoner one tells nothing.
_LONGEST_WITHOUT_PLACE = 6  # Words. A longer clause says where by itself.


@derives(TITLE_CLAUSES)
def title_clauses(commit_kinds: pl.DataFrame, previous_title_clauses: pl.DataFrame) -> pl.DataFrame:
    titles = commit_kinds.select(pl.col("title").drop_nulls().unique(maintain_order=True))
    new = titles.join(previous_title_clauses, on="title", how="anti")["title"]
    rows = [(title, *_if_well_spelt(clause_of(title))) for title in new]
    made = pl.DataFrame(rows, polars_schema(TITLE_CLAUSES), orient="row")
    return pl.concat([previous_title_clauses.join(titles, on="title", how="semi"), made])


def _if_well_spelt(clause: Clause | None) -> tuple[str | None, float | None]:
    is_good = clause and not any(map(_is_slip, _LONG_WORD.findall(clause.words)))
    return clause if clause and is_good else (None, None)


@lru_cache(maxsize=100_000)
def _is_slip(word: str) -> bool:
    """It is no known word, but is one letter away from an English one. Its ends are trusted."""
    known = load_vocabulary()
    if known.is_english(word) or known.is_english(word.removesuffix("s")):
        return False
    return any(
        other in known.english
        for head, tail in ((word[:place], word[place:]) for place in range(2, len(word) - 1))
        for other in (
            head + tail[1:],
            head + tail[1] + tail[0] + tail[2:],
            *(head + letter + rest for letter in "aeiouy" + tail[0] for rest in (tail, tail[1:])),
        )
    )


def with_clauses(commits: pl.DataFrame, clauses: pl.DataFrame, files: pl.DataFrame) -> pl.DataFrame:
    """A short clause also names the last part of its scope, if the code still has that part."""
    parts = files["path"].str.to_lowercase().str.extract_all(r"[a-z0-9]+").explode().drop_nulls()
    clause, place = pl.col("clause"), pl.col("place")
    needs_place = (
        place.is_in(parts.unique().implode())
        & ~place.is_in(_NO_PLACES)
        & (pl.len().over("place") <= (_COMMONEST_SCOPE * pl.len()).clip(lower_bound=20))
        & (clause.str.count_matches(" ") < _LONGEST_WITHOUT_PLACE)
        & ~clause.str.contains(" in |::")
        & ~clause.str.to_lowercase().str.contains(place, literal=True)
    )
    # "Add the heatmap plugin" may only add its name to a list.
    placed = pl.coalesce(
        *(
            pl.when(pl.col("role") == role, ~clause.str.contains(said)).then(clause + words)
            for role, (said, words) in _WITHOUT_CODE.items()
        ),
        pl.when(needs_place).then(clause + " in `" + place + "`"),
        clause,
    )
    return (
        commits.join(clauses, on="title", how="left", maintain_order="left")
        .with_columns(place=pl.col("scope").str.to_lowercase().str.extract(r"([\w-]+)$"))
        .with_columns(
            clause=pl.when(~pl.col("work").is_in(_UPKEEP)).then(placed),
            worth=pl.col("worth") * pl.when(clause.str.contains(_VAGUE)).then(0.3).otherwise(1),
        )
    )


@derives(SKILL_WORDINGS)
def skill_wordings(commit_skills: pl.DataFrame, files: pl.DataFrame, words: str) -> pl.DataFrame:
    """A part of the code is left out if no present path names it."""
    topics = commit_skills.filter(category="topic")["skill"].unique().sort()
    rows = [(topic, *_wording(load_catalog(words), topic)) for topic in topics]
    paths = _letters("|".join(files["path"]))
    rows = [row for row in rows if not row[2] or _letters(row[0]) in paths]
    return pl.DataFrame(rows, polars_schema(SKILL_WORDINGS), orient="row")


def _letters(text: str) -> str:
    return re.sub("[ _/-]", "", text.lower())


def _wording(catalog: Catalog, topic: str) -> tuple[str, bool]:
    """Names keep their capitals."""
    known = catalog.vocabulary

    def is_name(word: str) -> bool:
        is_capitalized = word.replace("-", "").isalpha() and (word.istitle() or " " in topic)
        is_known = known.is_technology(word) and (word.isupper() or not known.is_english(word))
        return is_known or not is_capitalized

    plain = " ".join(word if is_name(word) else word.lower() for word in topic.split())
    is_technology = topic in known.technologies
    stands_alone = topic in catalog.categories or (_NO_ARTICLE.search(plain) and not is_technology)
    return topic if is_technology else plain, not stands_alone
