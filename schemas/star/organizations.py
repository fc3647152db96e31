"""Organizations, and who belonged to them when."""

from profilehouse.schemas.columns import Column, Table, count, flag
from profilehouse.schemas.star.keys import CONTRIBUTOR_ID, ORGANIZATION_ID

DIM_ORGANIZATION = Table(
    "dim_organization",
    (
        ORGANIZATION_ID,
        Column("organization", "VARCHAR", "Its domain if one is known, else its name.", True),
        Column("company", "VARCHAR", "Its name, as a roster or you gave it; else the same.", True),
        Column("spellings", "VARCHAR[]", "Every domain and name that stands for it.", True),
        flag("is_confirmed", "Several people used its addresses, or a page or you name it."),
    ),
    key=("organization_id",),
    natural_key=("organization",),
)

_PERIOD = count("period", "Numbers the person's periods, from 1.", is_required=True)
_SOURCE = Column(
    "source",
    "VARCHAR",
    "roster, user (the `organization` command), page or git.",
    is_required=True,
    one_of=("roster", "user", "page", "git"),
)

FACT_EMPLOYMENT = Table(
    "fact_employment",
    (
        CONTRIBUTOR_ID,
        _PERIOD,
        ORGANIZATION_ID.optional("The employer. NULL if you say that they had none."),
        Column("first_day", "DATE", "The period's first day. NULL if it has no start."),
        Column("last_day", "DATE", "Its last day. NULL if it has no end."),
        _SOURCE,
    ),
    key=("contributor_id", "period"),
)

FACT_AFFILIATION = Table(
    "fact_affiliation",
    (
        CONTRIBUTOR_ID,
        _PERIOD,
        ORGANIZATION_ID.optional("The organization. NULL if a roster gave only a team."),
        Column("team", "VARCHAR", "The team that a roster gives."),
        Column("first_month", "DATE", "The period's first month. NULL if no start is given."),
        Column("last_month", "DATE", "Its last month. NULL if no end is given."),
        _SOURCE,
    ),
    key=("contributor_id", "period"),
)

BRIDGE_ROSTER_ROW = Table(
    "bridge_roster_row",
    (
        count("decision_id", "The roster, by the number that `undo` takes.", is_required=True),
        Column("file", "VARCHAR", "The name of the row's file. Empty if 0.1.0 loaded it.", True),
        count("line", "The row's line in the file.", is_required=True),
        CONTRIBUTOR_ID,
        Column("matched_by", "VARCHAR", "address, login or name.", is_required=True),
        flag("is_sure", "The row can mean nobody else, so it is applied."),
    ),
    key=("decision_id", "file", "line", "contributor_id"),
)
