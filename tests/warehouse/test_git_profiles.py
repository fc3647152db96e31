"""Version 1 profile files, from the files to the views."""

import json
from datetime import date

import pytest
from pages import page
from running import invoke, query, save, value

import profilehouse

pytestmark = pytest.mark.slow


def commit(key, month="2025-03", kind="other", **changes):
    lines = {"lines_added": 10, "lines_deleted": 4, "is_ai_assisted": False, "subject": None}
    evidence = {"languages": ["Rust"], "skills": ["Docker"]}
    return {"key": key, "role": "author", "month": month, "kind": kind} | lines | evidence | changes


def writer(inbox):
    def write(repo, name, commits, day=1, **changes):
        profile = {
            "format": "profilehouse-git-profile",
            "version": 1,
            "notes": [],
            "read_at": f"2025-06-{day:02}T10:00:00+00:00",
            "repo": repo,
            "repo_key": repo,
            "is_shallow": False,
            "since": None,
            "until": None,
            "is_bot": False,
            "name": name,
            "address_keys": [name],
            "organization": "quill.example",
            "commits": commits,
        } | changes
        file = inbox / f"{len(list(inbox.iterdir()))}.json"
        file.write_text(json.dumps(profile, indent=1))
        return file

    return write


@pytest.fixture
def read(inbox):
    return writer(inbox)


def test_a_profile_is_made_from_the_commits(read, inbox, warehouse):
    feature = commit("a", kind="feature", subject="Add a queue", is_ai_assisted=True)
    commits = [feature, commit("b", "2025-01", "fix"), commit("c", role="coauthor")]
    read("quillworks/inkpot", "Ana Quill", commits)
    read("quillworks/inkpot", "Bo Linden", [commit("c")], organization=None)
    profilehouse.run(inbox, warehouse)
    totals = """
        select
            source, commits, features, bugs, lines_of_code, active_months, first_month,
            ai_assisted_commits, coauthored_commits, network_size, organization, has_scores
        from contributors where name = 'Ana Quill'
    """
    assert query(warehouse, totals) == [
        ("git", 2, 1, 1, 28, 2, date(2025, 1, 1), 1, 1, None, "quill.example", False)
    ]
    assert value(warehouse, "select narrative from commits_per_month where features = 1") == (
        "In quillworks/inkpot they added a queue."
    )
    assert value(warehouse, "select summary from contributors where name = 'Ana Quill'") == (
        "Contributed to quillworks/inkpot from January 2025 to March 2025. They added a queue."
    )
    assert value(warehouse, "select count(*) from quality_metrics") == 0
    assert value(warehouse, "select count(*) from contributor_skills") == 4


def test_a_commit_in_a_fork_read_on_another_day_counts_once(read, inbox, warehouse):
    read("quillworks/inkpot", "Ana Quill", [commit("a"), commit("b")])
    profilehouse.run(inbox, warehouse)
    read(
        "fork/inkpot",
        "A. Quill",
        [commit("a"), commit("z")],
        day=9,
        address_keys=["x", "Ana Quill"],
    )
    profilehouse.run(inbox, warehouse)
    assert query(warehouse, "select contributor_id, commits from contributors") == [(1, 3)]
    assert value(warehouse, "select sum(commits) from repo_commits_per_month") == 3
    assert query(warehouse, "select commits from git_commits_per_month") == [(2,), (2,)]


def test_the_latest_reading_replaces_earlier_ones_in_any_order(read, warehouse):
    earlier = [
        read("old/name", "Ana Quill", [commit("a"), commit("b")], repo_key="k"),
        read("old/name", "Bo Linden", [commit("c")], repo_key="k"),
    ]
    forced = [read("new/name", "Ana Quill", [commit("a")], day=2, repo_key="k")]
    for file, order in ((warehouse, (earlier, forced)), (f"{warehouse}2", (forced, earlier))):
        for files in order:
            profilehouse.run(files, file)
        assert query(file, "select name, commits from contributors") == [("Ana Quill", 1)]
        assert query(file, "select repo from repos") == [("new/name",)]


