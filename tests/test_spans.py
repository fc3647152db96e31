import pytest

from profilehouse.spans import span_between, span_of


@pytest.mark.parametrize(
    ("since", "until", "name", "before"),
    [
        ("2026-H1", "2026h1", "H1 2026", "H2 2025"),
        ("2026-Q1", "2026-03", "Q1 2026", "Q4 2025"),
        ("2024-03", "2024-03-31", "March 2024", "February 2024"),
        ("2026", "2026", "2026", "2025"),
        ("2026-02", "2026-04", "February 2026 to April 2026", "November 2025 to January 2026"),
        ("2026-03-02", "2026-03-08", "2026-03-02 to 2026-03-08", "2026-02-23 to 2026-03-01"),
        (None, "2026-Q1", "up to 2026-03-31", "None"),
        ("0001-02", "0002", "February 1 to December 2", "None"),
    ],
)
def test_a_period_has_a_name_and_an_equal_one_before_it(since, until, name, before):
    span = span_between(since and span_of(since), span_of(until))
    assert (str(span), str(span.before)) == (name, before)


@pytest.mark.parametrize("typed", ["2026-H3", "2026-02-30", "0000", "last week", "2026-13"])
def test_what_is_no_period_is_refused(typed):
    with pytest.raises(ValueError):
        span_of(typed)
