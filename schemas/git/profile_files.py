"""What is derived from version 1 profile files, besides the readings that they become."""

from profilehouse.schemas.columns import CAPTURE_ID, Column, Table
from profilehouse.schemas.git.keys import REPO_KEY

PROFILE_FILES = Table("profile_files", (CAPTURE_ID, REPO_KEY), key=("capture_id",))

ADAPTED_PROFILES = Table(
    "adapted_profiles",
    (
        CAPTURE_ID,
        Column("digest", "VARCHAR", "Of all its repository's files, when they were adapted.", True),
        Column("months", "DATE[]", "The months of its commits.", True),
        Column("commit_keys", "VARCHAR[]", "With a placeholder address, the commits it authored."),
    ),
    key=("capture_id",),
)
