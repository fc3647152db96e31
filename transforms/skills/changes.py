"""One repository's counted changes, and the skills that each source of evidence finds in them.

Commits and files go by numbers, which join faster than text.
"""

import re
from collections import defaultdict
from typing import Any

import polars as pl

from profilehouse.schemas.git.changes import CODE_ROLES
from profilehouse.transforms.skills import phrases
from profilehouse.transforms.skills.catalog import Catalog
from profilehouse.transforms.skills.evidence import needed_texts, path_pattern
from profilehouse.transforms.skills.libraries import Libraries
from profilehouse.transforms.skills.topics import own_topics

# A smaller edit may have nothing to do with what the rest of its file imports.
_LARGE_EDIT_LINES = 40
_IS_CODE = pl.col("role").is_in(CODE_ROLES)
# Each is repeated very often.
_NAMES: dict[Any, pl.DataType] = {"skill": pl.Categorical(), "category": pl.Categorical()}


class Changes:
    """Each `by_` method gives commit, file, skill, category and, if it is below 1, weight."""

    def __init__(self, catalog: Catalog, changes: pl.DataFrame, files: pl.DataFrame) -> None:
        self._catalog = catalog
        self._all = changes
        self.counted = changes.filter("is_counted").select(
            "commit", "file", "role", "kind", "counted_added"
        )
        self._code = self.counted.filter(_IS_CODE).select("commit", "file")
        self._paths = changes.filter("is_counted").select("file", "path").unique()
        subjects = changes.select("commit", "subject").unique("commit").sort("commit")
        subjects = subjects.with_columns(pl.col("subject").str.replace_all(r"https?://\S+", ""))
        self._subjects = subjects.with_columns(text=phrases.searchable(pl.col("subject")))
        self._dependencies = set(files["dependencies"].explode().drop_nulls().str.to_lowercase())
        self._rules = catalog.rules_for(self._dependencies)

    def by_path(self) -> pl.DataFrame:
        paths = self._paths.with_columns(pl.col("path").str.to_lowercase())
        # Compiling a pattern costs more than a small repository's search, and most cannot fit.
        wanted = {
            text for rule in self._rules for glob in rule.paths for text in needed_texts(glob)
        }
        texts = paths["path"].str.extract_many([*wanted - {""}], overlapping=True)
        there = {"", *texts.explode().unique()}
        found = [
            paths.filter(pl.col("path").str.contains("|".join(map(path_pattern, globs)))).select(
                "file", skill=pl.lit(rule.skill), category=pl.lit(rule.category)
            )
            for rule in self._rules
            if (globs := [glob for glob in rule.paths if there & needed_texts(glob)])
        ]
        nothing = pl.DataFrame(schema={"file": paths.schema["file"]} | _NAMES)
        named = pl.concat([nothing, *(each.cast(_NAMES) for each in found)])
        return self.counted.select("commit", "file").join(named, on="file")

    def by_role(self) -> pl.DataFrame:
        return self.counted.join(self._rules_by("roles", "role"), on="role")

    def by_kind(self) -> pl.DataFrame:
        return self.counted.filter(_IS_CODE).join(self._rules_by("kinds", "kind"), on="kind")

    def by_project(self, name: str) -> pl.DataFrame:
        """Whoever writes the code of a known technology knows it."""
        code = self._code if self._catalog.is_technology(name) else self._code.clear()
        return code.with_columns(skill=pl.lit(name), category=pl.lit("library")).cast(_NAMES)

    def by_words(self) -> pl.DataFrame:
        paths = self._paths.join(self._code, on="file", how="semi")
        subjects = self._subjects
        names = phrases.known_names(self._catalog, self._dependencies)
        parts = phrases.parts_of(paths)
        own = list(own_topics(self._catalog, self._code, parts, subjects))
        known = phrases.first_meanings(phrases.of_rules(self._rules), names, own)
        # A technology that the project names its own code after is a subject, not only a means.
        is_own = pl.col("phrase").is_in(phrases.first_meanings(own)["phrase"].implode())
        known = known.with_columns(
            category=pl.when(is_own, category="library").then(pl.lit("topic")).otherwise("category")
        )
        # Where a large folder is called optimize, that word names it and no kind of work.
        large = parts.filter("is_folder", pl.len().over("phrase") > len(paths) / 30)
        known = known.remove(pl.col("phrase").is_in(large["phrase"].implode()), category="work")
        known = known.cast(_NAMES)
        stem = pl.col("path").str.replace(r"\.[^/.]*$", "")
        texts = paths.select("file", text=phrases.searchable(stem))
        whole = parts.join(known.filter(place="part"), on="phrase").select("file", *_NAMES)
        in_paths = pl.concat([phrases.phrases_in(texts, known.filter(place="both")), whole])
        in_subjects = phrases.phrases_in(subjects.drop("subject"), known.remove(place="part"))
        # A typo in a page about Kafka shows no Kafka, but a kind of work needs no code.
        changes = self.counted.join(in_subjects, on="commit").filter(
            _IS_CODE | ((pl.col("category") == "work") & (pl.col("role") == "config"))
        )
        return pl.concat([self._code.join(in_paths, on="file"), changes], how="diagonal")

    def by_import(self, project: str) -> pl.DataFrame:
        """What a commit imports, and what its files already did if it is likely to use that."""
        added = self._imported(project)
        libraries = added.filter(category="library").group_by("file", *_NAMES)
        first = _through_renames(libraries.agg(since=pl.col("commit").min()), self._all)
        known = list(filter(self._catalog.is_technology, first["skill"].unique()))
        # Code is written around a framework, but a helper package is called in a line or two.
        is_built_on = pl.col("skill").is_in(known) & (pl.col("counted_added") >= _LARGE_EDIT_LINES)
        first = first.with_columns(words=phrases.plain_words(pl.col("skill").cast(pl.String)))
        is_named = pl.col("text").str.contains(pl.col("words"), literal=True)
        carried = (
            self.counted.filter(pl.col("counted_added") > 0)
            .join(self._subjects.drop("subject"), on="commit")
            .join(first, on="file")
            .filter(pl.col("commit") >= pl.col("since"))
            .with_columns(share=1 / pl.len().over("commit", "file"))
            .with_columns(weight=pl.when(is_named).then(1.0).when(is_built_on).then("share"))
            .drop_nulls("weight")
        )
        own = added.join(self.counted, on=("commit", "file"), how="semi")
        return pl.concat([carried, own], how="diagonal")

    def implications(self) -> pl.DataFrame:
        implied = self._rules_by("implied_by", "by")
        names = map(self._catalog.vocabulary.canonical, implied["by"])
        return implied.with_columns(by=pl.Series(names, dtype=pl.String))

    def _imported(self, project: str) -> pl.DataFrame:
        modules = self._all.select("commit", "file", module="imports").explode("module")
        paths = self._paths["path"].str.to_lowercase()
        # A project imports itself, under its name or that of the package with much of its code.
        packages = paths.str.extract(r"^(?:src/)?([^/]+)/").drop_nulls().value_counts()
        itself = {project.lower(), *packages.filter(pl.col("count") > len(paths) / 10)["path"]}
        parts = paths.str.split("/").explode().unique()
        own = set(parts.str.extract(r"^([^.]+)").drop_nulls())
        libraries = Libraries(self._catalog, self._rules, self._dependencies, own)
        rows = [
            (module, *skill)
            for module in modules["module"].drop_nulls().unique()
            if re.split(r"\W", module)[0] not in itself
            for skill in libraries.skills_of(module)
        ]
        skills = pl.DataFrame(rows, {"module": pl.String} | _NAMES, orient="row")
        return modules.join(skills, on="module").drop("module")

    def _rules_by(self, field: str, column: str) -> pl.DataFrame:
        rows = [(key, *rule[:2]) for rule in self._rules for key in getattr(rule, field)]
        return pl.DataFrame(rows, {column: pl.String} | _NAMES, orient="row")


def _through_renames(first: pl.DataFrame, changes: pl.DataFrame) -> pl.DataFrame:
    renames = changes.drop_nulls("old_file").sort("commit").select("commit", "old_file", "file")
    imports: defaultdict[int, dict[tuple[str, str], int]] = defaultdict(dict)
    for file, skill, category, since in first.iter_rows():
        imports[file][skill, category] = since
    for commit, old_file, file in renames.iter_rows():
        for skill, since in list(imports[old_file].items()):
            if since <= commit:
                imports[file][skill] = min(commit, imports[file].get(skill, commit))
    rows = [(file, *skill, since) for file, own in imports.items() for skill, since in own.items()]
    return pl.DataFrame(rows, first.schema, orient="row")
