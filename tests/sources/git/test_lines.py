import pytest
from repositories import lines, reading_of


def counts(commit):
    return commit["lines_added"], commit["lines_deleted"]


def test_committed_linguist_marks_apply_to_commits_that_were_read_before(repo, commits):
    repo.commit("Start", {"api/out.ts": lines(50), "vendor/ours.py": lines(5, "x")})
    assert counts(commits(repo)["Start"]) == (50, 0)
    marks = {
        "api/.gitattributes": "*.ts linguist-generated=true\n",
        ".gitattributes": "vendor/** -linguist-vendored\n*.py -diff\n",
    }
    repo.commit("Mark", marks)
    assert counts(commits(repo)["Start"]) == (5, 0)


def test_changed_files_give_evidence_of_skills_but_deleted_ones_do_not(repo, commits):
    names = ["Dockerfile", ".github/workflows/ci.yml", "tests/test_lamp.py"]
    repo.commit("Start", {name: lines(2, name) for name in names})
    repo.commit("Drop", dict.fromkeys(names))
    found = commits(repo)
    assert {"CI/CD", "Docker", "GitHub Actions", "Testing"} <= set(found["Start"]["skills"])
    assert (counts(found["Drop"]), found["Drop"]["skills"]) == ((0, 6), [])


def test_a_long_subject_is_cut(repo, commits):
    repo.commit("x" * 500)
    assert set(commits(repo)) == {"x" * 199 + "…"}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_settings_saved_on_windows_are_obeyed(repo, encoding):
    settings = {
        ".git-blame-ignore-revs": repo.commit("Start", {"a.py": "1\n"}),
        ".gitattributes": "a.py linguist-generated",
        ".mailmap": "Ana Q <ana@acme.example>",
    }
    repo.commit("Set", {name: f"{text}\r\n".encode(encoding) for name, text in settings.items()})
    reading = reading_of(repo)
    assert reading["commits"]["is_ignored_revision"].to_list() == [True, False]
    assert reading["attributes"].rows() == [("a.py", "linguist-generated", "true")]
    assert "Ana Q" in reading["identities"]["proper_name"]
