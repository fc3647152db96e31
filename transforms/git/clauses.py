"""Each commit's work and each topic, in words that a summary can use."""

import re

import polars as pl

from profilehouse.schemas.git.clauses import SKILL_WORDINGS, TITLE_CLAUSES
from profilehouse.schemas.validation import polars_schema
from profilehouse.transforms.git.derivation import derives, with_previous
from profilehouse.transforms.git.english import clause_of
from profilehouse.transforms.git.noun_phrases import noun_phrase
from profilehouse.transforms.git.word_classes import english, is_english, word_of
from profilehouse.transforms.skills.catalog import Catalog, load_catalog

_UPKEEP = ("dependencies", "style", "release", "revert")
_BESIDE_CODE = ("docs", "tests", "build")
_SLIGHT = r"(?i)\b(?:comments?|some|more|missing|typos?|copyright\w*|licen[sc]es?|README)\b"
# "Add the heatmap plugin" may only add its name to a list, unless it says what it is.
_WITHOUT_CODE = {"docs": "documentation", "test": "tests", "config": "configuration"}
_NO_CODE = (
    r"(?i:doc|readme|guide|tutorial|change ?log|note|example|instruction|explained|typo|test|spec"
    r"|bench|config|build|workflow|script|dependenc|\.(?:md|rst|ya?ml|json|toml)`)|CI"
)
_LINKED = r"support| (?:about|as|by|for|from|in|into|of|on|to|using|with) "
_OF_TEXT = (
    r"^\w+ (?:\w+ ){0,2}(?:(?:link|section|tip|description)s?|grammar|spelling|wording)"
    r"(?: (?:about|for|on|to) \S+(?: \S+)?)?$"
)
_NO_PLACES = "all common core general lib misc src util utils".split()
_HAS_PLACE = r" (?:from|in|into|on|to) |`"
_LONGEST_WITHOUT_PLACE = 4  # Words. A longer clause says where by itself.


@derives(TITLE_CLAUSES)
def title_clauses(commit_kinds: pl.DataFrame, previous_title_clauses: pl.DataFrame) -> pl.DataFrame:
    """Only the titles that open with a known word have a row."""
    first = pl.col("title").str.split(": ").list.last().str.splitn(" ", 2).struct[0]
    titles = commit_kinds.select(pl.col("title").unique(maintain_order=True)).filter(
        first.str.to_lowercase().is_in(list(english().openers))
    )
    return with_previous(previous_title_clauses, titles, "title", _clauses_of)


def _clauses_of(titles: pl.DataFrame) -> pl.DataFrame:
    rows = [(title, *(clause_of(title) or (None, None, None))) for title in titles["title"]]
    return pl.DataFrame(rows, polars_schema(TITLE_CLAUSES), orient="row")


def with_clauses(commits: pl.DataFrame, clauses: pl.DataFrame, files: pl.DataFrame) -> pl.DataFrame:
    """A short clause also names the last part of its scope, if the code still has that part."""
    names = files["path"].str.to_lowercase().str.extract_all(r"[a-z0-9-]+").explode().unique()
    parts = pl.concat([names, names.str.split("-").explode()]).drop_nulls().implode()
    clause, scope = pl.col("clause"), pl.col("scope").str.extract(r"([\w-]+)$")
    place = pl.col("place")
    needs_place = (
        place.is_in(parts)
        & ~place.is_in(_NO_PLACES)
        & (clause.str.count_matches(" ") < _LONGEST_WITHOUT_PLACE)
        & ~clause.str.contains(_HAS_PLACE)
        & ~clause.str.to_lowercase().str.contains(place.str.strip_suffix("s"), literal=True)
    )
    placed = (
        pl.when(needs_place, role="code").then(clause + " in `" + scope + "`").otherwise(clause)
    )
    # "test: add timers" adds none, even if it also changes some code.
    is_beside_code = pl.col("role").is_in(list(_WITHOUT_CODE)) | pl.col("work").is_in(_BESIDE_CODE)
    is_unsaid = is_beside_code & ~clause.str.contains(_NO_CODE)
    placed = pl.when(is_unsaid).then(_without_code(clause)).otherwise(placed)
    is_told = ~pl.col("work").is_in(_UPKEEP) & pl.col("name").is_in(parts).fill_null(True)
    return (
        commits.join(clauses, on="title", how="left", maintain_order="left")
        .with_columns(place=scope.str.to_lowercase())
        .with_columns(
            clause=pl.when(is_told).then(placed),
            worth=pl.col("worth") * pl.when(clause.str.contains(_SLIGHT)).then(0.3).otherwise(1),
        )
    )


def _without_code(clause: pl.Expr) -> pl.Expr:
    """Only a short addition, or a clause about text, still reads well with its place after it."""
    where = pl.col("role").replace_strict(_WITHOUT_CODE, default=None, return_dtype=pl.String)
    return (
        pl.when(pl.col("path").str.ends_with(".txt"))  # It can be anything.
        .then(None)
        .when(clause.str.starts_with("added "), ~clause.str.contains(_LINKED))
        .then(clause + " to the " + where)
        .when(clause.str.contains(_OF_TEXT), role="docs")
        .then(clause + " in the " + where)
    )


@derives(SKILL_WORDINGS)
def skill_wordings(
    commit_skills: pl.DataFrame, files: pl.DataFrame, repository: pl.DataFrame, words: str
) -> pl.DataFrame:
    """That somebody worked on what the whole project is named after goes without saying."""
    project = re.sub("[_.-]", "", repository["repo"].str.join("").item().rpartition("/")[2].lower())
    topics = commit_skills.filter(category="topic")["skill"].unique().sort()
    paths = files["path"].str.split("/").explode().unique()
    paths = paths.sort(descending=True).str.join("|")  # Small letters first, as code has them.
    catalog = load_catalog(words)
    named = (topic for topic in topics if topic.lower().replace(" ", "") not in project)
    rows = [(topic, *said) for topic in named if (said := _wording(catalog, topic, paths))]
    return pl.DataFrame(rows, polars_schema(SKILL_WORDINGS), orient="row")


def _wording(catalog: Catalog, topic: str, paths: pl.Series) -> tuple[str, bool] | None:
    """A part of the code needs a present path that names it. A word of jargon is spelt as that."""
    if topic in catalog.categories:
        kept = (w.lower() if w.istitle() and is_english(w) else w for w in topic.split())
        return topic if topic in catalog.vocabulary.technologies else " ".join(kept), False
    words = [word_of(word if word.isupper() else word.lower()) for word in topic.split()]
    phrase = None if "U" in (word.tag for word in words) else noun_phrase(words)
    if phrase and words[-1].tag in "MSG":
        return phrase, False
    if not phrase and words[1:]:
        return None
    pattern = "(?i)" + "[_-]?".join(map(pl.escape_regex, topic.split()))
    found = paths.str.extract(pattern, 0).item()
    return found and (phrase.removeprefix("the ") if phrase else f"`{found}`", True)
