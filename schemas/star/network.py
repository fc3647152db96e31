"""Who is near whom."""

from profilehouse.schemas.columns import Column, Table, count
from profilehouse.schemas.star.keys import CONTRIBUTOR_ID

BRIDGE_NETWORK_MEMBER = Table(
    "bridge_network_member",
    (
        CONTRIBUTOR_ID,
        count("position", "The place in the list, from 1.", is_required=True),
        Column(
            "member_name",
            "VARCHAR",
            "A bare name, not a link to a contributor. NULL if it was forgotten.",
        ),
    ),
    key=("contributor_id", "position"),
)
