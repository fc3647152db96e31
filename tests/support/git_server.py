"""A real git server over HTTP on 127.0.0.1: `git http-backend` behind an optional password."""

import base64
import os
import subprocess
import threading
import time
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class _Backend(BaseHTTPRequestHandler):
    def do_POST(self):
        server = self.server
        server.is_awake.wait()
        expected = f"Basic {base64.b64encode(server.login.encode()).decode()}"
        if server.login and self.headers["Authorization"] != expected:
            return self._answer(401, {"WWW-Authenticate": 'Basic realm="git"'}, b"")
        path, _, query = self.path.partition("?")
        variables = {
            "PATH": os.environ["PATH"],
            "GIT_PROJECT_ROOT": str(server.root),
            "GIT_HTTP_EXPORT_ALL": "1",
            "REQUEST_METHOD": self.command,
            "PATH_INFO": path,
            "QUERY_STRING": query,
            "CONTENT_TYPE": self.headers["Content-Type"] or "",
            "HTTP_CONTENT_ENCODING": self.headers["Content-Encoding"] or "",
        }
        body = self.rfile.read(int(self.headers["Content-Length"] or 0))
        done = subprocess.run(
            ["git", "http-backend"], env=variables, input=body, capture_output=True
        )
        head, _, body = done.stdout.partition(b"\r\n\r\n")
        headers = dict(line.split(": ", 1) for line in head.decode().splitlines())
        return self._answer(int(headers.pop("Status", "200")[:3]), headers, body)

    do_GET = do_POST  # noqa: N815

    def _answer(self, status, headers, body):
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        with suppress(ConnectionError):  # A client that timed out has gone.
            self.end_headers()
            for start in range(0, len(body), 16_000):
                self.wfile.write(body[start : start + 16_000])
                time.sleep(self.server.pause)

    def log_message(self, *_):
        pass


@contextmanager
def git_server(root):
    """Set `login` to `user:password` to demand it, and clear `is_awake` to answer nothing.

    It waits for `pause` seconds after every 16 kB.
    """
    with ThreadingHTTPServer(("127.0.0.1", 0), _Backend) as server:
        server.root, server.login, server.is_awake = root, "", threading.Event()
        server.pause = 0
        server.is_awake.set()
        server.place = f"127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield server
        finally:
            server.is_awake.set()
            server.shutdown()
