from datetime import date, datetime

import polars as pl

from profilehouse.schemas.git.clocks import CLOCK_CORRECTIONS
from profilehouse.transforms.git.derivation import Derivation, empty


def mergers(*commits):
    """Each commit is (sha, parents, author, committer, message), on day N of a month, from 1."""
    rows = [
        {
            "sha": sha,
            "position": position,
            "is_merge": len(parents) > 1,
            "day": date(2025, 3, position + 1),
            "committed_at": datetime(2025, 4, position + 1),
            "message": message,
        }
        for position, (sha, parents, _, _, message) in enumerate(commits)
    ]
    parents = [(each[0], *parent) for each in commits for parent in enumerate(each[1])]
    people = [
        (each[0], who, credit)
        for each in commits
        for who, credit in zip(each[2:4], ("author", "committer"), strict=True)
    ]
    names = sorted({who for _, who, _ in people})
    reading = {
        "commits": pl.DataFrame(rows),
        "clock_corrections": empty(CLOCK_CORRECTIONS),
        "parents": pl.DataFrame(parents, ["sha", "parent_number", "parent_sha"], orient="row"),
        "commit_people": pl.DataFrame(people, ["sha", "identity_key", "credit"], orient="row"),
        "identities": pl.DataFrame({"identity_key": names, "name": names, "mailbox_key": names}),
    }
    found = Derivation(reading)["commit_merges"]
    return {sha: (who, merge, f"{day:%m-%d}") for sha, who, merge, day in found.rows()}


def test_without_a_merge_the_committer_merged_it_unless_that_is_the_forge():
    assert mergers(
        ("a", "", "Ana", "Ana", "Start"),
        ("b", "a", "Bo", "Ana", "Mend"),
        ("c", "b", "Bo", "GitHub", "Mend (#2)"),
    ) == {"a": ("Ana", "a", "03-01"), "b": ("Ana", "b", "04-02"), "c": (None, "c", "04-03")}


def test_a_merge_brings_the_whole_branch_but_not_what_the_branch_caught_up_with():
    found = mergers(
        ("a", "", "Ana", "Ana", "Start"),
        ("b", "a", "Bo", "Bo", "Begin a branch"),
        ("c", "a", "Ana", "Ana", "Go on"),
        ("d", "bc", "Bo", "Bo", "Merge branch 'main' into lamp"),
        ("e", "d", "Bo", "Bo", "End the branch"),
        ("f", "ce", "Cy", "GitHub", "Merge pull request #1 from bo/lamp"),
    )
    assert found["b"] == found["e"] == ("Cy", "f", "03-06")
    assert found["c"] == ("Ana", "c", "03-03")


def test_pulling_the_default_branch_merges_nobodys_work():
    found = mergers(
        ("a", "", "Ana", "Ana", "Start"),
        ("b", "a", "Bo", "Bo", "A branch"),
        ("c", "ab", "Ana", "Ana", "Merge pull request #1 from bo/lamp"),
        ("d", "a", "Cy", "Cy", "Work on an old clone"),
        ("e", "dc", "Cy", "Cy", "Merge branch 'master' of forge.example:acme/lantern"),
    )
    assert (found["b"][0], found["d"][0]) == ("Ana", "Cy")
