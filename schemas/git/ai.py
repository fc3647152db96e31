"""The AI tools that commits declare."""

from profilehouse.schemas.columns import Column, DerivedTable
from profilehouse.schemas.git.keys import IDENTITY_KEY, SHA

AI_TOOL = Column("ai_tool", "VARCHAR", "The AI tool that is declared.", is_required=True)

TOOL_IDENTITIES = DerivedTable("tool_identities", (IDENTITY_KEY, AI_TOOL), key=("identity_key",))

COMMIT_AI = DerivedTable(
    "commit_ai",
    (
        SHA,
        AI_TOOL,
        Column(
            "ai_role",
            "VARCHAR",
            "assisted, or authored if the tool is the commit's author.",
            is_required=True,
            one_of=("assisted", "authored"),
        ),
        Column("credited_key", "VARCHAR", "The identity that directed the agent, if it is known."),
    ),
    key=("sha",),
)