def test_pages_and_git_are_one_person_and_are_never_added(read, inbox, warehouse):
    read("QuillWorks/inkpot", "Odile Varnhagen", [commit("a"), commit("b", "2024-11")])
    read("quillworks/nib", "Odile Varnhagen", [commit("z")], address_keys=["a namesake"])
    profilehouse.run(save(inbox, odile=page()), warehouse)
    assert query(warehouse, "select source, commits from contributors order by 1") == [
        ("git", 1),
        ("page", 6),
    ]
    side_by_side = "select month(month), page_commits, git_commits from source_comparison"
    assert query(warehouse, f"{side_by_side} order by month") == [
        (11, None, 1),
        (1, 2, None),
        (3, 4, 1),
    ]
    assert value(warehouse, "select sum(commits) from commits_per_month") == 7


def test_forgetting_holds_for_later_readings_and_for_the_persons_page(read, inbox, warehouse):
    read("quillworks/inkpot", "Odile Varnhagen", [commit("a")])
    read("quillworks/wick", "Bo Linden", [commit("w", subject="Thank Varnhagen, Odile")])
    profilehouse.run(inbox, warehouse)
    assert invoke("forget", 1, "--yes", "--warehouse", warehouse).exit_code == 0
    assert query(warehouse, "select subject from commits") == [("Thank [forgotten]",)]
    assert "Odile" not in value(warehouse, "select skeleton from _kept.captures")
    read("quillworks/nib", "O. V.", [commit("b")], day=2, address_keys=["Odile Varnhagen"])
    read("ember/forge", "Odile Varnhagen", [commit("c")], address_keys=["a namesake"])
    summary = profilehouse.run(save(inbox, odile=page()), warehouse)
    assert (summary.forgotten, summary.loaded) == (2, 1)


def test_a_force_push_is_no_growth_and_whom_it_removed_stays_away(read, inbox, warehouse):
    read("quillworks/inkpot", "Ana Quill", [commit("a"), commit("b")])
    read("quillworks/inkpot", "Bo Linden", [commit("c")])
    profilehouse.run(inbox, warehouse)
    read("quillworks/inkpot", "Ana Quill", [commit("a"), commit("y", "2025-04")], day=2)
    profilehouse.run(inbox, warehouse)
    changes = "select change, commits from contributor_changes where run_id = 2"
    assert query(warehouse, changes) == [("new_month", 1)]

    invoke("forget", 1, "--yes", "--warehouse", warehouse)
    assert query(warehouse, "from contributors") == []
    assert query(warehouse, "from former_contributors") == [(2, "Bo Linden")]
    invoke("forget", 2, "--yes", "--warehouse", warehouse)
    assert value(warehouse, "select count(*) from _kept.captures") == 0


def test_a_profile_that_proves_to_be_a_forgotten_persons_takes_their_others_along(
    read, inbox, warehouse
):
    profilehouse.run(save(inbox, odile=page()), warehouse)
    invoke("forget", 1, "--yes", "--warehouse", warehouse)
    read("ember/forge", "Odile Varnhagen", [commit("a")])
    assert profilehouse.run(inbox, warehouse).contributors == 1
    read("quillworks/inkpot", "Odile Varnhagen", [commit("b")])
    assert profilehouse.run(inbox, warehouse).contributors == 0


def test_a_narrower_reading_does_not_part_a_person_from_their_page(read, inbox, warehouse):
    both = [commit("a"), commit("b", "2025-05")]
    read("quillworks/inkpot", "Odile Varnhagen", both)
    read("quillworks/inkpot", "Odile Varnhagen", both[1:], day=2, since="2025-05-01")
    assert profilehouse.run(save(inbox, odile=page()), warehouse).contributors == 1
    invoke("forget", 1, "--yes", "--warehouse", warehouse)
    read("quillworks/inkpot", "Odile Varnhagen", both, day=3)
    summary = profilehouse.run(inbox, warehouse)
    assert (summary.forgotten, summary.contributors) == (1, 0)


HEALTH = "select commits, unplaced_commits, absence_factor, is_partly_read from repo_health"


@pytest.mark.parametrize(("anas", "factor"), [(5, None), (9, 1)])
def test_missing_commits_leave_a_factor_only_if_they_cannot_change_it(
    read, inbox, warehouse, anas, factor
):
    for name, count in (("Ana", anas), ("Bo", 3), ("Cy", 3)):
        commits = [commit(f"{name}{n}") for n in range(count)]
        file = read("acme/lamp", name, commits, repo_commits=anas + 6)
    whole = file.read_text()
    file.write_text(whole[:200])
    profilehouse.run(inbox, warehouse)
    assert query(warehouse, HEALTH) == [(anas + 3, 3, factor, True)]
    file.write_text(whole)
    profilehouse.run(inbox, warehouse)
    assert query(warehouse, HEALTH) == [(anas + 6, 0, factor or 2, False)]
    invoke("forget", 3, "--yes", "--warehouse", warehouse)
    assert query(warehouse, HEALTH) == [(anas + 3, 3, factor, True)]


