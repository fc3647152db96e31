import httpx
import pytest
from github_server import TOKEN, github_server, issue, spent_limit
from services import reserved_port

from profilehouse.sources.forge.client import ForgeError, LimitError
from profilehouse.sources.forge.hosts import named_hosts
from profilehouse.sources.forge.kinds import open_forge, repos_of


@pytest.fixture(autouse=True)
def one_repository(hub):
    hub.repos["acme/tide"] = [issue(1, None)]


def listed(hub, *excluded, forks=False, archived=False):
    with hub.open() as forge:
        return repos_of(forge, "acme", excluded, forks=forks, archived=archived)


def once(*answer):
    return lambda count, _: answer if count == 1 else None


def test_an_organization_is_listed_without_forks_and_archives_unless_they_are_asked_for(hub):
    hub.page_size = 2
    hub.repos |= {path: [] for path in ("acme/fork", "acme/old", "acme/Docs-Site", "birch/x")}
    assert listed(hub) == ["acme/Docs-Site", "acme/tide"]
    assert listed(hub, "docs-*", forks=True) == ["acme/fork", "acme/tide"]
    assert listed(hub, "acme/t*", "*site", archived=True) == ["acme/old"]


@pytest.mark.parametrize(
    ("answer", "seconds"),
    [
        ((502, "<html>Bad gateway</html>", {}), 0.5),
        ((403, {"message": "A secondary rate limit."}, {"Retry-After": "7"}), 7),
        ((403, {"message": "A secondary rate limit."}, {}), 60),
        ((200, {"errors": [{"message": "A secondary rate limit."}]}, {}), 60),
        ((429, "Slow down", {"Retry-After": "3"}), 3),
    ],
)
def test_a_passing_fault_or_limit_is_waited_out_aloud(hub, pauses, answer, seconds):
    hub.fault = once(*answer)
    assert listed(hub) == ["acme/tide"]
    assert pauses == [seconds]
    assert f"{seconds} s" in hub.told[0]


def test_a_spent_limit_is_waited_out_if_it_ends_soon(hub, pauses):
    hub.fault = once(*spent_limit(100))
    assert listed(hub) == ["acme/tide"]
    assert pauses == [pytest.approx(100, abs=5)]


def test_after_a_long_limit_nothing_more_is_asked(hub, pauses, monkeypatch):
    hub.fault = lambda *_: spent_limit()
    with hub.open() as forge:
        for _ in range(2):
            with pytest.raises(LimitError, match="limit is spent until"):
                forge.default_branch("acme/tide")
    assert (len(hub.requests), pauses) == (1, [])

    monkeypatch.setenv("PROFILEHOUSE_FORGE_WAIT_SECONDS", "3600")
    hub.fault = lambda count, _: spent_limit() if count == 2 else None
    assert listed(hub) == ["acme/tide"]


def test_a_forge_that_is_down_is_tried_four_times_in_all(hub, pauses):
    with reserved_port() as port:
        hub.address = f"http://127.0.0.1:{port}"
        with hub.open() as forge:
            for _ in range(2):
                with pytest.raises(ForgeError, match="Check its address"):
                    forge.default_branch("acme/tide")
    assert len(pauses) == 3


def test_a_redirect_is_followed_only_on_the_same_host(hub):
    hub.fault = once(301, "", {"Location": "/moved/graphql"})
    assert listed(hub) == ["acme/tide"]
    assert [hub.requests[1][key] for key in ("path", "token")] == [
        "/moved/graphql",
        f"Bearer {TOKEN}",
    ]

    with github_server() as other:
        hub.fault = lambda *_: (307, "", {"Location": f"{other.address}/api/graphql"})
        with pytest.raises(ForgeError, match=f"redirects to {other.address}"):
            listed(hub)
    assert other.requests == []


def test_a_proxy_gets_nothing_that_is_meant_for_this_machine(hub, monkeypatch):
    with github_server() as proxy:
        for name in ("no_proxy", "NO_PROXY"):
            monkeypatch.delenv(name, raising=False)
        monkeypatch.setenv("http_proxy", proxy.address)
        assert listed(hub) == ["acme/tide"]
    assert proxy.requests == []


def test_a_refused_token_is_named_by_its_variable_and_never_shown(hub, monkeypatch):
    monkeypatch.setenv("GH_ENTERPRISE_TOKEN", "ghp_expired")
    with pytest.raises(ForgeError, match=r"401.*GH_ENTERPRISE_TOKEN.*Pull requests") as raised:
        listed(hub)
    assert "ghp_expired" not in str(raised.value)


def test_without_its_token_github_is_not_asked(hub, monkeypatch):
    for variable in ("GH_ENTERPRISE_TOKEN", "GITHUB_ENTERPRISE_TOKEN"):
        monkeypatch.delenv(variable, raising=False)
    monkeypatch.setenv("GITHUB_TOKEN", TOKEN)
    with pytest.raises(ForgeError, match=r"Set .*GH_ENTERPRISE_TOKEN.*Pull requests"):
        listed(hub)
    assert hub.requests == []


@pytest.mark.parametrize("body", ["<html>Sign in</html>", "[]", '{"data": {}}'])
def test_another_program_s_answer_is_explained(hub, body):
    hub.fault = once(200, body, {})
    with pytest.raises(ForgeError, match="does not answer as github does"):
        listed(hub)


@pytest.mark.parametrize(
    ("option", "url"),
    [
        ("github", "https://api.github.com/graphql"),
        ("github=acme.ghe.com", "https://api.acme.ghe.com/graphql"),
        ("github=https://hub.example/api/v3", "https://hub.example/api/graphql"),
    ],
)
def test_each_kind_of_github_has_its_own_endpoint(monkeypatch, option, url):
    def send(_, request):
        branch = {"name": str(request.url)}
        return httpx.Response(200, json={"data": {"repository": {"defaultBranchRef": branch}}})

    monkeypatch.setenv("GH_TOKEN", TOKEN)
    monkeypatch.setattr(httpx.Client, "send", send)
    with open_forge(*named_hosts([option]), print) as forge:
        assert forge.default_branch("acme/tide") == url
