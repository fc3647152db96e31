"""Reading from, and writing to, real FTP and HTTP servers."""

import socket
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from containers import json_lines_of, parquet_of, zip_of
from pages import page
from pyftpdlib.authorizers import DummyAuthorizer
from pyftpdlib.handlers import FTPHandler
from pyftpdlib.servers import FTPServer
from running import invoke, query

import profilehouse
from profilehouse.errors import ProfilehouseError
from profilehouse.sources.files.files import find_files
from profilehouse.sources.files.members import read_members

pytestmark = pytest.mark.slow

SECRET = "hunter2"
FILES = {
    "a b.txt": page().encode(),
    "c.jsonl": json_lines_of([{"text": page(), "url": f"https://p.example/?id=1&sig={SECRET}"}]),
    "c.parquet": parquet_of({"text": [page()]}),
    "sub/c.zip": zip_of([("a.txt", page().encode())]),
}


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    folder = tmp_path_factory.mktemp("served")
    (folder / "pages/sub").mkdir(parents=True)
    for name, data in FILES.items():
        (folder / "pages" / name).write_bytes(data)
    return folder


@pytest.fixture(scope="module")
def ftp(served):
    class Handler(FTPHandler):
        authorizer, auth_failed_timeout = DummyAuthorizer(), 0

    Handler.authorizer.add_user("ana", SECRET, str(served), perm="elradfmw")
    server, is_done = FTPServer(("127.0.0.1", 0), Handler), threading.Event()

    def serve():
        while not is_done.is_set():
            server.serve_forever(timeout=0.05, blocking=False, handle_exit=False)
        server.close_all()

    thread = threading.Thread(target=serve)
    thread.start()
    yield f"ftp://ana:{SECRET}@127.0.0.1:{server.address[1]}"
    is_done.set()
    thread.join()


@pytest.fixture(scope="module")
def http(served):
    """It knows no ranges, and wants a signature exactly as it was given."""

    class Handler(SimpleHTTPRequestHandler):
        def send_head(self):
            if "?" in self.path and not self.path.endswith(f"Signature=%2F{SECRET}%3D"):
                return self.send_error(403)
            return super().send_head()

        def do_GET(self):
            if self.path != "/endless.txt":
                return super().do_GET()
            self.send_response(200)
            self.end_headers()
            while True:
                self.wfile.write(b"x" * 2**16)

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=served)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def texts_at(address):
    files = find_files([address])
    assert files == find_files([address])
    assert not any(SECRET in file.path for file in files)
    members = [member for file in files for member in read_members(file.address or file.path)]
    return [member.text or f"{member.path}: {member.problem}" for member in members]


@pytest.mark.parametrize("name", FILES)
def test_single_file_is_read(ftp, http, name):
    signed = f"{http}/pages/{name.replace(' ', '%20')}?Signature=%2F{SECRET}%3D"
    for address in (f"{ftp}/pages/{name}", f"{http}/pages/{name}", signed):
        assert texts_at(address) == [page()]


def test_folder_and_pattern_are_read(ftp, http):
    for folder in (ftp, f"{ftp}/pages", f"{http}/pages", f"{http}/pages/"):
        assert texts_at(folder) == [page()] * 4
    assert texts_at(f"{ftp}/pages/c.*") == [page()] * 2


def test_endless_download_is_given_up(http):
    assert "limit of 5 MB" in next(read_members(f"{http}/endless.txt")).problem


def test_failure_names_its_cause_and_no_secret(ftp, http):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        causes = {
            ftp.replace("ana", "bo"): "530",
            f"{ftp}/gone.txt": "does not exist",
            f"{http}/pages/c.jsonl?key={SECRET}": "403",
            f"{http}/gone.txt?Signature=%2F{SECRET}%3D": "does not exist",
            f"ftp://ana:{SECRET}@127.0.0.1:{closed.getsockname()[1]}/a": "refused",
            ftp.replace(SECRET, f"{SECRET}/x"): "login",
        }
        for address, cause in causes.items():
            with pytest.raises(ProfilehouseError, match=cause) as failure:
                find_files([address])
            assert SECRET not in str(failure.value)


def test_no_secret_is_stored_exported_or_printed(ftp, http, served, warehouse):
    sources = [f"{ftp}/pages", f"{http}/pages/c.jsonl?Signature=%2F{SECRET}%3D"]
    assert profilehouse.run(sources, warehouse).files == 5
    assert profilehouse.run(sources, warehouse).unchanged == 5
    assert query(warehouse, "select url from _kept.sightings") == [("https://p.example/?id=1",)]
    for _ in range(2):  # The second replaces the first.
        done = invoke("export", f"{ftp}/.out/new", "--format", "csv", "--warehouse", warehouse)
        assert (done.exit_code, SECRET in done.output) == (0, False)
    exported = list((served / ".out/new").iterdir())
    assert "Odile" in (served / ".out/new/contributors.csv").read_text()
    for file in [*exported, *warehouse.parent.glob("*.log"), *warehouse.parent.glob("*.outputs")]:
        assert SECRET not in file.read_text()
    assert SECRET not in str(query(warehouse, "from _kept.files"))
