"""What must be settled before Prefect is imported, which takes longer than a small run."""

import os
import re
import sys
import tomllib
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

from profilehouse.errors import ProfilehouseError
from profilehouse.secrets import without_secrets

NO_USAGE_REPORTS = {
    "DO_NOT_TRACK": "1",
    "PREFECT_SERVER_ANALYTICS_ENABLED": "false",
    "PREFECT_CLOUD_ENABLE_ORCHESTRATION_TELEMETRY": "false",
    "PREFECT_TELEMETRY_ENABLE_RESOURCE_METRICS": "false",
}
_LEADS_TO_A_SERVER = re.compile("PREFECT_(API_URL|PROFILE)", re.IGNORECASE)


@dataclass(frozen=True)
class Server:
    url: str  # Of its API.
    ui: str | None = None
    folder: Path | None = None  # Of the warehouse's own server.

    @property
    def is_ours(self) -> bool:
        return self.folder is not None

    @property
    def port(self) -> int:
        return urlsplit(self.url).port or 0

    @property
    def ui_url(self) -> str:
        return without_secrets(self.ui or self.url.rstrip("/").removesuffix("/api"))

    @property
    def place(self) -> str:
        return "on a local server" if self.is_ours else f"at {self.ui_url}"


def turn_off_usage_reports() -> None:
    for name, value in NO_USAGE_REPORTS.items():
        os.environ.setdefault(name, value)


def configured_server() -> Server | None:
    """The user's own server. Prefect is asked only where there is a sign of one."""
    if not _has_sign_of_a_server():
        return None
    try:
        from prefect.settings import get_current_settings

        settings = get_current_settings()
        return Server(settings.api.url, settings.ui_url) if settings.api.url else None
    except ValueError as error:
        raise ProfilehouseError(
            f"Prefect's settings cannot be read: {error}. Correct them, and run again."
        ) from None


def _has_sign_of_a_server() -> bool:
    return bool(
        "prefect" in sys.modules  # The caller may have chosen a server in code.
        or any(_LEADS_TO_A_SERVER.match(name) and value for name, value in os.environ.items())
        or _LEADS_TO_A_SERVER.search(_text_of(".env"))
        or _text_of("prefect.toml")
        or "tool.prefect" in _text_of("pyproject.toml")
        or _has_server_in_active_profile()
    )


def _has_server_in_active_profile() -> bool:
    home = os.environ.get("PREFECT_HOME") or os.path.expanduser("~/.prefect")
    try:
        saved = tomllib.loads(_text_of(os.path.join(home, "profiles.toml")))
        return "PREFECT_API_URL" in saved["profiles"][saved["active"]]
    except (tomllib.TOMLDecodeError, KeyError):
        return False


def _text_of(file: str) -> str:
    try:
        # A password manager's .env is a pipe, which would block.
        return Path(file).read_text("utf-8", "replace") if os.path.isfile(file) else ""
    except OSError:
        return ""
