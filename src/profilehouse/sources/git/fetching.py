"""Keeps a bare clone of each address up to date, with the user's own credentials and no prompt."""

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
from urllib.parse import unquote

from profilehouse.errors import ProfilehouseError
from profilehouse.sources.git.git import Git
from profilehouse.sources.git.remotes import parse_remote
from profilehouse.transforms.people.hashes import digest

SILENT_SECONDS = 60
LIMIT_VARIABLE, DEFAULT_LIMIT_SECONDS = "PROFILEHOUSE_FETCH_SECONDS", 3600

_PROTOCOLS = ("https", "http", "ssh", "git", "file")
_URL = re.compile(
    r"(?P<scheme>[\w+.-]+)://(?:(?P<user>.*)@(?=[^@]*/))?(?P<rest>[^?#]*)(?P<query>.*)", re.S
)
_SCP = re.compile(r"(?:\w[\w.+-]*@)?(?:\w[\w.-]+|\[[0-9a-fA-F:]+\]):(?![:-])[^@]+")
_PERCENT = re.compile(rb"Receiving objects: +(\d+)%")
_NO_PROMPT = {
    "GIT_TERMINAL_PROMPT": "0",
    "GIT_ASKPASS": "",
    "SSH_ASKPASS_REQUIRE": "never",
    "GCM_INTERACTIVE": "never",
    "GIT_ALLOW_PROTOCOL": ":".join(_PROTOCOLS),
    "LC_ALL": "C",
}
# A hook that starts us sets these to its own repository, and a trace would show credentials.
_NOT_INHERITED = re.compile(r"GIT_(?:\w*DIR\w*|WORK_TREE|INDEX_FILE|NAMESPACE|TRACE\w*|CURL_\w+)")


@dataclass(frozen=True)
class Address:
    public: str  # Without credentials. Only this is stored.
    private: str
    secrets: tuple[str, ...] = ()

    def clone_in(self, clones: Path) -> Path:
        """The SSH and HTTPS addresses of one repository share a clone."""
        remote = parse_remote("", self.public)
        name = re.sub(r"[^\w.-]+", "-", remote.path.rpartition("/")[2])[:60].strip(".")
        place = digest(remote.address if remote.host else self.public, length=12)
        return clones / place / f"{name or 'repository'}.git"


def is_address(text: str) -> bool:
    return not os.path.isdir(os.path.expanduser(text)) and bool(re.match(r"[^/\\]{2,}:", text))


def parse_address(text: str) -> Address:
    url = _URL.fullmatch(text)
    if url and url["scheme"].lower() in _PROTOCOLS and re.match(r"[\w/\[]", url["rest"]):
        scheme, user = url["scheme"].lower(), url["user"] or ""
        # Over SSH the user is an account's name; over HTTP it is often a token.
        account = user.partition(":")[0] if scheme == "ssh" else ""
        if not unquote(account).startswith("-") and text.isprintable():
            public = f"{scheme}://{account and f'{account}@'}{url['rest']}"
            hidden = user.removeprefix(account).split(":") + re.split(r"[?#&]", url["query"])
            private = scheme + text[len(scheme) :]
            return Address(public, private, tuple(filter(None, hidden)))
    elif not url and _SCP.fullmatch(text) and text.isprintable():
        return Address(text, text)
    raise ProfilehouseError(
        "this is neither a folder nor an address that can be fetched. Give the top folder of a "
        "clone, or an address such as https://host/owner/name or git@host:owner/name."
    )


