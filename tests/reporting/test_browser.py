import re
import shutil

import pytest
from pages import page
from playwright.sync_api import expect, sync_playwright
from running import invoke, save, value

import profilehouse

pytestmark = pytest.mark.slow

SHAPES = ".barlayer .point, .slice"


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


def found(tab):
    return tab.locator("#results a")


def test_search_open_a_person_and_see_the_chart_by_keyboard(tab):
    tab.get_by_label("Search people").fill("varnh")
    tab.keyboard.press("Enter")
    expect(found(tab)).to_have_text(["Odile Varnhagen"])
    tab.get_by_label("Order").focus()
    tab.keyboard.press("Tab")
    with tab.expect_navigation():
        tab.keyboard.press("Enter")
    expect(tab.locator("h1")).to_have_text("Odile Varnhagen")
    tab.wait_for_load_state()
    plot = tab.locator(".plot")
    drawn = plot.evaluate("plot => plot.data.map(trace => trace.y)")
    assert drawn[:3] == [[2, 0, 4, None], [1, 0, 1, None], [None, None, None, 1]]
    plot.hover()
    expect(plot.locator(".hovertext")).to_contain_text("Commits: ")
    tab.get_by_text("Figures as a table").press("Enter")
    expect(tab.get_by_role("row", name="Apr 2025 unknown")).to_be_visible()


@pytest.mark.parametrize(
    ("fields", "names"),
    [
        ({"q": "ZOE brandto"}, ["Zoë Brandtø"]),
        ({"q": "inkpot"}, ["Odile Varnhagen", "Zoë Brandtø"]),
        ({"q": "rust quill.example"}, ["Odile Varnhagen"]),
        ({"q": "inkpot, java"}, ["Zoë Brandtø"]),
        ({"skill": "java"}, ["Zoë Brandtø"]),
        ({"repo": "sluice", "org": "tide"}, ["Zoë Brandtø"]),
        ({"q": "(["}, []),
    ],
)
def test_search_by_name_skill_repository_and_organization(tab, fields, names):
    tab.get_by_role("link", name="People", exact=True).click()
    expect(found(tab)).to_have_count(7)
    for name, text in fields.items():
        tab.locator(f"#search [name={name}]").fill(text)
    expect(found(tab)).to_have_text(names)
    tab.reload()
    expect(found(tab)).to_have_text(names)


def test_a_hostile_name_stays_text(tab, reported):
    tab.get_by_label("Search people").fill(reported.hostile)
    tab.keyboard.press("Enter")
    expect(found(tab)).to_have_text([reported.hostile])
    expect(tab.locator("img")).to_have_count(0)
    with tab.expect_navigation():
        found(tab).click()
    expect(tab.locator("h1")).to_have_text(reported.hostile)
    expect(tab.locator("img, main script")).to_have_count(0)


def test_search_knows_synonyms_logins_and_teams(tab, from_git):
    for asked, names in (
        ("q=golang", ["Zoë Brandtø"]),
        ("q=@nightowl", ["Zoë Brandtø"]),
        ("team=lamps", ["Ana Quill", "Bo Marsh"]),
    ):
        tab.goto((from_git.site / "people.html").as_uri() + f"?{asked}")
        expect(found(tab)).to_have_text(names)


def test_a_bar_opens_the_people_whom_it_counts(tab, demo):
    """In the demo, people know skills that they did not use in each of their repositories."""
    site = demo.with_suffix(".duckdb.report")
    query = "select repo_id from repo_health where source = 'page' order by contributors desc, repo"
    pages = ("index", "organizations/1", "teams/1", f"repos/{value(demo, query + ' limit 1')}")
    for name in pages:
        tab.goto((site / f"{name}.html").as_uri())
        bars = tab.locator(".bars li:has(a[href*='skill='])").evaluate_all(
            "all => all.map(li => [li.querySelector('a').href, li.querySelector('b').innerText])"
        )
        assert bars
        for link, people in bars[:4]:
            tab.goto(link)
            assert tab.locator("#count").inner_text().split()[0] == people, link


