import pytest
from repositories import BO

from profilehouse.sources.git.stamps import stamp_of

CHANGES = {
    "a commit": lambda repo: repo.commit(author=BO),
    "a rewind": lambda repo: repo.git("reset", "--hard", "HEAD~"),
    "a tag": lambda repo: repo.git("tag", "v2.0"),
    "a moved tag": lambda repo: repo.git("tag", "--force", "v1.0", "HEAD~"),
    "a deleted tag": lambda repo: repo.git("tag", "--delete", "v1.0"),
    "a fetched branch": lambda repo: repo.git("update-ref", "refs/remotes/origin/main", "HEAD~"),
    "another branch": lambda repo: repo.git("symbolic-ref", "HEAD", "refs/heads/other"),
    "another remote": lambda repo: repo.git("remote", "set-url", "origin", "https://b.example/a/b"),
    "an edit of .mailmap": lambda repo: repo.write({".mailmap": "Ana <ana@acme.example>\n"}),
    "a cut": lambda repo: repo.write({".git/shallow": repo.git("rev-parse", "HEAD")}),
    "a fetch of files": lambda repo: repo.write({".git/objects/pack/a.promisor": ""}),
}


@pytest.mark.parametrize("is_packed", [False, True])
@pytest.mark.parametrize("change", CHANGES)
def test_whatever_could_change_a_reading_changes_the_stamp(repo, change, is_packed):
    repo.commit()
    repo.commit()
    repo.git("tag", "v1.0")
    if is_packed:
        repo.git("pack-refs", "--all")
    before = stamp_of(str(repo))
    repo.write({"unsaved.py": "1\n"})
    assert stamp_of(str(repo)) == before is not None
    CHANGES[change](repo)
    assert stamp_of(str(repo)) not in (before, None)


def test_a_clone_whose_state_lies_elsewhere_has_no_stamp(repo, tmp_path):
    repo.commit()
    repo.git("worktree", "add", str(tmp_path / "linked"))
    repo.git("config", "include.path", "more")
    assert [stamp_of(str(path)) for path in (tmp_path / "linked", repo, tmp_path)] == [None] * 3
