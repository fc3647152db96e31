"""Build git repositories of invented people.

repo = Repo.create(tmp_path / "lantern", remote="https://forge.example/acme/lantern.git")
repo.commit("feat: light it", {"lamp.py": lines(3)}, author=BO, date="2025-02-01T09:00:00Z")
write_readings([str(repo)], out)
"""

import os
import subprocess
from datetime import UTC, datetime, timedelta
from pathlib import Path

from profilehouse.sources.git.branches import default_branch
from profilehouse.sources.git.clones import open_clone
from profilehouse.sources.git.extraction import extract
from profilehouse.sources.git.registry import Repository

ANA = "Ana Quill <ana@acme.example>"
BO = "Bo Marsh <bo@birch.example>"
_FIRST_DATE = datetime(2025, 1, 10, 12, tzinfo=UTC)


def lines(count, word="line"):
    return "".join(f"{word} {number}\n" for number in range(count))


def reading_of(repo, earlier=None, **options):
    """The tables that extraction gives, with nothing derived or written."""
    with open_clone(str(repo)) as clone:
        repository = Repository("0" * 32, "acme/lantern", traits=None)
        return extract(clone, default_branch(clone), repository, earlier, **options)


def facts_of(reading):
    """A reading's rows, without the time of reading, for comparing two."""
    return {name: frame.drop("read_at", strict=False).rows() for name, frame in reading.items()}


class Repo:
    def __init__(self, path):
        self.path = Path(path)

    def __str__(self):
        return str(self.path)

    @classmethod
    def create(cls, path, *options, remote=None, branch="main"):
        repo = cls(path)
        repo.path.mkdir(parents=True)
        repo.git("init", f"--initial-branch={branch}", *options)
        if remote:
            repo.git("remote", "add", "origin", remote)
        return repo

    def clone(self, path, *options, remote=None):
        self.git("clone", *options, self.path.as_uri(), str(path))
        clone = Repo(path)
        if remote:
            clone.git("remote", "set-url", "origin", remote)
        return clone

    def git(self, *arguments, stdin=None):
        """Run git here, free of the developer's own configuration, and return what it prints."""
        environment = {
            "PATH": os.environ["PATH"],
            "GIT_CONFIG_NOSYSTEM": "1",
            "GIT_COMMITTER_NAME": "Cam Mitter",
            "GIT_COMMITTER_EMAIL": "cam@acme.example",
            "GIT_COMMITTER_DATE": "2025-12-01T12:00:00Z",
            "EMAIL": "cam@acme.example",
            "GIT_AUTHOR_NAME": "Cam Mitter",
        }
        command = ["git", "-C", str(self.path), *arguments]
        done = subprocess.run(command, env=environment, input=stdin, capture_output=True)
        assert done.returncode == 0, done.stderr.decode(errors="replace")
        return done.stdout.decode(errors="replace").strip()

    def write(self, files):
        """Files by path: text, bytes, or None to delete one."""
        for name, content in files.items():
            path = self.path / name
            path.parent.mkdir(parents=True, exist_ok=True)
            if content is None:
                path.unlink()
            else:
                path.write_bytes(content.encode() if isinstance(content, str) else content)

    def commit(self, message="Tend the lamp", files=None, *, author=ANA, date=None, coauthors=()):
        """Commit and return the id. By default: one new line, a minute after the last commit."""
        number = int(self.git("rev-list", "--all", "--count"))
        self.write({f"note{number}.py": f"# {self.path.name}\n"} if files is None else files)
        date = date or (_FIRST_DATE + timedelta(minutes=number)).isoformat()
        trailers = "".join(f"\nCo-authored-by: {coauthor}" for coauthor in coauthors)
        self.git("add", "--all", "--force")
        options = ("--allow-empty", f"--author={author}", f"--date={date}")
        self.git("commit", *options, "-m", f"{message}\n{trailers}")
        return self.git("rev-parse", "HEAD")

    def raw_commit(self, author, message=b"Tend the lamp", headers=b""):
        """Commit the index with an author line, in bytes, that git itself may refuse to write."""
        parents = self.git("rev-list", "--ignore-missing", "-1", "HEAD").split()
        start = f"tree {self.git('write-tree')}\n" + "".join(f"parent {p}\n" for p in parents)
        committer = b"committer Cam Mitter <cam@acme.example> 1764590400 +0000\n"
        content = b"%sauthor %s\n%s%s\n%s\n" % (start.encode(), author, committer, headers, message)
        commit = self.git("hash-object", "-wt", "commit", "--literally", "--stdin", stdin=content)
        self.git("update-ref", "HEAD", commit)
        return commit
