"""The changes that bring a file from elsewhere, and so show no knowledge of it."""

from profilehouse.schemas.columns import DerivedTable
from profilehouse.schemas.git.keys import PATH, SHA

CARRIED_CHANGES = DerivedTable("carried_changes", (SHA, PATH), key=("sha", "path"))
