"""A real Gitea on 127.0.0.1, and what invented people do on it."""

import base64
import os
import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

import httpx
import pytest
from services import PATIENCE_SECONDS, Background, eventually, free_port

PASSWORD = "only-for-this-test"
_SETTINGS = """
RUN_MODE = prod
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = {port}
DOMAIN = 127.0.0.1
ROOT_URL = http://127.0.0.1:{port}/
DISABLE_SSH = true
OFFLINE_MODE = true
[database]
DB_TYPE = sqlite3
[security]
INSTALL_LOCK = true
PASSWORD_HASH_ALGO = pbkdf2_v1
[service]
NO_REPLY_ADDRESS = noreply.forge.example
[api]
MAX_RESPONSE_ITEMS = 4
[cron.update_checker]
ENABLED = false
[actions]
ENABLED = false
[log]
LEVEL = Warn
"""


class Gitea:
    def __init__(self, address):
        self.address = address
        self.token = ""

    def call(self, method, path, who="admin", **body):
        """Acts as `who`."""
        url = f"{self.address}/api/v1/{path}"
        headers = {"Authorization": f"token {self.token}", "Sudo": who}

        def answered():
            reply = httpx.request(method, url, json=body, headers=headers, timeout=PATIENCE_SECONDS)
            # After a push it checks the open requests again, and merges none until it is done.
            return "try again later" not in reply.text and reply

        reply = eventually(answered)
        assert reply.is_success, reply.text
        return reply.json() if reply.content else None

    def new_token(self, who, *scopes):
        body = {"name": "-".join(scopes), "scopes": scopes}
        path = f"{self.address}/api/v1/users/{who}/tokens"
        reply = httpx.post(path, json=body, auth=(who, PASSWORD), timeout=PATIENCE_SECONDS)
        return reply.json()["sha1"]

    def add_user(self, login, name):
        details = {"email": f"{login}@acme.example", "password": PASSWORD, "full_name": name}
        self.call("POST", "admin/users", username=login, must_change_password=False, **details)

    def add_organization(self, name, *members):
        self.call("POST", "orgs", username=name)
        (owners,) = self.call("GET", f"orgs/{name}/teams")
        for member in members:
            self.call("PUT", f"teams/{owners['id']}/members/{member}")

    def add_repo(self, repo, who, **options):
        owner, name = repo.split("/")
        self.call("POST", f"orgs/{owner}/repos", who, name=name, auto_init=True, **options)

    def propose(self, repo, who, title, path, **commit):
        """Opens a request that adds one file, and gives its number."""
        branch = path.replace("/", "-")
        content = base64.b64encode(f"print({path!r})\n".encode() * 3).decode()
        change = {"content": content, "new_branch": branch, "message": title, **commit}
        self.call("POST", f"repos/{repo}/contents/{path}", who, **change)
        request = {"title": title, "head": branch, "base": "main"}
        return self.call("POST", f"repos/{repo}/pulls", who, **request)["number"]

    def review(self, repo, number, who, event):
        path = f"repos/{repo}/pulls/{number}/reviews"
        return self.call("POST", path, who, event=event, body="A private remark")["id"]

    def comment(self, repo, number, who):
        self.call("POST", f"repos/{repo}/issues/{number}/comments", who, body="A private remark")

    def merge(self, repo, number, who, style="squash"):
        eventually(lambda: self.call("GET", f"repos/{repo}/pulls/{number}")["mergeable"])
        self.call("POST", f"repos/{repo}/pulls/{number}/merge", who, Do=style)


@contextmanager
def gitea_server():
    if not (program := shutil.which("gitea")):
        pytest.fail("gitea is not on the PATH. conda-forge has it; .ci/run shows how.")
    # Gitea will not run as root, and another user cannot enter pytest's own folders.
    user = "nobody" if os.geteuid() == 0 else None
    with tempfile.TemporaryDirectory() as folder:
        port, settings = free_port(), Path(folder, "app.ini")
        settings.write_text(_SETTINGS.format(port=port))
        for path in (folder, settings) if user else ():
            shutil.chown(path, user)
        command = [program, "--work-path", folder, "--config", str(settings)]
        env = {"HOME": folder, "USER": user or os.environ.get("USER", "")}
        with Background(Path(folder, "output"), [*command, "web"], env, user=user) as server:
            gitea = Gitea(f"http://127.0.0.1:{port}")
            eventually(lambda: server.process.poll() is not None or _answers(gitea.address))
            assert server.process.poll() is None, server.output
            admin = ["--username", "admin", "--password", PASSWORD, "--email", "admin@acme.example"]
            create = [*command, "admin", "user", "create", "--admin", *admin]
            subprocess.run(create, env=os.environ | env, user=user, check=True, capture_output=True)
            gitea.token = gitea.new_token("admin", "all")
            yield gitea


def _answers(address):
    try:
        return httpx.get(f"{address}/api/healthz").is_success
    except httpx.TransportError:
        return False
