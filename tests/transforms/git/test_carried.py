import pytest
from repositories import Repo, lines, reading_of

from profilehouse.transforms.git.derivation import Derivation

SMALL = {f"{number}.py": lines(5, f"small{number}") for number in range(10)}
COMMITS = {
    "Begin": ({"a.py": lines(600, "a"), "r.py": lines(50, "r"), **SMALL}, []),
    "Tidy": ({"r.py": None, "s.py": lines(51, "r")}, ["s.py"]),
    "Make it shorter": ({"a.py": lines(350, "a"), "b.py": lines(250, "b")}, ["b.py"]),
    "Migrate the billing service here": ({"c.py": lines(300, "c")}, ["c.py"]),
    "Add a cache": ({"d.py": lines(900, "d"), "a.py": lines(340, "a")}, []),
    "Add a schema": ({"e.py": lines(10_000, "e"), "f.py": lines(9, "f")}, []),
    "Keep version 1": ({f"v1/{name}": text for name, text in SMALL.items()}, None),
    "zip: update the bundled library": ({"d.py": lines(900, "new")}, ["d.py"]),
    "Move the button left": ({"g.py": lines(20, "g")}, []),
    "Let users script it": ({f"moon/{n}.c": lines(2500, f"m{n}") for n in range(4)}, None),
    "Solve sparse systems": ({"fit/BigLU/a.c": lines(1500, "a"), "fit/lu.c": lines(9, "u")}, []),
    "fit: upgrade BigLU to version 4.0": ({"fit/BigLU/b.c": lines(1200, "b")}, []),
    "Silence a warning": ({"fit/BigLU/a.c": lines(1501, "a")}, []),
    "Read zip files\n\nLargely taken from Lamp.": ({"zip/a.c": lines(300, "z")}, None),
    "Read tar files\n\nTheir size is taken from the header.": ({"tar.c": lines(300, "tar")}, []),
    "Add tls 1.3": ({"tls/a.c": lines(1100, "t")}, []),
    "Add wick 0.1.0": ({"wick/a.c": lines(1100, "w")}, []),
    "Begin a store": ({"store/a.c": lines(800, "s")}, []),
    "Upgrade store to 2.0": ({"store/b.c": lines(1100, "s2")}, []),
}


@pytest.fixture(scope="module")
def history(tmp_path_factory):
    repo = Repo.create(tmp_path_factory.mktemp("carried") / "lamp")
    shas = {subject: repo.commit(subject, files) for subject, (files, _) in COMMITS.items()}
    shas["Move"] = repo.commit("Move", {"e.py": None, "api/e.py": lines(10_000, "e")})
    return shas, Derivation(reading_of(repo))


@pytest.mark.parametrize("subject", COMMITS)
def test_moved_split_and_copied_files_are_carried(history, subject):
    (shas, tables), (files, expected) = history, COMMITS[subject]
    carried = tables["carried_changes"].filter(sha=shas[subject])["path"].to_list()
    assert carried == (sorted(files) if expected is None else expected)


def test_a_huge_file_that_came_whole_and_is_hardly_edited_is_generated_under_any_name(history):
    roles = dict(history[1]["file_roles"].select("path", "role").rows())
    assert (roles["api/e.py"], roles["d.py"]) == ("generated", "code")


def test_a_folder_that_follows_the_releases_of_its_namesake_is_vendored(history):
    vendored = history[1]["change_roles"].filter(role="vendored")
    assert vendored["path"].to_list() == ["fit/BigLU/a.c", "fit/BigLU/b.c", "fit/BigLU/a.c"]
