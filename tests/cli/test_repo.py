import pytest
from pages import page
from repositories import BO, Repo, lines
from running import invoke, save

import profilehouse


@pytest.fixture(scope="module")
def answer(tmp_path_factory):
    folder = tmp_path_factory.mktemp("repo")
    lamp = Repo.create(folder / "lamp", remote="git@forge.example:acme/lamp")
    lamp.commit(
        "Add a base", {"base/foot.py": lines(25, "foot")}, author=BO, date="2022-01-05T12:00Z"
    )
    for size in (25, 50, 75):
        lamp.commit("Add a flame\n\nAssisted-by: Cursor", {"flame/wick.py": lines(size)})
    pages = save(folder / "in", a=page(repos=["ember/wick", "birch/wick"]))
    profilehouse.run(pages, folder / "w.duckdb", repos=[lamp.path])

    def answer(name):
        done = invoke("repo", name, "--warehouse", folder / "w.duckdb")
        return done.exit_code, [" ".join(line.split()) for line in done.output.splitlines()]

    return answer


def test_a_repository_is_answered_on_one_screen(answer):
    _, shown = answer("lamp")
    assert {
        "4 commits by 2 people, Jan 2022 to Jan 2025, without bots",
        "Ana Quill 100% of the last year's commits 75% of the lines",
        "25% of the lines have no active author.",
        "flame/ Ana Quill",
        "base/ Bo Marsh (inactive)",
        "Organizations: acme.example 100%",
        "AI: 100% of commits declare a tool, most often Cursor",
    } <= set(shown)
    assert answer("ACME/lamp") == answer("https://forge.example/acme/lamp.git") == (0, shown)


def test_pages_alone_give_no_verdict(answer):
    _, shown = answer("ember/wick")
    assert "Unknown, because too few of its commits are known. The busiest people known:" in shown


def test_an_unclear_name_lists_what_it_could_mean(answer):
    assert answer("wick") == (
        1,
        ['Error: "wick" could be birch/wick, ember/wick. Give its owner too.'],
    )
    assert answer("lampp") == (1, ['Error: No repository is called "lampp". Nearest: lamp.'])
