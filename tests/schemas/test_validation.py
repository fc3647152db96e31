import polars as pl
import pytest

from profilehouse import ProfilehouseError
from profilehouse.schemas.columns import Column, Table, count
from profilehouse.schemas.validation import conformed

TABLE = Table(
    "lamps",
    (
        Column("name", "VARCHAR", "", is_required=True),
        count("wicks", ""),
        Column("fuel", "VARCHAR", "", one_of=("oil", "wax")),
    ),
    key=("name",),
)
FAULTS = [{"name": None}, {"name": "0"}, {"wicks": -1}, {"fuel": "tar"}]


def lamps(rows, **last):
    sound = [
        {"name": str(n), "wicks": n or None, "fuel": n % 2 * "oil" or None} for n in range(rows)
    ]
    return pl.DataFrame([*sound, {"name": "last", "wicks": 0, "fuel": "wax"} | last])


@pytest.mark.parametrize("rows", [2, 6000])
def test_small_and_large_frames_are_held_to_the_same_checks(rows):
    assert conformed(TABLE, lamps(rows)).height == rows + 1
    for fault in FAULTS:
        with pytest.raises(ProfilehouseError, match=r"lamps\.\w+ fails"):
            conformed(TABLE, lamps(rows, **fault))
