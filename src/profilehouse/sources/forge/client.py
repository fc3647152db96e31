"""The one HTTP client for every forge. It sends the token, waits out limits and retries faults."""

import os
import time
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime, timedelta
from email.utils import parsedate_to_datetime
from typing import Any

import httpx

from profilehouse.errors import ProfilehouseError, cause_of
from profilehouse.secrets import without_secrets
from profilehouse.sources.forge.hosts import Host
from profilehouse.times import in_utc, now

WAIT_VARIABLE, DEFAULT_WAIT_SECONDS = "PROFILEHOUSE_FORGE_WAIT_SECONDS", 300
PAUSES_SECONDS = (0.5, 2.0, 8.0)
_TIMEOUT_SECONDS = 60
_MOST_REDIRECTS = _MOST_LIMITS = 5  # For one request.
_NO_CONNECTION = (httpx.ConnectError, httpx.ConnectTimeout, httpx.ProxyError)


class ForgeError(ProfilehouseError):
    """It costs what was being read from the forge, and nothing else."""


class NotFoundError(ForgeError):
    """Forges answer alike for what does not exist and for what the token may not see."""


class ServerError(ForgeError):
    """The server failed or timed out each time. A smaller request may pass."""


class LimitError(ForgeError):
    """The limit lasts longer than a run waits."""


class Client:
    """`permission` says what the token needs, in the forge's own words."""

    def __init__(self, host: Host, permission: str, tell: Callable[[str], None]) -> None:
        self.host, self._permission, self._tell = host, permission, tell
        self.clock = now()  # The server's time at its last answer.
        self._token = host.token()
        self._given_up: ForgeError | None = None  # So that each repository need not find it out.
        headers = {"User-Agent": "profilehouse", "Accept": "application/json"}
        self._http = httpx.Client(
            headers=headers | ({"Authorization": f"Bearer {self._token}"} if self._token else {}),
            timeout=_TIMEOUT_SECONDS,
            trust_env=not host.is_loopback,  # A proxy could read what goes there over HTTP.
        )

    def close(self) -> None:
        self._http.close()

    def ask(
        self, method: str, url: str, *, is_heavy: bool = False, **options: Any
    ) -> httpx.Response:
        """A heavy request is tried only twice, since its caller can ask for less."""
        pauses = iter(PAUSES_SECONDS[:1] if is_heavy else PAUSES_SECONDS)
        limits = 0
        while not self._given_up:
            try:
                reply = self._send(self._http.build_request(method, url, **options))
            except httpx.RequestError as error:
                self._pause(next(pauses, None), cause_of(error), isinstance(error, _NO_CONNECTION))
                continue
            if _is_limited(reply):
                self._wait(self._seconds_left(reply), limits := limits + 1)
            elif reply.is_server_error:
                self._pause(next(pauses, None), f"HTTP {reply.status_code}")
            else:
                return self._checked(reply)
        raise self._given_up

    def refusal(self, cause: str) -> str:
        return self.host.refusal(self.shown(cause), self._permission)

    def shown(self, text: str) -> str:
        """A server's own words, which may repeat the token."""
        return " ".join(without_secrets(text, [self._token or ""]).split())[:300].rstrip(".")

    def _send(self, request: httpx.Request) -> httpx.Response:
        """Follows a redirect only on the same host, and with the same method and body."""
        for _ in range(_MOST_REDIRECTS):
            reply = self._http.send(request)
            with suppress(KeyError, ValueError):
                self.clock = in_utc(parsedate_to_datetime(reply.headers["Date"]))
            if not reply.next_request:
                return reply
            url = reply.next_request.url
            if (url.scheme, url.netloc) != (request.url.scheme, request.url.netloc):
                place = self.shown(f"{url.scheme}://{url.netloc.decode()}")
                raise ForgeError(
                    f"{self.host.name} redirects to {place}, which was not asked. If the forge "
                    "is there now, give that address."
                )
            request.url = url
        raise ForgeError(f"{self.host.name} redirects without end. Check the forge's address.")

    def _checked(self, reply: httpx.Response) -> httpx.Response:
        if reply.is_success:
            return reply
        cause = f"{self.host.name} answered {reply.status_code} ({_message(reply)})"
        if reply.status_code == httpx.codes.NOT_FOUND:
            raise NotFoundError(self.refusal(f"{cause}: the address is wrong, or it is private"))
        if reply.status_code == httpx.codes.UNAUTHORIZED:
            self._given_up = ForgeError(self.refusal(cause))
        if reply.status_code in (httpx.codes.UNAUTHORIZED, httpx.codes.FORBIDDEN):
            raise ForgeError(self.refusal(cause))
        raise ForgeError(f"{self.shown(cause)}. Check the forge's kind and address.")

    def _pause(self, seconds: float | None, cause: str, is_down: bool = False) -> None:
        fault = self.shown(f"{self.host.name} failed ({cause})")
        if seconds is not None:
            self._tell(f"{fault}. Trying again in {seconds:g} s.")
            time.sleep(seconds)
        elif is_down:
            self._given_up = ForgeError(f"{fault}. Check its address, and run again.")
        else:
            raise ServerError(f"{fault}. Run again later.")

    def _wait(self, seconds: float, limits: int) -> None:
        if seconds > _longest_wait() or limits > _MOST_LIMITS:
            end = now() + timedelta(seconds=seconds)
            self._given_up = LimitError(f"{self.host.name}'s limit is spent until {end:%H:%M} UTC.")
            return
        self._tell(f"Waiting {seconds:.0f} s for {self.host.name}'s limit.")
        time.sleep(seconds)

    def _seconds_left(self, reply: httpx.Response) -> float:
        after, reset = (
            reply.headers.get(name, "") for name in ("Retry-After", "X-RateLimit-Reset")
        )
        if after.isdecimal():
            return int(after)
        if reset.isdecimal() and reply.headers.get("X-RateLimit-Remaining") == "0":
            return max(int(reset) - (self.clock - datetime(1970, 1, 1)).total_seconds(), 0) + 1
        return 60


def _is_limited(reply: httpx.Response) -> bool:
    """GitHub also says so with status 200, in a reply that has errors and no data."""
    if reply.status_code == httpx.codes.TOO_MANY_REQUESTS:
        return True
    if reply.status_code == httpx.codes.FORBIDDEN and "Retry-After" in reply.headers:
        return True
    may_be = reply.status_code == httpx.codes.FORBIDDEN or b'"errors"' in reply.content
    return may_be and "rate limit" in _message(reply).lower().replace("_", " ")


def _message(reply: httpx.Response) -> str:
    with suppress(ValueError, LookupError, TypeError, AttributeError):
        body = reply.json()
        errors = (
            f"{error.get('type', '')} {error['message']}" for error in body.get("errors") or ()
        )
        return str(body.get("message") or " ".join(errors))
    return reply.reason_phrase


def _longest_wait() -> int:
    given = os.environ.get(WAIT_VARIABLE) or str(DEFAULT_WAIT_SECONDS)
    if not given.isdecimal():
        raise ForgeError(f"{WAIT_VARIABLE} is {given!r}. Give a whole number of seconds.")
    return int(given)
