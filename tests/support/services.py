"""Real servers and long-running commands, all on 127.0.0.1."""

import os
import signal
import socket
import sqlite3
import subprocess
import sys
import threading
import time
from contextlib import closing, contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import httpx
import psutil
from running import COMMAND

from profilehouse.flows.own_server import own_server

PATIENCE_SECONDS = 240


def eventually(look):
    """The first true answer."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (found := look()):
        assert time.monotonic() < deadline, "it never came true"
        time.sleep(0.2)
    return found


@contextmanager
def reserved_port():
    """A port that refuses connections, and that nobody else can take."""
    with socket.socket() as holder:
        holder.bind(("127.0.0.1", 0))
        yield holder.getsockname()[1]


def free_port():
    with reserved_port() as port:
        return port


class Background:
    """A command in a process group of its own, as a shell starts it."""

    def __init__(self, log, command, env=None, **options):
        self.log = log
        with log.open("wb") as output:
            self.process = subprocess.Popen(
                list(map(str, command)),
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                env=os.environ | (env or {}),
                start_new_session=True,
                # A test run started with & ignores Ctrl-C, and would pass that on.
                preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
                **options,
            )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for process in self.family():
            with suppress(psutil.NoSuchProcess):
                process.kill()
        self.process.wait()

    @property
    def output(self):
        return self.log.read_text()

    def wait_for(self, words, times=1):
        eventually(lambda: self.process.poll() is not None or self.output.count(words) >= times)
        assert self.output.count(words) >= times, self.output

    def status(self):
        return self.process.wait(PATIENCE_SECONDS)

    def family(self):
        if self.process.poll() is not None:
            return []
        own = psutil.Process(self.process.pid)
        return [own, *own.children(recursive=True)]

    def child(self, argument):
        (found,) = [one for one in alive(self.family()) if argument in one.cmdline()]
        return found

    def listening_on(self):
        sockets = [each for one in alive(self.family()) for each in one.net_connections()]
        return {each.laddr.ip for each in sockets if each.status == psutil.CONN_LISTEN}


def in_background(log, *arguments, **options):
    return Background(log, [*COMMAND, *arguments], **options)


def alive(processes):
    def is_alive(process):
        with suppress(psutil.NoSuchProcess):
            return process.is_running() and process.status() != psutil.STATUS_ZOMBIE

    return list(filter(is_alive, processes))


def python(script, *arguments, env=None, **options):
    command = [sys.executable, "-c", script, *map(str, arguments)]
    return subprocess.run(
        command, capture_output=True, text=True, env=os.environ | (env or {}), **options
    )


class PrefectApi:
    def __init__(self, url, folder=None):
        self.url, self.folder = url, folder
        self.env = {"PREFECT_API_URL": url}

    def post(self, path, **body):
        def answered():
            answer = httpx.post(self.url + path, json=body, timeout=60, trust_env=False)
            return answer.status_code != 503 and answer  # Its database is busy: ask again.

        return eventually(answered).raise_for_status().json()

    def flow_runs(self, *states, **filters):
        """The newest first."""
        own = {"state": {"type": {"any_": states}}} if states else {}
        return self.post(
            "/flow_runs/filter", flow_runs=own, sort="EXPECTED_START_TIME_DESC", **filters
        )

    def last_run(self):
        started = {"start_time": {"is_null_": False}}
        return self.post("/flow_runs/filter", flow_runs=started, sort="START_TIME_DESC")[0]

    def logs(self, flow_run):
        found = self.post("/logs/filter", logs={"flow_run_id": {"any_": [flow_run["id"]]}})
        return "\n".join(log["message"] for log in found)

    def everything(self):
        """All that its database holds, in lower case."""
        with closing(sqlite3.connect(self.folder / "prefect.db", timeout=60)) as database:
            return "\n".join(database.iterdump()).lower()

    def of_run(self, kind, flow_run):
        return self.post(f"/{kind}/filter", flow_runs={"id": {"any_": [flow_run["id"]]}})

    def task_runs(self, flow_run, last):
        """By their tasks' names, once the task `last` has ended."""

        def recorded():
            runs = self.of_run("task_runs", flow_run)
            named = [(run["name"].rpartition("-")[0], run) for run in runs]
            has_last = any(name == last for name, _ in named)
            return has_last and all(run["end_time"] for run in runs) and named

        return eventually(recorded)


@contextmanager
def team_server(folder):
    """A Prefect server that belongs to none of the tests' warehouses."""
    with own_server(folder / "team", tell=print) as server:
        yield PrefectApi(server.url, server.folder)


@contextmanager
def gateway(api):
    """Stands before a Prefect server, and passes on no WebSocket, so task runs are lost.

    Its `answers` replace the server's, for each path that ends in one of their keys.
    """

    class Handler(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"

        def answer(self):
            body = self.rfile.read(int(self.headers.get("content-length", 0)))
            path = self.path.removeprefix("/api")
            given = [answer for end, answer in front.answers.items() if path.endswith(end)]
            if given:
                status, content = given[0]
            else:
                headers = {"content-type": "application/json"}
                options = {"content": body, "headers": headers, "timeout": 60, "trust_env": False}
                passed = httpx.request(self.command, api.url + path, **options)
                status, content = passed.status_code, passed.content
            self.send_response(status)
            self.send_header("content-length", str(len(content)))
            self.end_headers()
            self.wfile.write(content)

        do_GET = do_POST = do_PATCH = do_DELETE = answer  # noqa: N815

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        front = PrefectApi(f"http://127.0.0.1:{server.server_port}/api")
        front.answers = {}
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield front
        server.shutdown()


@contextmanager
def s3_server(folder):
    """Gives its endpoint, and the environment of a user of it."""
    port = free_port()
    command = [sys.executable, "-m", "moto.server", "-H", "127.0.0.1", "-p", port]
    with Background(folder / "s3.log", command) as server:
        server.wait_for("Running on")
        server.env = s3_environment(folder, port)
        yield server


def s3_environment(folder, port):
    return {
        "AWS_ENDPOINT_URL": f"http://127.0.0.1:{port}",
        "FSSPEC_S3_ENDPOINT_URL": f"http://127.0.0.1:{port}",
        "AWS_ACCESS_KEY_ID": "dummy",
        "AWS_SECRET_ACCESS_KEY": "dummy",
        "AWS_DEFAULT_REGION": "eu-west-1",
        "AWS_EC2_METADATA_DISABLED": "true",
        "AWS_CONFIG_FILE": str(folder / "none"),
        "AWS_SHARED_CREDENTIALS_FILE": str(folder / "none"),
        "no_proxy": "127.0.0.1",
    }


def s3_store(server):
    import s3fs

    return s3fs.S3FileSystem(
        key="dummy",
        secret="dummy",
        endpoint_url=server.env["AWS_ENDPOINT_URL"],
        client_kwargs={"region_name": "eu-west-1"},
        use_listings_cache=False,
    )
