"""Runs one git command that talks to a server, with the user's own set-up and no terminal."""

import os
import re
import shutil
import signal
import subprocess
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from threading import Event

from profilehouse.errors import ProfilehouseError
from profilehouse.secrets import split_address, without_secrets
from profilehouse.sources.git.git import LARGEST_FILE

SILENT_SECONDS = 60
LIMIT_VARIABLE, DEFAULT_LIMIT_SECONDS = "PROFILEHOUSE_FETCH_SECONDS", 3600
PROTOCOLS = ("https", "http", "ssh", "git", "file")

_PERCENT = re.compile(rb"Receiving objects: +(\d+)%")
_SETTINGS = {
    "core.hooksPath": os.devnull,
    "clone.defaultRemoteName": "origin",  # Before 2.39, git refuses --origin with --bare.
    "core.bigFileThreshold": str(LARGEST_FILE),  # A larger file is streamed, not held in memory.
    "fetch.unpackLimit": "1",  # What arrives goes straight to a file, where it can be seen.
}
_VARIABLES = {
    "GIT_TERMINAL_PROMPT": "0",
    "GCM_INTERACTIVE": "never",
    "GIT_ALLOW_PROTOCOL": ":".join(PROTOCOLS),
    "LC_ALL": "C",
}
# A hook that starts us sets these to its own repository, and a trace would show credentials.
_NOT_INHERITED = re.compile(r"GIT_(?:\w*DIR\w*|WORK_TREE|INDEX_FILE|NAMESPACE|TRACE\w*|CURL_\w+)")


@dataclass(frozen=True)
class Transfer:
    address: str  # With its credentials. Git's arguments must give it without them.
    folder: Path  # Where git writes what it receives.
    on_percent: Callable[[int], None]
    stop: Event

    def run(self, *arguments: str) -> None:
        with tempfile.TemporaryDirectory(prefix="profilehouse-git-") as scratch:
            log = Path(scratch, "log")
            with self._start(arguments, log) as process:
                try:
                    self._watch(process, log)
                finally:
                    _end(process)
            if process.returncode:
                raise ProfilehouseError(self._cause(log.read_text("utf-8", "replace")))

    def _start(self, arguments: tuple[str, ...], log: Path) -> subprocess.Popen[bytes]:
        if not shutil.which("git"):
            raise ProfilehouseError("git is not on the PATH. Install git 2.32 or later.")
        with log.open("wb") as output:
            return subprocess.Popen(
                ["git", *arguments],
                # A busy server sends empty packets, which only this trace shows. It has no login.
                env=self._environment() | {"GIT_TRACE_PACKET": str(log.with_name("packets"))},
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                start_new_session=True,  # With no terminal, ssh cannot ask for a password either.
            )

    def _environment(self) -> dict[str, str]:
        public, login, query = split_address(self.address)
        settings = dict(_SETTINGS)
        if public != self.address:
            # Git records the address that it was given, not the one that this puts in its place.
            settings[f"url.{self.address}.insteadOf"] = public
        if ":" in login or query:
            # A helper would save them. It is still asked for the password of a mere name.
            settings["credential.helper"] = ""
        variables = {k: v for k, v in os.environ.items() if not _NOT_INHERITED.fullmatch(k)}
        first = int(variables.get("GIT_CONFIG_COUNT") or 0)
        for number, (key, value) in enumerate(settings.items(), first):
            variables |= {f"GIT_CONFIG_KEY_{number}": key, f"GIT_CONFIG_VALUE_{number}": value}
        variables["GIT_CONFIG_COUNT"] = str(first + len(settings))
        return {"SSH_ASKPASS_REQUIRE": "never"} | variables | _VARIABLES

    def _watch(self, process: subprocess.Popen[bytes], log: Path) -> None:
        """Git prints no progress within one large file, so any byte that it writes is news."""
        limit, written = _limit_seconds(), 0
        started = last_looked = last_heard = time.monotonic()
        with log.open("rb") as messages:
            while process.poll() is None and not self.stop.wait(0.02):
                for percent in _PERCENT.findall(messages.read())[-1:]:
                    self.on_percent(int(percent))
                if (now := time.monotonic()) - last_looked > SILENT_SECONDS / 10:
                    before, written = written, _size(log.parent) + _size(self.folder)
                    last_looked, last_heard = now, last_heard if written == before else now
                if now - last_heard > SILENT_SECONDS:
                    raise ProfilehouseError(
                        f"the server, or the program that asks for a password, was silent for "
                        f"{SILENT_SECONDS} s."
                    )
                if now - started > limit:
                    raise ProfilehouseError(f"it took over {limit} s. Raise {LIMIT_VARIABLE}.")

    def _cause(self, messages: str) -> str:
        _, login, query = split_address(self.address)
        messages = without_secrets(messages, [*login.split(":"), *re.split("[?#;&]", query)])
        lines = [line for line in messages.splitlines() if line and "%" not in line[:40]]
        said = [line for line in lines if re.match(r"fatal: |ssh: |.*denied|Host key", line)]
        cause = (said or lines or ["git gave no reason"])[0].removeprefix("fatal: ")
        return f"{cause.rstrip('. ')}. Check that `git ls-remote` can read it with no prompt."


def _size(folder: Path) -> int:
    size = 0
    for parent, _, names in os.walk(folder):
        for name in names:
            with suppress(OSError):  # Git renames its files as it goes.
                size += os.path.getsize(os.path.join(parent, name))
    return size


def _limit_seconds() -> int:
    given = os.environ.get(LIMIT_VARIABLE) or str(DEFAULT_LIMIT_SECONDS)
    if not given.isdecimal():
        raise ProfilehouseError(f"{LIMIT_VARIABLE} is {given!r}. Give a whole number of seconds.")
    return int(given)


def _end(process: subprocess.Popen[bytes]) -> None:
    """Git removes its locks on SIGTERM. Its helpers are in its process group."""
    if process.poll() is None:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGTERM) if os.name == "posix" else process.terminate()
