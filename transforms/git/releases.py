"""Which tags are releases, and who prepared each."""

import polars as pl

from profilehouse.schemas.git.tags import RELEASE_TAGS
from profilehouse.transforms.git.derivation import derives, empty

# The 1.2.3 of v1.2.3, tide-1.2.3 and tide@1.2.3, the 1_2 of REL_1_2, and the 7 of v7.
VERSION = r"(?:^|[^\d.])(\d+(?:[._]\d+)+|(?:^|\b)v\d+$)"
_PRERELEASE = r"(?i)\d[-._]?(?:alpha|beta|rc|pre|dev|canary|next|[ab]\d)"
_NO_RELEASE = r"(?i)nightly|snapshot|backup|archive|\b(?:before|after|old|tmp|wip)\b"


@derives(RELEASE_TAGS)
def release_tags(
    tags: pl.DataFrame,
    commits: pl.DataFrame,
    commit_work: pl.DataFrame,
    commit_roles: pl.DataFrame,
) -> pl.DataFrame:
    """A forge tags whichever commit is newest, so only a release commit's author prepared it."""
    if tags.is_empty():
        return empty(RELEASE_TAGS)
    tag, version = pl.col("tag"), pl.col("version")
    announced = (
        commits.join(commit_work.filter(work="release"), on="sha", how="semi")
        .join(commit_roles.filter(role="author"), on="sha")
        .with_columns(version=pl.col("message").str.extract("(.*)").str.extract(VERSION))
        .sort("position")
    )
    # Several packages of one repository can share a number, and then it tells nothing.
    by_version = announced.filter(version.is_unique()).select("version", announcer="identity_key")
    is_release_commit = pl.col("is_in_subject") | pl.col("sha").is_in(announced["sha"].implode())
    return (
        tags.filter(~tag.str.contains(_NO_RELEASE))
        .with_columns(version=tag.str.extract(VERSION))
        .join(by_version, on="version", how="left", maintain_order="left")
        .with_columns(
            released_at="tagged_at",
            is_prerelease=tag.str.contains(_PRERELEASE),
            preparer_key=pl.when(is_release_commit)
            .then("author_key")
            .when(pl.col("sha").n_unique().over("version") == 1)
            .then("announcer"),
        )
    )
