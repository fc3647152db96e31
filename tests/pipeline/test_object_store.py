import io
import json
import threading
from contextlib import contextmanager
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import polars as pl
import pytest
from pages import page
from running import cli, query, save, value
from services import s3_environment, s3_server, s3_store

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def s3(tmp_path_factory):
    with s3_server(tmp_path_factory.mktemp("s3")) as server:
        yield server


@pytest.fixture(scope="module")
def store(s3):
    store = s3_store(s3)
    store.mkdir("shelf")
    return store


@pytest.fixture
def command(s3, store, tmp_path):
    def command(*arguments, env=s3.env):
        return cli(*arguments, "--warehouse", tmp_path / "w.duckdb", env=env)

    return command


@contextmanager
def failing(s3, folder, is_refused):
    """Gives the environment of a relay to the server, which answers 503 to some requests."""

    class Relay(BaseHTTPRequestHandler):
        def relay(self):
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            if is_refused(self.command, self.path):
                return self.send_error(503)
            server = HTTPConnection(s3.env["AWS_ENDPOINT_URL"].removeprefix("http://"))
            server.request(self.command, self.path, body, dict(self.headers))
            answer = server.getresponse()
            self.send_response_only(answer.status)
            for header in answer.getheaders():
                self.send_header(*header)
            self.end_headers()
            return self.wfile.write(answer.read())

        protocol_version = "HTTP/1.1"
        do_GET = do_HEAD = do_PUT = do_POST = do_DELETE = relay  # noqa: N815

    with ThreadingHTTPServer(("127.0.0.1", 0), Relay) as relay:
        threading.Thread(target=relay.serve_forever, daemon=True).start()
        yield s3_environment(folder, relay.server_port) | {"AWS_MAX_ATTEMPTS": "1"}
        relay.shutdown()


def test_over_a_thousand_objects_load_and_only_changed_ones_are_fetched_again(s3, store, command):
    store.pipe({f"shelf/many/{n}.txt": page(f"Odile {n}").encode() for n in range(1010)})
    assert "1,010 loaded" in command("run", "s3://shelf/many").stdout
    assert "GET /shelf/many/1009.txt" in s3.output

    store.pipe_file("shelf/many/7.txt", page("Bram Tollivar").encode())
    before = len(s3.output)
    assert "1 loaded" in command("run", "s3://shelf/many").stdout
    asked = [line for line in s3.output[before:].splitlines() if " /shelf/many/" in line]
    assert asked
    assert all("/shelf/many/7.txt" in line for line in asked)


def test_pattern_matches_and_folder_markers_are_no_pages(store, command):
    for key in ("marked", "marked/", "marked/in", "marked/in/", "marked/in_$folder$", "marked/no/"):
        store.call_s3("put_object", Bucket="shelf", Key=key, Body=b"")
    store.pipe({f"shelf/marked/{n}.txt": page(f"Odile {n[-1]}").encode() for n in ("a", "in/b")})
    assert (
        "1 loaded, 0 partial, 0 duplicate, 0 rej"
        in command("run", "s3://shelf/marked/*.txt").stdout
    )
    assert "1 loaded, 0 partial, 0 duplicate, 0 rej" in command("run", "s3://shelf/marked").stdout


def test_missing_bucket_is_explained_and_not_created(store, command, tmp_path):
    inbox = save(tmp_path / "in", odile=page())
    assert "the bucket typo does not exist" in command("run", "s3://typo/pages").stderr
    staging = command("run", inbox, "--staging", "s3://typo/staging")
    assert command("run", inbox).stderr.count("typo") == 0
    for result in (staging, command("export", "s3://typo/export")):
        assert result.returncode == 1
        assert "cannot be used: The specified bucket does not exist" in result.stderr
    assert not store.exists("typo")


def test_passing_failure_is_retried(s3, store, command, tmp_path):
    store.pipe_file("shelf/shaky/odile.txt", page().encode())
    seen = set()

    def is_first(*request):
        return request not in seen and not seen.add(request)

    with failing(s3, tmp_path, is_first) as env:
        result = command("run", "s3://shelf/shaky", "--staging", "s3://shelf/stage", env=env)
    assert "1 loaded" in result.stdout, result.stderr
    assert ("GET", "/shelf/shaky/odile.txt") in seen
    assert store.find("shelf/stage") == []


def test_object_that_failed_for_a_whole_run_is_read_by_the_next(s3, store, command, tmp_path):
    store.pipe({f"shelf/down/{name}.txt": page(f"{name} Quill").encode() for name in ("Ana", "Bo")})
    with failing(s3, tmp_path, lambda _, path: path.endswith("Bo.txt")) as env:
        assert "1 rejected" in command("run", "s3://shelf/down", env=env).stdout
    command("run", "s3://shelf/down")
    assert query(tmp_path / "w.duckdb", "select status from source_files") == [("loaded",)] * 2


def test_export_replaces_an_earlier_one_and_nothing_else(s3, store, command, tmp_path):
    command("run", save(tmp_path / "in", odile=page()))
    store.pipe_file("shelf/out [1]/mine.csv", b"mine")
    assert command("export", "s3://shelf/out [1]", "--format", "csv").returncode == 0
    earlier = store.find("shelf/out [1]")
    with failing(s3, tmp_path, lambda _, path: path.endswith("/skills.parquet")) as env:
        assert command("export", "s3://shelf/out [1]", env=env).returncode == 1
    assert store.find("shelf/out [1]") == earlier

    assert command("export", "s3://shelf/out [1]/").returncode == 0
    manifest = json.loads(store.cat_file("shelf/out [1]/_export.json"))
    found = {path.removeprefix("shelf/out [1]/") for path in store.find("shelf/out [1]")}
    assert found == {*manifest["files"], "_export.json", "mine.csv"}
    people = pl.read_parquet(io.BytesIO(store.cat_file("shelf/out [1]/contributors.parquet")))
    assert people["name"].to_list() == ["Odile Varnhagen"]

    person = value(tmp_path / "w.duckdb", "select contributor_id from contributors")
    assert "export: s3://shelf/out [1]" in command("forget", person, "--yes").stdout
