"""`remove`: a repository goes whole, stays away, and comes back only when it is named."""

import shutil
from types import SimpleNamespace

import pytest
from git_server import git_server
from pages import page
from profile_files import turn_into_profile_files
from repositories import ANA, BO, Repo
from running import invoke, query, save, value

import profilehouse

pytestmark = pytest.mark.slow

PEOPLE = "select contributor_id, name, commits, organization from contributors order by 1"


@pytest.fixture(scope="module")
def world(tmp_path_factory):
    """acme/blunder was read by address, and then taken out. Ana also works on acme/lantern."""
    folder = tmp_path_factory.mktemp("remove")
    warehouse = folder / "warehouse/w.duckdb"
    blunder = Repo.create(folder / "forge/acme/blunder")
    blunder.commit("Hide the treasure", {"treasure.py": "1\n"}, author=ANA)
    blunder.commit(author="Xanthe Quorrel <xq@quorrel.example>")
    lantern = Repo.create(folder / "lantern", remote="https://forge.example/acme/lantern")
    lantern.commit(author=BO)
    lantern.commit(author=ANA)
    with pytest.MonkeyPatch.context() as patch, git_server(folder / "forge") as server:
        patch.setenv("no_proxy", "127.0.0.1")
        address = f"http://{server.place}/acme/blunder"
        blunder.git("remote", "add", "origin", address)
        profilehouse.write_readings(blunder.path, out := folder / "out")
        profilehouse.run(warehouse=warehouse, repos=address)
    profilehouse.run(save(folder / "pages", odile=page()), warehouse, repos=lantern.path)
    assert invoke("organization", 1, "ember.example", "--warehouse", warehouse).exit_code == 0
    before, refused = stored(warehouse), invoke("remove", "blunder", "--warehouse", warehouse)
    assert stored(warehouse) == before
    done = invoke("remove", address, "--yes", "--warehouse", warehouse)
    return SimpleNamespace(**locals())


@pytest.fixture
def copy(world, warehouse):
    shutil.copytree(world.warehouse.parent, warehouse.parent)
    return warehouse.with_name(world.warehouse.name)


def stored(warehouse):
    """Every row, and the path and bytes of every file beside the warehouse."""
    with profilehouse.connect(warehouse) as db:
        tables = db.execute("select schema_name, table_name from duckdb_tables()").fetchall()
        rows = [db.execute(f'from "{schema}"."{table}"').fetchall() for schema, table in tables]
    beside = sorted(warehouse.parent.rglob("*"))
    files = [(path.name, path.is_file() and path.read_bytes()) for path in beside]
    return repr([rows, files]).lower()


def test_it_says_what_would_go_and_needs_a_yes(world):
    assert world.refused.exit_code == 1
    assert "acme/blunder takes out 2 commits, and 1 person known from" in world.refused.stdout
    assert "Add --yes" in world.refused.stderr


def test_nothing_of_it_is_left_in_the_warehouse_or_beside_it(world):
    assert world.done.exit_code == 0
    after = stored(world.warehouse)
    for word in ("blunder", "treasure", "quorrel"):
        assert (word in world.before, word in after) == (True, False)
    assert world.blunder.git("rev-list", "--count", "HEAD") == "2"
    assert len([*world.warehouse.parent.glob("*.git/acme-lantern-*/reading")]) == 1


def test_somebody_who_is_also_elsewhere_keeps_their_id_and_what_was_decided(world):
    ana, *others = query(world.warehouse, PEOPLE)
    assert ana == (1, "Ana Quill", 1, "ember.example")
    assert sorted(row[1] for row in others) == ["Bo Marsh", "Odile Varnhagen"]
    assert query(world.warehouse, "from former_contributors") == []


def test_a_rebuild_or_an_earlier_reading_does_not_bring_it_back_but_naming_it_does(world, copy):
    assert invoke("rebuild", "--warehouse", copy).exit_code == 0
    passed_over = invoke("run", world.out, "--warehouse", copy)
    assert "acme/blunder was removed" in passed_over.stderr
    turn_into_profile_files(old := shutil.copytree(world.out, copy.with_name("old")))
    assert profilehouse.run(old, copy).forgotten == 2
    assert query(copy, PEOPLE) == query(world.warehouse, PEOPLE)

    assert profilehouse.run(warehouse=copy, repos=world.blunder.path).new_commits == 2
    assert value(copy, "select commits from contributors where contributor_id = 1") == 2


@pytest.mark.parametrize(
    ("typed", "cause"), [("lanturn", "Nearest: lantern"), ("quillworks/inkpot", "never read")]
)
def test_what_was_not_read_cannot_be_removed(world, typed, cause):
    refused = invoke("remove", typed, "--yes", "--warehouse", world.warehouse)
    assert (refused.exit_code, cause in refused.stderr) == (1, True)
