from forge_facts import facts_of
from github_server import comment, commit, dismissal, issue, pull, review, user

from profilehouse.transforms.people.hashes import address_key

ANA, BEN = user(1, "Ana", "Ana Quill (ana@acme.example)"), user(2, "ben")


def test_no_address_body_or_control_sign_is_kept():
    request = pull(
        1,
        ANA,
        title="Mail\x1bben@birch.example",
        labels=["z", "for cy@birch.example"],
        comments=[comment(BEN, 1)],
        commits=[commit("c1", "Ana Quill <ana@acme.example>", ANA)],
    )
    facts = facts_of(request)
    text = str([frame.rows() for frame in facts.values()])
    assert [word for word in ("@", "remark", "x1b") if word in text] == []
    assert facts["forge_items"]["title", "labels"].row(0) == (
        "Mail [address]",
        ["for [address]", "z"],
    )
    (keys,) = facts["forge_accounts"].filter(name="Ana Quill")["address_keys"].to_list()
    assert keys == [address_key(f"{box}@users.noreply.github.com") for box in ("1+ana", "ana")]


def test_a_deleted_account_leaves_its_events_and_is_nobody():
    facts = facts_of(issue(1, None, comments=[comment(None, 1), comment(user(9, "ghost"), 2)]))
    assert facts["forge_events"]["account_key"].to_list() == [None, None]
    assert facts["forge_accounts"].is_empty()


def test_a_pending_review_is_none_and_a_dismissed_one_keeps_its_verdict():
    dismissed = review(BEN, 2, "DISMISSED")
    reviews = [review(BEN, None, "PENDING"), dismissed, review(BEN, 3, "CHANGES_REQUESTED")]
    facts = facts_of(
        pull(1, ANA, reviews=reviews, timelineItems=[dismissal(dismissed, "APPROVED")])
    )
    assert facts["forge_events"]["verdict", "is_dismissed"].rows() == [
        ("approved", True),
        ("changes_requested", False),
    ]


def test_a_commit_with_an_impossible_date_or_a_placeholder_address_is_kept_as_nobody_s():
    odd = commit("c1", "root <root@localhost>", ANA, date="+292278994-08-17T07:12:55Z")
    commits = facts_of(pull(1, ANA, commits=[odd]))["forge_commits"]
    assert commits["sha", "account_key", "authored_at"].rows() == [("c1", None, None)]
