import pytest
from repositories import BO, Repo, lines

from profilehouse import write_readings


@pytest.fixture
def three_commits(repo):
    for size in (100, 101, 103):
        repo.commit(f"To {size}", {"lamp.py": lines(size)})
    return repo


def added(profile):
    return {commit["subject"]: commit["lines_added"] for commit in profile["commits"]}


def test_a_shallow_clone_is_marked_and_claims_no_whole_tree(
    three_commits, read, profiles, tmp_path
):
    shallow = three_commits.clone(tmp_path / "shallow", "--depth=2")
    assert "shallow" in read(shallow).warnings[0]
    (ana,) = profiles(shallow)
    assert (ana["is_shallow"], added(ana)) == (True, {"To 101": None, "To 103": 2})
    shallow.git("fetch", "--unshallow")
    (ana,) = profiles(shallow)
    assert (ana["is_shallow"], added(ana)) == (False, {"To 100": 100, "To 101": 1, "To 103": 2})


def test_a_depth_that_reaches_the_root_is_complete(three_commits, profiles, tmp_path):
    (ana,) = profiles(three_commits.clone(tmp_path / "shallow", "--depth=3"))
    assert (ana["is_shallow"], added(ana)["To 100"]) == (False, 100)


@pytest.mark.parametrize("spec", ["blob:none", "tree:0"])
def test_a_partial_clone_has_unknown_lines_and_fetches_nothing(three_commits, profiles, spec):
    three_commits.git("config", "uploadpack.allowFilter", "true")
    partial = three_commits.clone(three_commits.path.with_name("p"), "--bare", f"--filter={spec}")
    before = set(partial.path.rglob("*"))
    (ana,) = profiles(partial)
    assert added(ana) == {"To 100": None, "To 101": None, "To 103": None}
    assert [note["code"] for note in ana["notes"]] == ["unknown_lines"]
    assert set(partial.path.rglob("*")) == before


def test_a_missing_file_costs_only_the_lines_of_its_commit(three_commits, profiles):
    blob = three_commits.git("rev-parse", "HEAD:lamp.py")
    (three_commits.path / ".git/objects" / blob[:2] / blob[2:]).unlink()
    assert added(profiles(three_commits)[0]) == {"To 100": 100, "To 101": 1, "To 103": None}


def test_the_default_branch_is_read_whatever_is_checked_out(tmp_path, read):
    upstream = Repo.create(tmp_path / "upstream", branch="stable")
    upstream.commit()
    clone = upstream.clone(tmp_path / "clone")
    clone.git("switch", "-c", "main")
    clone.commit()
    assert read(clone).commits == 1


def test_without_a_remote_head_the_usual_name_is_the_default(repo, read):
    repo.commit()
    repo.git("switch", "-c", "side")
    repo.commit()
    assert read(repo).commits == 1
    repo.git("branch", "-m", "main", "stable")
    assert "checked out was read" in read(repo).warnings[0]


def test_fetched_and_unpushed_commits_both_count(repo, read, tmp_path):
    repo.commit()
    clone = repo.clone(tmp_path / "clone")
    repo.commit()
    clone.git("fetch")
    assert read(clone).commits == 2
    clone.git("merge", "origin/main")
    clone.commit()
    assert read(clone).commits == 3
    repo.commit(author=BO)
    repo.commit(author=BO)
    clone.git("fetch")
    reading = read(clone)
    assert (reading.commits, reading.people, "diverged" in reading.warnings[0]) == (4, 2, True)


@pytest.mark.parametrize("options", [(), ("--mirror",)])
def test_a_force_push_leaves_no_old_commits_behind(repo, profiles, tmp_path, options):
    repo.commit()
    repo.commit(author=BO)
    clone = repo.clone(tmp_path / "clone", *options)
    assert len(profiles(clone)) == 2
    repo.git("reset", "--hard", "HEAD~")
    clone.git("fetch")
    assert [profile["name"] for profile in profiles(clone)] == ["Ana Quill"]


def test_worktrees_borrowed_objects_and_sha256_are_read(tmp_path, read):
    repo = Repo.create(tmp_path / "long hashes", "--object-format=sha256")
    repo.commit()
    repo.git("worktree", "add", str(tmp_path / "tree"))
    repo.git("clone", "--shared", ".", str(tmp_path / "borrower"))
    reading = read(tmp_path / "tree")
    assert (reading.repo, reading.commits, reading.warnings) == ("local/long hashes", 1, [])
    assert read(tmp_path / "borrower").commits == 1


def test_a_repository_with_no_commits_is_a_warning(repo, read):
    reading = read(repo)
    assert (reading.commits, reading.warnings) == (0, ["there are no commits yet."])


def test_a_bad_path_costs_only_itself(three_commits, out, tmp_path):
    inside = three_commits.path / "folder"
    inside.mkdir()
    broken = Repo.create(tmp_path / "broken")
    lost = broken.commit()
    broken.commit()
    (broken.path / ".git/objects" / lost[:2] / lost[2:]).unlink()
    paths = [str(path) for path in (inside, tmp_path / "absent", broken, three_commits)]
    plain, absent, damaged, good = write_readings(paths, out)
    assert plain.error.startswith(f"{inside}: this is not a git repository")
    assert "no such folder" in absent.error
    assert "git fsck" in damaged.error
    assert (good.error, good.commits) == (None, 3)


@pytest.mark.parametrize(
    ("new_name", "options"),
    [("main", ["--prune"]), ("main", []), ("stable", ["--prune"])],
)
def test_a_renamed_default_branch_is_followed(tmp_path, read, new_name, options):
    upstream = Repo.create(tmp_path / "upstream", branch="master")
    upstream.commit()
    clone = upstream.clone(tmp_path / "clone")
    upstream.git("branch", "--move", new_name)
    upstream.commit()
    clone.git("fetch", *options)
    reading = read(clone)
    assert (reading.commits, "replaced master" in reading.warnings[0]) == (2, True)


def test_a_reftable_clone_drops_what_a_force_push_removed(repo, read, tmp_path):
    version = tuple(map(int, repo.git("version").split()[2].split(".")[:2]))
    if version < (2, 45):
        pytest.skip("this git has no reftable")
    repo.commit()
    repo.commit()
    clone = repo.clone(tmp_path / "clone", "--ref-format=reftable")
    repo.git("reset", "--hard", "HEAD~")
    clone.git("fetch")
    assert read(clone).commits == 1
