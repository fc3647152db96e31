from collections import Counter
from datetime import date

from repositories import BO, Repo, lines

from profilehouse.sources.git.clones import open_clone
from profilehouse.sources.git.commits import root_of


def keys(profile):
    return {commit["key"] for commit in profile["commits"]}


def test_counts_agree_with_shortlog_even_for_commits_that_look_alike(repo, profiles):
    for _ in range(3):
        repo.commit("Same", {}, date="2025-01-01T12:00:00Z")
    repo.git("switch", "-c", "side")
    repo.commit(author=BO)
    repo.git("switch", "main")
    repo.git("merge", "--no-ff", "side")
    listing = repo.git("shortlog", "-sn", "--no-merges", "HEAD").splitlines()
    expected = {name: int(count) for count, name in (line.split("\t") for line in listing)}
    assert {profile["name"]: len(keys(profile)) for profile in profiles(repo)} == expected


def test_a_fork_and_a_cherry_pick_there_keep_the_commits_keys(repo, profiles, tmp_path):
    repo.commit("Start", {"lamp.py": lines(30)})
    fork = repo.clone(tmp_path / "fork", remote="https://forge.example/bo/lantern")
    original = repo.commit("Fix the wick", {"lamp.py": lines(31)})
    fork.commit("Only here", {"lamp.py": "first\n" + lines(30)})
    fork.git("fetch", str(repo), "main")
    fork.git("cherry-pick", "-x", original)
    upstream, forked = profiles(repo, fork)
    assert keys(upstream) < keys(forked)
    assert len(keys(forked)) == 3


def test_one_subject_at_one_moment_on_other_files_is_another_commit(repo, profiles, tmp_path):
    other = Repo.create(tmp_path / "other")
    repo.commit("Start", {"lamp.py": "1\n"})
    other.commit("Start", {"wick.py": "1\n"})
    first, second = profiles(repo, other)
    assert keys(first).isdisjoint(keys(second))


def test_months_and_ranges_go_by_the_authors_own_calendar(repo, profiles):
    for moment in ("01-31T23:30:00-08:00", "02-01T00:30:00+09:00", "02-28T23:59:59Z"):
        repo.commit(date=f"2025-{moment}")
    repo.commit(date="2025-03-01T00:00:00Z")

    def months(**options):
        return Counter(commit["month"] for commit in profiles(repo, **options)[0]["commits"])

    assert months(since=date(2025, 2, 1), until=date(2025, 2, 28)) == {"2025-02": 2}
    assert months() == {"2025-01": 1, "2025-02": 2, "2025-03": 1}


def test_a_broken_date_is_noted_and_the_commit_still_counts(repo, read, profiles):
    impossible = [b"0 +0000", b"4294967295 +0000", b"9" * 23 + b" +0000", b"-5 +0000", b""]
    for moment in [*impossible, b"1736510400 +051800", b"1736510400 --700", b"1736510400"]:
        repo.raw_commit(b"Ana Quill <ana@acme.example> " + moment)
    repo.commit(date="2025-06-01T12:00:00Z")
    (ana,) = profiles(repo)
    assert [each["month"] for each in ana["commits"]] == [None] * 5 + ["2025-01"] * 3 + ["2025-06"]
    assert [note["code"] for note in ana["notes"]] == ["bad_date", "bad_zone"]
    assert [warning[:14] for warning in read(repo).warnings] == ["5 commits have", "3 commits have"]


def test_a_range_leaves_out_undated_commits_and_says_so(repo, read):
    repo.raw_commit(b"Ana Quill <ana@acme.example> 0 +0000")
    repo.commit()
    reading = read(repo, until=date(2025, 12, 31))
    assert reading.commits == 1
    assert "1 commit has an impossible author date" in reading.warnings[0]


def test_a_commit_with_no_author_at_all_still_counts(repo, profiles):
    repo.write({".mailmap": f"{BO} <b@old.example>\n"})
    repo.raw_commit(b"<> 1736510400 +0000", b"")
    (nobody,) = profiles(repo)
    assert nobody["name"].startswith("Unnamed")
    assert [commit["subject"] for commit in nobody["commits"]] == [None]


def test_a_long_history_has_the_root_of_a_recent_commit_whose_root_is_known(repo, monkeypatch):
    monkeypatch.setattr("profilehouse.sources.git.commits._RECENT", 3)
    root, old, _, recent, head = (repo.commit() for _ in range(5))
    with open_clone(str(repo)) as clone:
        assert root_of(clone.store, head, {recent: "known"}) == "known"
        assert root_of(clone.store, head, {old: "too old"}) == root_of(clone.store, old, {}) == root
