"""The skills that each commit gives evidence of. docs/skills.md gives the rules."""

import polars as pl

from profilehouse.schemas.git.skills import COMMIT_SKILLS
from profilehouse.transforms.git.derivation import derives
from profilehouse.transforms.git.versions import CHANGE_KEY
from profilehouse.transforms.skills.catalog import Catalog, load_catalog
from profilehouse.transforms.skills.changes import Changes

# One file in a wide commit says little about the commit, and a sweep little about its files.
_LEAST_SHARE_OF_FILES = 0.1
_MOST_FULL_WEIGHT_FILES = 30


@derives(COMMIT_SKILLS)
def commit_skills(
    repository: pl.DataFrame,
    commits: pl.DataFrame,
    commit_kinds: pl.DataFrame,
    file_changes: pl.DataFrame,
    change_roles: pl.DataFrame,
    files: pl.DataFrame,
    words: str,
) -> pl.DataFrame:
    catalog = load_catalog(words)
    numbered = commits.select("sha", commit="position")
    described = numbered.join(commit_kinds.select("sha", "subject", "kind"), on="sha")
    changes = Changes(catalog, _changes(described, file_changes, change_roles), files)
    project = repository["repo"][0].rpartition("/")[2]
    sources = [changes.by_path(), changes.by_role(), changes.by_kind(), changes.by_words()]
    sources += [changes.by_import(project), changes.by_project(project)]
    implications = changes.implications()
    columns = ["commit", "file", "skill", "category"]
    found = pl.concat(
        (source[columns + ["weight"] * ("weight" in source)] for source in sources), how="diagonal"
    )
    names = _names(catalog, found, implications)
    numbers = names.select("skill", "number")
    found = found.join(numbers, on="skill").select(
        "commit", "file", "number", pl.col("weight").fill_null(1)
    )
    implications = implications.join(numbers, on="skill").join(
        names.select(by="name", by_number="number").unique(), on="by"
    )
    implied = found.rename({"number": "by_number"}).join(
        implications.select("by_number", "number"), on="by_number"
    )
    skills = _per_commit(pl.concat([found, implied.select(found.columns)]), changes.counted)
    names = names.unique("number").select("number", "category", skill="name")
    return skills.join(names, on="number").join(numbered, on="commit")


def _changes(
    commits: pl.DataFrame, file_changes: pl.DataFrame, change_roles: pl.DataFrame
) -> pl.DataFrame:
    imports = file_changes.filter(parent_number=0).select(
        CHANGE_KEY, "imports", is_deleted=pl.col("new_blob").is_null()
    )
    changes = change_roles.select(
        CHANGE_KEY, "sha", "path", "old_path", "role", "is_counted", "counted_added"
    ).join(commits, on="sha")
    # In the order of their arrival, so that a new file leaves the others their numbers.
    paths = changes.group_by("path").agg(pl.min("commit")).sort("commit", "path")
    paths = paths.select("path").with_row_index("file")
    return (
        changes.join(paths, on="path")
        .join(paths.select(old_path="path", old_file="file"), on="old_path", how="left")
        .join(imports, on="change_key")
        # Deleting a file takes no knowledge of what is in it.
        .with_columns(is_counted=pl.col("is_counted") & ~pl.col("is_deleted"))
    )


def _names(catalog: Catalog, *sources: pl.DataFrame) -> pl.DataFrame:
    """Each wanted `skill` as it is spelt, with its one `name`, its category and its `number`."""
    spellings = pl.concat(source.select("skill", "category").unique() for source in sources)
    names = pl.Series(map(catalog.vocabulary.canonical, spellings["skill"]), dtype=pl.String)
    name, category = pl.col("name"), pl.col("category").cast(pl.String)
    return (
        spellings.with_columns(name=names)
        .remove(name.is_in(list(catalog.unwanted)))
        .with_columns(
            category=name.replace_strict(catalog.categories, default=category.min().over(name)),
            number=name.rank("dense"),
        )
        .unique("skill")
    )


def _per_commit(found: pl.DataFrame, counted: pl.DataFrame) -> pl.DataFrame:
    sizes = counted.group_by("commit").agg(size=pl.len())
    # One number is sorted and grouped several times faster than three.
    pair = pl.col("commit").cast(pl.UInt64) * (pl.max("number") + 1) + pl.col("number")
    found = found.with_columns(pair=pair).sort(
        pl.col("pair") * (pl.max("file") + 1) + pl.col("file")
    )
    is_first = pl.any_horizontal(pl.col("pair", "file").ne_missing(pl.col("pair", "file").shift()))
    return (
        found.with_columns(is_first=is_first)
        .group_by(pl.col("pair").set_sorted())
        .agg(
            pl.first("commit", "number"),
            pl.max("weight"),
            file_numbers=pl.col("file").filter("is_first"),
        )
        .join(sizes, on="commit")
        .filter(pl.col("file_numbers").list.len() >= _LEAST_SHARE_OF_FILES * pl.col("size"))
        .with_columns(pl.col("weight") * (_MOST_FULL_WEIGHT_FILES / pl.col("size")).clip(0, 1))
    )
