import polars as pl
import pytest
from repositories import Repo, facts_of, reading_of

from profilehouse.errors import ProfilehouseError
from profilehouse.sources.git.reading_files import read_reading, write_reading


@pytest.fixture(scope="module")
def reading(tmp_path_factory):
    repo = Repo.create(tmp_path_factory.mktemp("reading") / "lantern")
    repo.commit()
    return reading_of(repo)


@pytest.fixture
def folder(tmp_path, reading):
    write_reading(tmp_path / "odd [*] name/reading", reading)
    return tmp_path / "odd [*] name/reading"


def test_a_reading_is_replaced_whole_and_read_back_the_same(folder, reading):
    write_reading(folder, reading)
    assert facts_of(read_reading(folder)) == facts_of(reading)
    assert list(folder.parent.iterdir()) == [folder]


@pytest.mark.parametrize(
    ("table", "spoil", "error"),
    [
        ("repository", lambda t: t.select(version=3), "a newer Profilehouse"),
        ("repository", lambda t: t.clear(), "repository.parquet: it must have one row"),
        ("commits", lambda t: t.drop("day"), "commits.parquet: it is damaged"),
        ("commits", lambda t: pl.concat([t, t]), "commits.parquet: it is damaged"),
        ("commits", lambda t: t.with_columns(sha=pl.lit("f")), "not of one reading"),
    ],
)
def test_a_wrong_table_is_a_clear_error(folder, reading, table, spoil, error):
    spoil(reading[table]).write_parquet(folder / f"{table}.parquet")
    with pytest.raises(ProfilehouseError, match=error):
        read_reading(folder)


def test_a_cut_or_missing_file_is_a_clear_error(folder):
    path = folder / "parents.parquet"
    path.write_bytes(path.read_bytes()[:-9])
    with pytest.raises(ProfilehouseError, match=r"parents\.parquet: it is damaged.*again"):
        read_reading(folder)
    path.unlink()
    with pytest.raises(ProfilehouseError, match=r"parents\.parquet: it cannot be read"):
        read_reading(folder)
