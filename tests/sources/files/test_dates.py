from datetime import datetime

import pytest
from containers import csv_of, json_lines_of, members_of, zip_of

from profilehouse.sources.files.dating import dated
from profilehouse.sources.files.members import read_members
from profilehouse.sources.files.pages import Member, with_origin


def read_date(value):
    page = with_origin(Member("crawl.csv#1", "A page"), {"date": value})
    (member,) = dated([page], lambda: [page])
    return member.captured_at, member.note


@pytest.mark.parametrize(
    "value",
    [
        *("2024-03-15", " 2024/3/15 ", "20240315", 20240315, "15/03/2024", "3/15/2024"),
        *("15.03.2024", "March 15th, 2024", "15 Mar 2024", "15-MAR-2024", "Friday, Mar. 15, 2024"),
        *(45366, "45366", "15/03/24", "2024年3月15日", "2024. 3. 15.", "'2024-03-15"),
    ],
)
def test_a_day_is_read_however_it_is_spelled(value):
    assert read_date(value) == (datetime(2024, 3, 15), None)


@pytest.mark.parametrize(
    "value",
    [
        *("2024-03-15T14:30:00Z", "2024-03-15 16:30:00+02:00", "2024-03-15 14:30:00 UTC"),
        *("20240315143000", "Fri, 15 Mar 2024 09:30:00 -0500", "3/15/2024 2:30 PM"),
        "Fri Mar 15 2024 16:30:00 GMT+0200 (Eastern European Standard Time)",
        *(45366.6041666667, "45366,6041666667"),
        *(1710513000, 1710513000.0, "1710513000000", 1710513000 * 10**6, 1710513000 * 10**9),
    ],
)
def test_a_moment_becomes_naive_utc(value):
    assert read_date(value) == (datetime(2024, 3, 15, 14, 30), None)


def test_equal_day_and_month_are_not_ambiguous():
    assert read_date("02/02/2024") == (datetime(2024, 2, 2), None)


@pytest.mark.parametrize(
    ("value", "cause"),
    [
        ("01/02/2024", "ambiguous"),
        ("Mar-24", "cannot be read"),
        ("2024-02-30", "cannot be read"),
        ("Mar 15, 2024 9:30 EST", "cannot be read"),
        ("March 2024", "ambiguous"),
        ("yesterday", "cannot be read"),
        (True, "cannot be read"),
        ("1970-01-01", "not a plausible"),
        ("2099-01-01", "not a plausible"),
    ],
)
def test_doubtful_date_is_left_empty_with_a_note(value, cause):
    moment, note = read_date(value)
    assert moment is None
    assert cause in note
    assert str(value) in note


@pytest.mark.parametrize("value", [None, "", " ", "NULL", float("nan")])
def test_absent_date_needs_no_note(value):
    assert read_date(value) == (None, None)


@pytest.mark.parametrize("form", ["%d.%m.%Y", "%d/%m/%Y", "%m/%d/%Y", "%m-%d-%y %H:%M"])
@pytest.mark.parametrize(("name", "write"), [("c.csv", csv_of), ("c.jsonl", json_lines_of)])
def test_a_column_shows_its_order_to_every_share(tmp_path, form, name, write):
    days = [datetime(2025, 3, 4), datetime(2025, 6, 17), datetime(2025, 11, 2)]
    (tmp_path / name).write_bytes(write([{"text": "A", "date": f"{day:{form}}"} for day in days]))
    shares = [read_members(str(tmp_path / name), share, 3) for share in range(3)]
    assert [member.captured_at for (member,) in shares] == days


def test_each_crawl_of_an_archive_has_its_own_order(tmp_path):
    telling = {"a": ["13/02/2024"], "b": ["02/13/2024"], "c": ["13/02/2024", "02/13/2024"]}
    crawls = [
        (f"{name}.csv", csv_of([{"text": "A", "date": cell} for cell in ("01/02/2024", *cells)]))
        for name, cells in telling.items()
    ]
    days = [member.captured_at for member in members_of(tmp_path, "all.zip", zip_of(crawls))]
    first, other, sure = datetime(2024, 2, 1), datetime(2024, 1, 2), datetime(2024, 2, 13)
    assert days == [first, sure, other, sure, None, sure, sure]
