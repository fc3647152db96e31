"""The columns that join the tables of a reading."""

from profilehouse.schemas.columns import Column

SHA = Column("sha", "VARCHAR", "The commit's id in git.", is_required=True)
REPO_KEY = Column("repo_key", "VARCHAR", "Identifies the repository wherever it is moved.", True)
PATH = Column("path", "VARCHAR", "The file's path from the top of the repository.", True)
IDENTITY_KEY = Column(
    "identity_key", "VARCHAR", "A hash of a name and an address, as they were written.", True
)
