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
        "AI: 100% of commits declare a tool, most often Cursor",
    } <= set(shown)
    assert "flame/ Ana Quill: 3 commits, the last in Jan 2025; wrote 100% of its lines" in shown
    assert any(line.startswith("base/ Bo Marsh: ") and "no longer" in line for line in shown)
    assert "acme.example" not in str(shown)  # Nothing confirms one person's domain.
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


@pytest.mark.slow
def test_fixes_pile_up_in_code_and_each_place_is_named_once(tmp_path):
    kiln = Repo.create(tmp_path / "kiln")
    for n in range(10):
        kiln.commit(f"feat: shelf {n}", {f"shelf/{n}.py": lines(3, f"shelf{n}")})
        kiln.commit(f"feat: door {n}", {f"door/{n}.py": lines(3, f"door{n}")})
        files = {f"src/fire/{n}.py": lines(3, f"fire{n}"), f"tests/test_{n}.py": lines(3, f"t{n}")}
        kiln.commit(f"fix: fire {n}", files)
    profilehouse.run(warehouse=tmp_path / "w.duckdb", repos=[kiln.path])
    shown = invoke("repo", "kiln", "--warehouse", tmp_path / "w.duckdb").output.splitlines()
    assert shown[-1].endswith("fixes pile up in src/fire/ (100%, against 33%)")
