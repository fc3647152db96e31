"""One small collection, whose figures can be worked out on paper, and its report."""

import shutil
from types import SimpleNamespace

import pytest
from full_warehouse import AGENT
from pages import cut_before, page
from playwright.sync_api import sync_playwright
from repositories import ANA, BO, Repo, lines
from running import invoke, query, save
from works import write_works

import profilehouse

HOSTILE = """../</script><img src=x onerror=alert(1)>"{{7*7}}"""


def invented_pages():
    busy = {"2025-04": (5, 2), "2025-02": (3, 1), "2025-01": (1, 0)}
    return {
        "odile": page("Odile Varnhagen", organization="quill.example", members=("Tam Oakes",)),
        "zoe": page(
            "Zoë Brandtø",
            {"2025-04": (20, 3)},
            repos=("quillworks/inkpot", "tidewater/sluice"),
            skills=("Debugging",),
            languages=("Java",),
            organization="tide.example",
        ),
        "cut": cut_before(page("Casimir Holt", busy, repos=("holt/kiln",)), "February 2025"),
        "hostile": page(
            HOSTILE,
            {"2025-02": (7, 1)},
            repos=("tidewater/weir",),
            languages=("JavaScript",),
            summary="<script>alert(2)</script>",
        ),
        "bot": page(
            "tidy[bot]", {"2025-03": 900}, repos=("bots/only",), organization="bots.example"
        ),
        "<i>junk": "Nothing but a shopping list.",
    }


def git_profiles(folder):
    repo = Repo.create(folder / "lamp", remote="https://git.example/acme/lamp.git")
    repo.commit("feat: add a wick", {"wick.py": lines(5)}, author=ANA, coauthors=[BO])
    repo.commit("fix: trim it", {"wick.py": lines(4)}, author=ANA, date="2025-03-05T12:00:00Z")
    assert invoke("git", repo, "--out", folder / "git").exit_code == 0
    return folder / "git"


@pytest.fixture(scope="session")
def reported(tmp_path_factory):
    folder = tmp_path_factory.mktemp("reported")
    warehouse, site = folder / "people.duckdb", folder / "the site #1"
    sources = [save(folder / "pages", **invented_pages()), git_profiles(folder)]
    profilehouse.run(sources, warehouse, workers=1)
    assert invoke("report", site, "--warehouse", warehouse).exit_code == 0
    ids = dict(query(warehouse, "select name, contributor_id from contributors"))
    return SimpleNamespace(warehouse=warehouse, site=site, ids=ids, hostile=HOSTILE)


def lamp_history(folder):
    """Ana carries 2024. Bo leaves in April. Zoë comes in December, as does Ana's agent."""
    repo = Repo.create(folder / "lamp", remote="https://git.example/acme/lamp.git")
    ana, bo = "Ana Quill <ana@lampco.com>", "Bo Marsh <bo@tidewater.com>"
    for month in range(1, 13):
        date = f"2024-{month:02}-10T12:00:00Z"
        files = {f"src/flame/step{month}.py": lines(10, f"step{month}")}
        repo.commit(f"feat: light <b>wick</b> {month}", files, author=ana, date=date)
        if month in (2, 3, 4):
            repo.commit("Add a shade", {f"<b>shade/{month}.py": lines(5)}, author=bo, date=date)
    zoe, date = "Zoë Brandtø <5+nightowl@users.noreply.github.com>", "2024-12-20T12:00:00Z"
    repo.commit("Add a switch", {"switch/main.go": lines(20, "go")}, author=zoe, date=date)
    files = {"src/flame/dim.py": lines(10, "dim")}
    repo.commit("feat: dim it", files, author=AGENT, date=date, coauthors=[ana])
    return repo


@pytest.fixture(scope="session")
def from_git(tmp_path_factory):
    """A report with no page behind it."""
    folder = tmp_path_factory.mktemp("from-git")
    warehouse, site = folder / "lamp.duckdb", folder / "site"
    profilehouse.run(warehouse=warehouse, repos=[lamp_history(folder).path], workers=1)
    (folder / "roster.csv").write_text("name,team\nAna Quill,Lamps\nBo Marsh,Lamps\n")
    assert invoke("roster", folder / "roster.csv", "--warehouse", warehouse).exit_code == 0
    assert invoke("report", site, "--warehouse", warehouse).exit_code == 0
    return SimpleNamespace(warehouse=warehouse, site=site)


@pytest.fixture(scope="session")
def works(tmp_path_factory):
    folder = tmp_path_factory.mktemp("works")
    warehouse, site = folder / "works.duckdb", folder / "site"
    profilehouse.run(warehouse=warehouse, repos=write_works(folder), report=site, workers=1)
    ids = dict(query(warehouse, "select name, contributor_id from contributors"))
    ids |= dict(query(warehouse, "select repo, repo_id from dim_repo"))
    return SimpleNamespace(warehouse=warehouse, site=site, ids=ids)


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium")
    assert chromium, "This test needs chromium on the PATH."
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=["--disable-quic"])


@pytest.fixture
def tab(browser, reported):
    """Fails the test on any console message, dialog, failed load or request beyond the disk."""
    tab, faults = browser.new_page(offline=True), []
    tab.on("console", lambda message: faults.append(message.text))
    tab.on("pageerror", lambda error: faults.append(error))
    tab.on("requestfailed", lambda request: faults.append(request.url))
    tab.on("request", lambda request: request.url.startswith("file:") or faults.append(request.url))
    tab.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
    tab.goto((reported.site / "repos.html").as_uri())
    yield tab
    tab.close()
    assert faults == []
