"""The commits that were undone."""

from profilehouse.schemas.columns import DerivedTable
from profilehouse.schemas.git.keys import SHA

REVERTED_BY = SHA.called("reverted_by", "The sha of the commit that reverts it.")

COMMIT_REVERTS = DerivedTable("commit_reverts", (SHA, REVERTED_BY), key=("sha",))
