"""A server on 127.0.0.1 with OpenAI's chat interface, whose answers a test chooses."""

import json
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.asked.append(body | {"path": self.path, "key": self.headers["Authorization"]})
        answer = self.server.answer(body["messages"][-1]["content"].splitlines()[-1])
        choice = {"message": {"content": answer}, "finish_reason": "stop"}
        content = (
            answer if isinstance(answer, bytes) else json.dumps({"choices": [choice]}).encode()
        )
        self.send_response(answer if isinstance(answer, int) else 200)
        self.send_header("Content-Length", str(len(content)))
        self.send_header("Retry-After", "0")
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *_):
        pass


@contextmanager
def model_server(answer):
    """`answer` turns the facts into a text, a status code or the whole body."""
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as server:
        server.answer, server.asked = answer, []
        server.endpoint = f"http://127.0.0.1:{server.server_port}/v1"
        Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
