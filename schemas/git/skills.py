"""The skills that commits give evidence of."""

from profilehouse.schemas.columns import Column, DerivedTable
from profilehouse.schemas.git.keys import SHA
from profilehouse.schemas.spellings import SPELLINGS

CATEGORY = Column(
    "category",
    "VARCHAR",
    "language, library (also a framework or tool), work (a kind of work) or topic.",
    is_required=True,
    one_of=("language", "library", "work", "topic"),
)

COMMIT_SKILLS = DerivedTable(
    "commit_skills",
    (
        SHA,
        SPELLINGS["skill"],
        CATEGORY,
        Column(
            "weight",
            "DOUBLE",
            "1 for clear evidence. Less for an edit to a file that already imported it, and for "
            "a sweep over many files.",
            is_required=True,
            between=(0, 1),
        ),
        Column("file_numbers", "INTEGER[]", "A number for each file that shows it.", True),
    ),
    key=("sha", "skill"),
)
