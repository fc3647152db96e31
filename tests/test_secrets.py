import json

import duckdb
import pytest

from profilehouse.secrets import public_path, public_url, split_address, without_secrets
from profilehouse.warehouse.location import beside
from profilehouse.warehouse.runs import clear_secrets
from profilehouse.warehouse.scripts import script

SOURCES = {
    "ftp://ana:SECRET@host:21/a@b.txt": "ftp://host:21/a@b.txt",
    "ftp://ana@corp:SE@CRET@host/a.txt": "ftp://host/a.txt",
    "https://SECRET@host/a.zip": "https://host/a.zip",
    "HTTPS://host/a.zip?X-Amz-Date=1&X-Amz-Signature=SECRET": "HTTPS://host/a.zip",
    "https://host/a.zip?sv=1&se=2&sp=r&sig=SECRET%3D": "https://host/a.zip",
    "https://host:80/@ana": "https://host:80/@ana",
    "abfs://pages@account/what?.txt": "abfs://pages@account/what?.txt",
}
URLS = {
    "https://ana:SECRET@host/p?id=7&access_token=SECRET": "https://host/p?id=7",
    "https://host/p?Expires=1&Signature=SECRET": "https://host/p",
    "https://host/p?author=ana@host&skill=token": "https://host/p?author=ana@host&skill=token",
}


@pytest.mark.parametrize("address", SOURCES)
def test_a_source_loses_its_secrets_and_nothing_else(address):
    assert public_path(address) == SOURCES[address]
    assert without_secrets(f"See '{address}'. Then") == f"See '{SOURCES[address]}'. Then"


@pytest.mark.parametrize(
    ("address", "public"),
    [
        ("http://:SECRET@host/a", "http://host/a"),
        ("http://SECRET:@host:3001/a?key=SECRET", "http://host:3001/a"),
        ("https://ana:12/SE CR#ET@SECRET@host/a", "https://host/a"),
        ("https://ana:SECRET/@host/a", "https://host/a"),
        ("s3://SECRET:SECRET@bucket", "s3://bucket"),
        ("git:SECRET@host:a/b", "git@host:a/b"),
        *((same, same) for same in ("git@host:a/b", "https://host:80/@ana/b", "a/b@c:d#1", "a@b")),
    ],
)
def test_a_whole_address_is_split_from_its_secrets(address, public):
    assert split_address(address)[0] == public


def test_a_known_secret_is_masked_wherever_it_stands():
    message = "Bearer t%2F1 (t/1) at https://a:b/c@d@host/x"
    assert without_secrets(message, ["t%2F1", ""]) == "Bearer *** (***) at https://host/x"


def test_queries_tell_sources_apart_without_being_shown():
    one, same, other = (public_path(f"https://h/get?id={q}") for q in ("SECRET", "SECRET&sig=1", 2))
    assert one == same != other
    assert "SECRET" not in one


def test_a_page_s_address_keeps_what_says_whose_it_is():
    assert {url: public_url(url) for url in URLS} == URLS


def test_an_upgrade_clears_what_was_stored_by_the_same_rules():
    db = duckdb.connect()
    db.execute(script("migrations/001_kept_inputs"))
    twice = [*SOURCES, "ftp://ana:OTHER@host/a.txt"]
    db.executemany(
        "insert into _kept.files by name "
        "select $1 || '#1' as path, $1 as container, 'No ' || $1 as problem, false as is_forgotten",
        [[address] for address in twice],
    )
    db.executemany(
        "insert into _kept.sightings values (1, ?, null, null)", list(zip([*URLS, None]))
    )
    db.execute(script("migrations/002_secrets"))
    files = db.execute("select path, container, problem from _kept.files").fetchall()
    assert sorted(files) == sorted({(f"{a}#1", a, f"No {a}") for a in SOURCES.values()})
    urls = db.execute("select url from _kept.sightings").fetchall()
    assert set(urls) == set(zip([*URLS.values(), None]))


def test_an_upgrade_clears_the_files_beside_the_warehouse(tmp_path):
    warehouse, address = tmp_path / "w.duckdb", "ftp://ana:SECRET/1@host/out"
    log, outputs = beside(warehouse, "log"), beside(warehouse, "outputs")
    log.write_text(json.dumps({"outcome": "failed", "message": f"{address} is gone."}))
    outputs.write_text(json.dumps(["export", address]))
    clear_secrets(warehouse)
    assert json.loads(log.read_text())["message"] == "ftp://host/out is gone."
    assert json.loads(outputs.read_text()) == ["export", "ftp://host/out"]
