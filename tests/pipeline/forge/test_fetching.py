from base64 import b64encode

import pytest
from github_server import TOKEN, github_server

from profilehouse.pipeline.git.repositories import fetch_repositories, named_repositories
from profilehouse.pipeline.request import Progress, request_for

SIGN_IN = (401, "", {"WWW-Authenticate": 'Basic realm="git"'})
LOGIN = f"Basic {b64encode(f'x-access-token:{TOKEN}'.encode()).decode()}"


@pytest.fixture
def servers(monkeypatch):
    """A forge that is named, and another host."""
    monkeypatch.setenv("GH_ENTERPRISE_TOKEN", TOKEN)
    with github_server() as hub, github_server() as other:
        hub.fault = other.fault = lambda *_: SIGN_IN
        yield hub, other


def fetched(warehouse, hub, *hosts):
    places = [f"{host.address}/acme/tide" for host in hosts]
    repos = named_repositories(request_for([], warehouse, places, forge=f"github={hub.address}"))
    fetch_repositories(repos, Progress())
    return repos


def tokens(server):
    return {request["token"] for request in server.requests}


def test_git_gets_the_token_only_for_the_forge_s_own_host(servers, warehouse):
    hub, other = servers
    own, _ = fetched(warehouse, hub, hub, other)
    assert (tokens(hub), tokens(other)) == ({None, LOGIN}, {None})
    assert "The token in GH_ENTERPRISE_TOKEN" in own.error
    assert TOKEN not in own.error + repr(own)


@pytest.mark.parametrize("signs_in_first", [False, True])
def test_git_takes_no_token_along_a_redirect_to_another_host(servers, warehouse, signs_in_first):
    hub, other = servers

    def moved(_, path):
        if signs_in_first and not hub.requests[-1]["token"]:
            return SIGN_IN
        return 302, "", {"Location": other.address + path}

    hub.fault = moved
    fetched(warehouse, hub, hub)
    assert tokens(other) == {None}