def test_the_folder_map_shows_who_knows_what_and_follows_dark_mode(tab, from_git):
    tab.goto((from_git.site / "repos/1.html").as_uri())
    plot = tab.locator(".map .plot")
    expect(plot.locator(".slice", has_text="switch")).to_contain_text("Zoë Brandtø")
    expect(plot.locator(".slice", has_text="<b>shade")).to_have_count(1)
    shape = plot.locator(".slice", has_text="switch").locator("path")
    expect(shape).to_have_css("fill", "rgb(247, 191, 109)")
    tab.emulate_media(color_scheme="dark")
    expect(shape).to_have_css("fill", "rgb(143, 93, 20)")
    expect(tab.locator("body")).to_have_css("background-color", "rgb(15, 20, 28)")


def test_a_table_sorts_by_any_column(tab, from_git):
    tab.goto((from_git.site / "repos/1.html").as_uri())
    table = tab.get_by_role("group", name="People", exact=True)
    for column, names in (
        ("Last active", "Ana Zoë Bo"),
        ("Last active", "Bo Ana Zoë"),
        ("Commits", "Ana Bo Zoë"),
        ("Commits", "Zoë Bo Ana"),
        ("Name", "Ana Bo Zoë"),
    ):
        table.get_by_role("button", name=re.compile(rf"^{column}\W*$")).click()
        expect(table.locator("tbody th")).to_contain_text(names.split())


def test_each_kind_of_page_fits_a_phone_and_draws_its_charts(tab, reported, from_git):
    tab.set_viewport_size({"width": 360, "height": 740})
    hostile = reported.site / f"people/{reported.ids[reported.hostile]}.html"
    files = [*from_git.site.glob("*.html"), *from_git.site.glob("*/1.html")]
    for file in (*files, hostile, reported.site / "index.html", reported.site / "quality.html"):
        tab.goto(file.as_uri())
        assert tab.evaluate("document.documentElement.scrollWidth") == 360, file
        for plot in tab.locator(".plot").all():
            expect(plot.locator(SHAPES).first).to_be_attached()
        edges = tab.locator(".listing td:nth-child(2):visible").evaluate_all(
            "cells => cells.map(cell => cell.getBoundingClientRect().right)"
        )
        assert max(edges, default=0) <= 360, file


def test_long_lists_come_a_page_at_a_time_and_back_keeps_the_place(tab, tmp_path):
    names = [f"Pérson {number:03}" for number in range(120)]
    warehouse, site = tmp_path / "people.duckdb", tmp_path / "site"
    profilehouse.run(save(tmp_path / "pages", **{name: page(name) for name in names}), warehouse)
    invoke("report", site, "--warehouse", warehouse)
    more, listed = tab.get_by_role("button", name="Show more"), tab.locator("tbody th a:visible")

    tab.goto((site / "people.html").as_uri())
    more.click()
    expect(found(tab)).to_have_text(names[:100])
    expect(found(tab).nth(50)).to_be_focused()
    visit_and_come_back(tab, found(tab).nth(90))

    tab.goto((site / "organizations/0.html").as_uri())
    expect(listed).to_have_count(20)
    tab.get_by_label("Find by name").fill("PERSON 119")
    expect(listed).to_have_text(["Pérson 119"])
    tab.get_by_label("Find by name").clear()
    more.click()
    expect(listed).to_have_text(names)
    expect(more).to_be_hidden()
    visit_and_come_back(tab, listed.nth(110))


def visit_and_come_back(tab, link):
    name = link.inner_text()
    link.click()
    expect(tab.locator("h1")).to_have_text(name)
    tab.wait_for_load_state()
    tab.go_back()
    expect(link).to_have_text(name)
    expect(link).to_be_in_viewport()
