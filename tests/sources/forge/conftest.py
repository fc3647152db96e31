import pytest
from github_server import TOKEN, github_server

from profilehouse.sources.forge.hosts import named_hosts
from profilehouse.sources.forge.kinds import open_forge


@pytest.fixture
def pauses(monkeypatch):
    """The seconds that the client would have slept."""
    slept = []
    monkeypatch.setattr("profilehouse.sources.forge.client.time.sleep", slept.append)
    return slept


@pytest.fixture
def hub(monkeypatch, pauses):
    monkeypatch.setenv("GH_ENTERPRISE_TOKEN", TOKEN)
    with github_server() as server:
        server.told = []
        server.open = lambda: open_forge(
            *named_hosts([f"github={server.address}"]), server.told.append
        )
        yield server
