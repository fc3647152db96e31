"""The skills that each commit gives evidence of. docs/skills.md gives the rules."""

import polars as pl

from profilehouse.schemas.git.skills import COMMIT_SKILLS
from profilehouse.transforms.git.derivation import derives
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
    sources = (changes.by_path(), changes.by_role(), changes.by_kind(), changes.by_words())
    found = pl.concat(
        [*sources, changes.by_import(project), changes.by_project(project)], how="diagonal"
    )
    found = _canonical(catalog, found)
    implied = found.select("commit", "file", "weight", by="skill")
    implied = _canonical(catalog, implied.join(changes.implications(), on="by"))
    skills = _per_commit(catalog, pl.concat([found, implied]), changes.counted)
    return skills.join(numbered, on="commit").sort("commit", "skill")


def _changes(
    commits: pl.DataFrame, file_changes: pl.DataFrame, change_roles: pl.DataFrame
) -> pl.DataFrame:
    imports = file_changes.filter(parent_number=0).select("sha", "path", "imports", "new_blob")
    paths = change_roles.select(pl.col("path").unique().sort()).with_row_index("file")
    return (
        change_roles.join(commits, on="sha")
        .join(imports, on=("sha", "path"))
        # Deleting a file takes no knowledge of what is in it.
        .with_columns(is_counted=pl.col("is_counted") & pl.col("new_blob").is_not_null())
        .join(paths, on="path")
        .join(paths.select(old_path="path", old_file="file"), on="old_path", how="left")
    )


def _canonical(catalog: Catalog, found: pl.DataFrame) -> pl.DataFrame:
    names = {skill: catalog.vocabulary.canonical(skill) for skill in found["skill"].unique()}
    return found.select(
        "commit",
        "file",
        pl.col("skill").replace(names),
        "category",
        pl.col("weight").fill_null(1),
    ).filter(~pl.col("skill").is_in(list(catalog.unwanted)))


def _per_commit(catalog: Catalog, found: pl.DataFrame, counted: pl.DataFrame) -> pl.DataFrame:
    sizes = counted.group_by("commit").agg(size=pl.len())
    categories = found.select("skill", "category").unique().group_by("skill").min()
    category = pl.col("skill").replace_strict(catalog.categories, default=pl.col("category"))
    return (
        found.group_by("commit", "skill")
        .agg(pl.col("weight").max(), file_numbers=pl.col("file").unique().sort())
        .join(sizes, on="commit")
        .filter(pl.col("file_numbers").list.len() >= _LEAST_SHARE_OF_FILES * pl.col("size"))
        .with_columns(pl.col("weight") * (_MOST_FULL_WEIGHT_FILES / pl.col("size")).clip(0, 1))
        .join(categories.with_columns(category=category), on="skill")
    )
