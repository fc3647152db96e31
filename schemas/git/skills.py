"""The skills that commits give evidence of."""

from profilehouse.schemas.columns import DerivedTable
from profilehouse.schemas.frames import SPELLINGS
from profilehouse.schemas.git.keys import SHA

COMMIT_SKILLS = DerivedTable("commit_skills", (SHA, SPELLINGS["skill"]), key=("sha", "skill"))
