import pytest

from profilehouse.errors import ProfilehouseError
from profilehouse.sources.forge.hosts import named_hosts, owner_on_host


@pytest.fixture(autouse=True)
def tokens(monkeypatch):
    monkeypatch.delenv("GH_TOKEN", raising=False)
    for variable in ("GITHUB_TOKEN", "GH_ENTERPRISE_TOKEN", "GITEA_TOKEN"):
        monkeypatch.setenv(variable, f"of-{variable}\n")


def tokens_for(*options):
    return [host.token() for host in named_hosts(options)]


def test_each_token_goes_only_to_its_own_kind_of_host(monkeypatch):
    named = ("github", "github=https://hub.example", "gitea=tea.example")
    assert tokens_for(*named) == ["of-GITHUB_TOKEN", "of-GH_ENTERPRISE_TOKEN", "of-GITEA_TOKEN"]
    monkeypatch.setenv("GH_TOKEN", "first")
    monkeypatch.delenv("GH_ENTERPRISE_TOKEN")
    monkeypatch.delenv("GITHUB_ENTERPRISE_TOKEN", raising=False)
    assert tokens_for("github=HTTP://www.GitHub.com/") == ["first"]
    for other in ("github.com.example", "acme.ghe.com", "github.com:8443"):
        assert tokens_for(f"github=https://{other}") == [None]


def test_a_second_host_of_a_kind_needs_a_variable_of_its_own(monkeypatch):
    named = (
        "gitea=https://one.example",
        "gitea=https://a-b.example:3000",
        "gitea=a.b.example:3000",
    )
    assert tokens_for(*named) == ["of-GITEA_TOKEN", None, None]
    second = named_hosts(named)[1]
    assert "Set GITEA_TOKEN_A__B_EXAMPLE_3000 to" in second.refusal("No", "read access")
    monkeypatch.setenv("GITEA_TOKEN_A__B_EXAMPLE_3000", "own")
    assert tokens_for(*named) == ["of-GITEA_TOKEN", "own", None]


@pytest.mark.parametrize(
    ("host", "is_sent"),
    [("127.0.0.1:3000", True), ("localhost", True), ("[::1]:3000", True), ("tea.example", False)],
)
def test_plain_http_gets_a_token_only_on_this_machine(host, is_sent):
    assert tokens_for(f"gitea=http://{host}") == ["of-GITEA_TOKEN" if is_sent else None]


@pytest.mark.parametrize(
    ("address", "expected"),
    [
        ("https://github.com/acme/", ("github", "acme", "of-GITHUB_TOKEN")),
        ("github.com/orgs/acme/repositories", ("github", "acme", "of-GITHUB_TOKEN")),
        ("https://tea.example/code/acme", ("gitea", "acme", "of-GITEA_TOKEN")),
        ("https://unnamed.example/acme", ("gitea", "acme", None)),
    ],
)
def test_an_organization_s_host_gets_a_token_only_if_it_is_named(address, expected):
    host, owner = owner_on_host(address, named_hosts(["gitea=https://tea.example/code/api/v1"]))
    assert (host.kind, owner, host.token()) == expected


@pytest.mark.parametrize(
    ("option", "cause"),
    [
        ("gitlab", "KIND is github or gitea"),
        ("https://s3cret@tea.example", "KIND is github or gitea"),
        ("gitea", "needs its address"),
        ("gitea=https://github.com", "is no gitea"),
        ("gitea=https://ana:s3cret@tea.example", "Tokens come from the environment"),
        ("gitea=https://tea.example?token=s3cret", "Tokens come from the environment"),
    ],
)
def test_a_wrong_option_is_explained_without_repeating_it(option, cause):
    with pytest.raises(ProfilehouseError, match=cause) as raised:
        named_hosts([option])
    assert "s3cret" not in str(raised.value)


@pytest.mark.parametrize("address", ["https://github.com", "github.com/acme/tide", "tea.example"])
def test_an_address_that_is_no_organization_is_refused(address):
    with pytest.raises(ProfilehouseError, match="names no organization"):
        owner_on_host(address, [])


def test_a_token_that_cannot_be_sent_is_not_shown(monkeypatch):
    monkeypatch.setenv("GITEA_TOKEN", "s3cret\nmore")
    with pytest.raises(ProfilehouseError, match=r"^GITEA_TOKEN holds a space[^3]*$"):
        tokens_for("gitea=tea.example")
