"""Who is near whom."""

from profilehouse.schemas.columns import Column, Table, count
from profilehouse.schemas.star.keys import CONTRIBUTOR_ID

BRIDGE_NETWORK_MEMBER = Table(
    "bridge_network_member",
    (
        CONTRIBUTOR_ID,
        count("position", "The place in the list, from 1.", is_required=True),
        Column("member_name", "VARCHAR", "The member's name. NULL if it was forgotten."),
        CONTRIBUTOR_ID.optional().called("member_id", "The member. NULL for a page's bare name."),
        count("shared_files", "From git, the files that both worked on within a year."),
        count("shared_commits", "From git, the commits that both wrote or reviewed."),
        Column("last_shared_day", "DATE", "From git, until when both worked on any of those."),
    ),
    key=("contributor_id", "position"),
)