def fetch(address: Address, clone: Path, on_percent: Callable[[int], None], stop: Event) -> None:
    """Brings whichever branch is the default now. A first clone appears only once it is whole."""
    run = _Transfer(address, on_percent, stop).run
    if clone.is_dir() and Git(clone).ask("rev-parse", "--verify", "HEAD"):
        branch = Git(clone).ask("symbolic-ref", "HEAD") or "HEAD"
        options = ("--progress", "--no-tags", "--no-write-fetch-head", "--update-shallow")
        run(f"--git-dir={clone}", "fetch", *options, "--", address.public, f"+HEAD:{branch}")
        return
    partial = clone.with_name(".partial")
    shutil.rmtree(clone.parent, ignore_errors=True)
    try:
        options = ("--progress", "--no-tags", "--bare", "--single-branch")
        run("clone", *options, "--template=", "--origin=origin", "--", address.public, str(partial))
        partial.rename(clone)
    except BaseException:
        shutil.rmtree(clone.parent, ignore_errors=True)
        raise


@dataclass(frozen=True)
class _Transfer:
    address: Address
    on_percent: Callable[[int], None]
    stop: Event

    def run(self, *arguments: str) -> None:
        with tempfile.TemporaryDirectory(prefix="profilehouse-git-") as scratch:
            log = Path(scratch, "log")
            with log.open("wb") as output, self._start(arguments, output.fileno()) as process:
                try:
                    self._watch(process, log)
                finally:
                    _end(process)
            if process.returncode:
                raise ProfilehouseError(self._cause(log.read_text("utf-8", "replace")))

    def _start(self, arguments: tuple[str, ...], output: int) -> subprocess.Popen[bytes]:
        if not shutil.which("git"):
            raise ProfilehouseError("git is not on the PATH. Install git 2.32 or later.")
        return subprocess.Popen(
            ["git", *arguments],
            env=self._environment(),
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
            start_new_session=True,  # With no terminal, ssh cannot ask for a password either.
        )

    def _environment(self) -> dict[str, str]:
        settings = {"core.hooksPath": os.devnull, "gc.autoDetach": "false"}
        if self.address.secrets:
            # Git records the address that it was given, not the one that this puts in its place.
            settings[f"url.{self.address.private}.insteadOf"] = self.address.public
        if len(self.address.secrets) > 1:
            settings["credential.helper"] = ""  # A helper would save the password.
        variables = {k: v for k, v in os.environ.items() if not _NOT_INHERITED.fullmatch(k)}
        first = int(variables.get("GIT_CONFIG_COUNT") or 0)
        for number, (key, value) in enumerate(settings.items(), first):
            variables |= {f"GIT_CONFIG_KEY_{number}": key, f"GIT_CONFIG_VALUE_{number}": value}
        return variables | _NO_PROMPT | {"GIT_CONFIG_COUNT": str(first + len(settings))}

    def _watch(self, process: subprocess.Popen[bytes], log: Path) -> None:
        limit = _limit_seconds()
        started = last_heard = time.monotonic()
        with log.open("rb") as messages:
            while process.poll() is None and not self.stop.wait(0.02):
                if news := messages.read():
                    last_heard = time.monotonic()
                for percent in _PERCENT.findall(news)[-1:]:
                    self.on_percent(int(percent))
                if time.monotonic() - last_heard > SILENT_SECONDS:
                    raise ProfilehouseError(f"the server was silent for {SILENT_SECONDS} s.")
                if time.monotonic() - started > limit:
                    raise ProfilehouseError(f"it took over {limit} s. Raise {LIMIT_VARIABLE}.")

    def _cause(self, messages: str) -> str:
        for secret in sorted(self.address.secrets, key=len, reverse=True):
            spellings = "|".join(map(re.escape, (secret, unquote(secret))))
            messages = re.sub(rf"(?<!\w)(?:{spellings})(?!\w)", "***", messages)
        lines = [line for line in messages.splitlines() if line and "%" not in line[:40]]
        said = [line for line in lines if re.match(r"fatal: |ssh: |.*denied|Host key", line)]
        cause = (said or lines or ["git gave no reason"])[0].removeprefix("fatal: ")
        return f"{cause.rstrip('. ')}. Check that `git ls-remote` can read it with no prompt."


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
