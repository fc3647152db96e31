from datetime import datetime

import polars as pl
import pytest

from profilehouse.transforms.git.clocks import with_right_clocks
from profilehouse.transforms.git.derivation import Derivation


def corrected(history, parents=None):
    """Each commit is a month, or an author's and a committer's. Gives the months that count."""
    dates = [
        [datetime.fromisoformat(f"{month}-15") for month in commit.split("/")]
        for commit in history.split()
    ]
    commits = pl.DataFrame(
        {"sha": f"{n:040}", "position": n, "authored_at": own[0], "committed_at": own[-1]}
        for n, own in enumerate(dates)
    ).with_columns(day=pl.col("authored_at").dt.date())
    links = {n: [n - 1] for n in range(1, len(dates))} | (parents or {})
    edges = pl.DataFrame(
        [(f"{n:040}", f"{parent:040}") for n, own in links.items() for parent in own],
        {"sha": pl.String, "parent_sha": pl.String},
        orient="row",
    )
    found = Derivation({"commits": commits, "parents": edges})["clock_corrections"]
    return " ".join(with_right_clocks(commits, found)["day"].dt.strftime("%Y-%m"))


@pytest.mark.parametrize(
    ("history", "months"),
    [
        ("2022-01 2022-02 2024-04 2022-05", "2022-01 2022-02 2022-02 2022-05"),
        ("2022-01 2024-04 2024-05 2024-05 2022-05", "2022-01 2022-01 2022-01 2022-01 2022-05"),
        ("2022-01 2022-02 2015-01 2022-05", "2022-01 2022-02 2022-02 2022-05"),
        ("2022-01 2015-01 2015-01 2022-05", "2022-01 2022-01 2022-01 2022-05"),
        ("2022-01 2022-02 2015-01", "2022-01 2022-02 2022-02"),
        ("2025-01 2022-02 2022-03", "2022-02 2022-02 2022-03"),
        ("1980-01 2022-02 2022-03", "2022-02 2022-02 2022-03"),
        ("1980-01 1980-01 1980-02 2022-03", "2022-03 2022-03 2022-03 2022-03"),
        ("2022-01 1980-01 1980-01 1980-02", "2022-01 2022-01 2022-01 2022-01"),
        ("2022-01 1980-01", "2022-01 2022-01"),
        ("2022-01 2024-04 1980-01 2022-05", "2022-01 2022-01 2022-01 2022-05"),
        ("2022-01 1980-01/2022-03 2022-05", "2022-01 2022-03 2022-05"),
        ("2022-01 2024-04/2022-03", "2022-01 2022-03"),
        ("2022-01 2022-02/2024-04 2022-05", "2022-01 2022-02 2022-05"),
    ],
)
def test_a_wrong_clock_is_given_away_by_its_neighbours(history, months):
    assert corrected(history) == months


@pytest.mark.parametrize(
    "history",
    [
        "2022-01",
        "2022-01 2022-06 2019-02/2022-07 2022-08",  # An old patch, rebased.
        "2022-05/2023-01 2022-01/2023-01 2022-03/2023-01",  # A series, reordered.
        "2022-01 2022-02 2022-01/2022-06 2022-02 2022-07",  # And given its own date as both.
        "2009-01 2022-01 2022-02",  # Taken up again.
        "1991-01 1998-01 2004-01 2009-01",  # Converted from an older system.
        "2022-01/2020-01 2022-02/2020-01 2022-03/2020-01",  # Rewritten with one commit date.
    ],
)
def test_odd_dates_that_can_be_true_stay(history):
    assert corrected(history) == " ".join(commit[:7] for commit in history.split())


def test_a_branch_is_judged_by_its_own_ends():
    history = "2022-01 2022-06 2022-02 2025-03 2022-07"
    assert corrected(history, {2: [0], 4: [1, 3]}) == "2022-01 2022-06 2022-02 2022-02 2022-07"
