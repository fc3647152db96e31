"""A repository's tags, and the releases among them."""

from profilehouse.schemas.columns import Column, DerivedTable, Table, flag
from profilehouse.schemas.git.keys import IDENTITY_KEY, SHA

TAGS = Table(
    "tags",
    (
        Column("tag", "VARCHAR", "The tag's name.", is_required=True),
        SHA.called("sha", "The tagged commit, which may be on another branch."),
        Column("tagged_at", "TIMESTAMP", "The tag's date, or else its commit's, in UTC."),
        IDENTITY_KEY.optional().called("tagger_key", "Who made it. NULL for a lightweight tag."),
        IDENTITY_KEY.optional().called("author_key", "The author of the tagged commit."),
        flag("is_in_subject", "The tagged commit's subject has the tag's version number."),
    ),
    key=("tag",),
)

RELEASE_TAGS = DerivedTable(
    "release_tags",
    (
        *TAGS.pick("tag sha tagger_key"),
        TAGS["tagged_at"].called("released_at", TAGS["tagged_at"].meaning),
        flag("is_prerelease", "Its name says that it is an alpha, a beta or a candidate."),
        IDENTITY_KEY.optional().called("preparer_key", "The author of its release commit."),
    ),
    key=("tag",),
)
