"""The skills that each commit gives evidence of."""

import tomllib

import polars as pl

from profilehouse.schemas.git.skills import COMMIT_SKILLS
from profilehouse.transforms.git.derivation import derives
from profilehouse.transforms.skills.word_lists import WORDS


@derives(COMMIT_SKILLS)
def commit_skills(change_roles: pl.DataFrame) -> pl.DataFrame:
    rules = tomllib.loads((WORDS / "evidence.toml").read_text(encoding="utf-8"))["paths"]
    changes = change_roles.filter("is_counted").select("sha", "path")
    paths = changes.select("path").unique()
    path = pl.col("path").str.to_lowercase()
    skills = pl.concat(
        paths.filter(path.str.contains(f"(?:^|/)(?:{'|'.join(patterns)})")).with_columns(
            skill=pl.lit(skill)
        )
        for skill, patterns in rules.items()
    )
    return changes.join(skills, on="path").select("sha", "skill").unique().sort("sha", "skill")
