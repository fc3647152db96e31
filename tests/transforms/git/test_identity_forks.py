import polars as pl

from profilehouse.transforms.git.identities import identity_forks


def forks(*merges):
    """Each merge is the fork's owner and the author of the commit that it brings in."""
    rows = pl.DataFrame(merges, schema=["owner", "identity_key"], orient="row").with_row_index()
    merge, head = pl.format("m{}", "index"), pl.format("c{}", "index")
    message = pl.format("Merge pull request #1 from {}/topic", "owner")
    found = identity_forks(
        pl.DataFrame({"repo": ["Acme/lantern"]}),
        rows.select(sha=merge, is_merge=True, message=message),
        rows.select(sha=merge, parent_number=1, parent_sha=head),
        rows.select("identity_key", sha=head, credit=pl.lit("author")),
    )
    return dict(found.select("identity_key", "fork_owner").rows())


def test_an_authors_fork_is_the_one_that_most_of_their_pull_requests_came_from():
    merges = ("Wick", "ana"), ("wick", "ana"), ("tarn", "ana"), ("tarn", "bo"), ("wick", "bo")
    assert forks(*merges) == {"ana": "wick"}


def test_the_projects_own_branches_and_a_teams_are_no_fork():
    assert forks(("acme", "ana"), *(("team", f"member{n}") for n in range(6))) == {}