@pytest.fixture(scope="module")
def odd(tmp_path_factory):
    """One run on the files of several unrelated cases. Gives its summary, and the damaged files."""
    read = writer(inbox := tmp_path_factory.mktemp("odd"))
    read("local/api", "Ana Quill", [commit("a"), commit("b")], repo_key="111111aa")
    read("local/api", "Ana Quill", [commit("a")], day=2, repo_key="222222aa")
    read("local/api", "Bo Linden", [commit("x")], day=3, repo_key="333333aa")

    read("short/inkpot", "Cy Short", [commit("s1")], is_shallow=True)
    notes = [{"code": "bad_date", "message": "One commit is dated 1970."}]
    read("short/nib", "Di Short", [commit("s2", None), commit("s3")], notes=notes)

    notes = [{"code": "placeholder_address", "message": "Shared."}]
    for repo, keys in (("acme/wick", "pq"), ("fork/wick", "pr"), ("other/wick", "z")):
        read(repo, "root", [*map(commit, keys)], address_keys=[repo], notes=notes)

    read("acme/lamp", "Eve", [commit("e"), commit("f")], repo_commits=5)
    read("acme/lamp", "Eve", [commit("e"), commit("f")], day=2, repo_commits=3)
    read("acme/lamp", "Flo", [commit("g")], day=2, repo_commits=3)

    causes = {
        read("a/b", "A", [commit("a", kind="chore")]): "`kind` is none of",
        read("a/b", "B", [commit("a"), commit("a")]): "stands twice",
        read("a/b", "C", [commit("a", lines_added="7")]): "lines_added",
        read("a/b", "D", [], version=2): "Upgrade",
        read("a/b", "E", [], read_at="soon"): "read_at",
        read("a/b", "G", [], repo_commits="9"): "repo_commits",
        read("a/b", "F", [], format="other"): "no git profile",
        read("a/b", "H", [commit("a", skills=[7])]): "skills",
    }
    read("a/b", "Sound", [commit("sound")])
    return profilehouse.run(inbox, tmp_path_factory.mktemp("w") / "w.duckdb"), causes


def test_repositories_of_one_name_are_one_only_if_they_share_a_commit(odd):
    sql = "select name, repo, commits from repo_commits_per_month where repo like 'local/%'"
    assert query(odd[0].warehouse, f"{sql} order by 1") == [
        ("Ana Quill", "local/api", 1),
        ("Bo Linden", "local/api-333333", 1),
    ]


def test_a_shallow_reading_is_partial_and_an_undated_commit_still_counts(odd):
    summary, _ = odd
    assert summary.partial == 1
    sql = "select commits, has_all_months, first_month from contributors where name like '% Short'"
    assert query(summary.warehouse, f"{sql} order by name") == [(1, False, None), (2, False, None)]
    sql = "select code from data_issues where code != 'placeholder_address'"
    assert value(summary.warehouse, sql) == "bad_date"


def test_a_placeholders_commit_counts_once_across_forks_and_joins_no_stranger(odd):
    sql = "select commits from contributors where name = 'root' order by 1"
    assert query(odd[0].warehouse, sql) == [(1,), (3,)]


def test_a_profile_is_kept_once_while_others_commit(odd):
    sql = "select count(*) from captures where name in ('Eve', 'Flo')"
    assert value(odd[0].warehouse, sql) == 2
    assert query(odd[0].warehouse, f"{HEALTH} where repo = 'acme/lamp'") == [(3, 0, 1, False)]


def test_a_damaged_profile_is_rejected_with_its_cause_and_costs_no_other(odd):
    summary, causes = odd
    sql = "select path, reason from source_files where status = 'rejected'"
    reasons = dict(query(summary.warehouse, sql))
    assert reasons.keys() == set(map(str, causes))
    for file, cause in causes.items():
        assert cause in reasons[str(file)]
    assert value(summary.warehouse, "select name from commits where repo = 'a/b'") == "Sound"
