"""Months and days."""

from profilehouse.schemas.columns import Table, count, flag
from profilehouse.schemas.star.keys import DAY, MONTH

_YEAR = count("year", "The calendar year.", is_required=True)
_QUARTER = count("quarter", "The calendar quarter, from 1 to 4.", is_required=True)

DIM_MONTH = Table(
    "dim_month",
    (
        MONTH,
        _YEAR,
        _QUARTER,
        flag("is_seen_by_pages", "It is not before the months that the pages' site records."),
    ),
    key=("month",),
)

DIM_DAY = Table(
    "dim_day",
    (DAY, MONTH, _YEAR, _QUARTER, count("weekday", "From 1 for Monday to 7.", is_required=True)),
    key=("day",),
)
