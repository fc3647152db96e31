"""Run git so that no configuration changes what it prints or makes it start a program."""

import os
import subprocess
import tempfile
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO

from profilehouse.errors import ProfilehouseError

# In bytes. Comparing files takes many times their size in memory, and nobody types this much.
LARGEST_FILE = 10_000_000

# An allow-list, since dozens of GIT_* variables, HOME and XDG_CONFIG_HOME all steer git.
_INHERITED = ("PATH", "SYSTEMROOT", "TMPDIR", "TEMP", "TMP", "LD_LIBRARY_PATH", "DEVELOPER_DIR")
_SEALED = {
    "GIT_CONFIG_NOSYSTEM": "1",
    "GIT_CONFIG_GLOBAL": os.devnull,
    "GIT_ATTR_NOSYSTEM": "1",
    "GIT_NO_REPLACE_OBJECTS": "1",
    "GIT_NO_LAZY_FETCH": "1",
    "GIT_ALLOW_PROTOCOL": "",
    "GIT_TERMINAL_PROMPT": "0",
    "GIT_FLUSH": "0",
    "LC_ALL": "C",
}


class GitError(ProfilehouseError):
    """Git refused a command; the message is git's own last line."""


@dataclass(frozen=True)
class Git:
    """The git program, bound to one git directory."""

    directory: Path
    variables: Mapping[str, str] = field(default_factory=dict)

    def run(self, *arguments: str, stdin: bytes = b"") -> bytes:
        with self._start(arguments, stdin=subprocess.PIPE) as process:
            output, errors = process.communicate(stdin)
        if process.returncode:
            raise _failure(arguments[0], errors)
        return output

    def ask(self, *arguments: str) -> str | None:
        """The answer to a question for which failure just means "no"."""
        try:
            return os.fsdecode(self.run(*arguments)).rstrip("\n")
        except GitError:
            return None

    @contextmanager
    def stream(self, *arguments: str, stdin: bytes) -> Iterator[IO[bytes]]:
        """Git's output while it runs, for an answer too large to hold."""
        with tempfile.TemporaryFile() as request, tempfile.TemporaryFile() as errors:
            request.write(stdin)
            request.seek(0)
            with self._start(arguments, stdin=request.fileno(), stderr=errors.fileno()) as process:
                assert process.stdout
                yield process.stdout
            if process.returncode:
                errors.seek(0)
                raise _failure(arguments[0], errors.read())

    def objects(self, names: Iterable[str]) -> Iterator[tuple[str, bytes]]:
        """The id and content of each named object that the repository holds."""
        if not (request := lines(names)):
            return
        with self.stream("cat-file", "--batch", "--buffer", stdin=request) as output:
            while header := output.readline().split():
                if header[-1].isdigit():
                    yield header[0].decode(), output.read(int(header[-1]) + 1)[:-1]

    def missing(self, names: Iterable[str]) -> set[str]:
        """Those of the named objects that the repository lacks, as a partial clone does."""
        return self.out_of_reach(names)[0]

    def out_of_reach(self, names: Iterable[str]) -> tuple[set[str], set[str]]:
        """Those of the named objects that are missing, and those that are too large to open."""
        command = ("cat-file", "--batch-check=%(objectname) %(objectsize)", "--buffer")
        answer = (request := lines(names)) and self.run(*command, stdin=request)
        sizes = dict(map(str.split, answer.decode().splitlines()))
        missing = {name for name, size in sizes.items() if size == "missing"}
        return missing, {name for name in sizes.keys() - missing if int(sizes[name]) > LARGEST_FILE}

    def _start(
        self, arguments: tuple[str, ...], stdin: int, stderr: int = subprocess.PIPE
    ) -> subprocess.Popen[bytes]:
        inherited = {name: os.environ[name] for name in _INHERITED if name in os.environ}
        try:
            return subprocess.Popen(
                ["git", "--no-pager", f"--git-dir={self.directory}", *arguments],
                env={**inherited, **_SEALED, **self.variables},
                stdin=stdin,
                stdout=subprocess.PIPE,
                stderr=stderr,
            )
        except FileNotFoundError:
            raise ProfilehouseError("git is not on the PATH. Install git 2.32 or later.") from None


def lines(items: Iterable[str]) -> bytes:
    return "".join(f"{item}\n" for item in items).encode()


def _failure(command: str, errors: bytes) -> GitError:
    reasons = errors.decode(errors="replace").strip().splitlines() or ["no reason given"]
    return GitError(f"git {command}: {reasons[-1].removeprefix('fatal: ')}")
