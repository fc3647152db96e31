from datetime import datetime

import pytest

from profilehouse.sources.files.dates import read_date


@pytest.mark.parametrize(
    "value",
    [
        *("2024-03-15", " 2024/3/15 ", "20240315", 20240315, "15/03/2024", "3/15/2024"),
        *("15.03.2024", "March 15th, 2024", "15 Mar 2024", "15-MAR-2024", "Friday, Mar. 15, 2024"),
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
        ("01.02.2024", "ambiguous"),
        ("15/03/24", "cannot be read"),
        ("2024-02-30", "cannot be read"),
        ("Mar 15, 2024 9:30 EST", "cannot be read"),
        ("March 2024", "ambiguous"),
        ("yesterday", "cannot be read"),
        (45366, "cannot be read"),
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
