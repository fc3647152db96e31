import polars as pl
import pytest
from profile_files import profiles_in
from repositories import Repo

from profilehouse import write_readings


@pytest.fixture
def repo(tmp_path):
    return Repo.create(tmp_path / "lantern", remote="https://forge.example/acme/lantern.git")


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


@pytest.fixture
def read(out):
    """Read repositories that must be readable, and return what became of the last."""

    def read(*repos, **options):
        readings = write_readings([str(repo) for repo in repos], out, **options)
        assert [reading.error for reading in readings] == [None] * len(repos)
        return readings[-1]

    return read


@pytest.fixture
def profiles(read, out):
    """Read repositories, and return what their readings show of each person."""

    def profiles(*repos, **options):
        read(*repos, **options)
        return sorted(profiles_in(out), key=lambda profile: (profile["repo"], profile["name"]))

    return profiles


@pytest.fixture
def commits(profiles):
    """Read one person's repository, and return the commits by subject."""

    def commits(repo):
        (profile,) = profiles(repo)
        return {commit["subject"]: commit for commit in profile["commits"]}

    return commits


@pytest.fixture
def stored(out):
    """Every path and byte under the output folder, hidden ones included."""

    def text_of(path):
        is_table = path.suffix == ".parquet"
        return str(pl.read_parquet(path).rows()) if is_table else path.read_text("utf-8")

    def stored():
        files = [path for path in out.rglob("*") if path.is_file()]
        return "".join(f"{path.relative_to(out)}{text_of(path)}" for path in files)

    return stored
