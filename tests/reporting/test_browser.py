import re

import pytest
from pages import page
from playwright.sync_api import expect
from running import invoke, save

import profilehouse

pytestmark = pytest.mark.slow

SHAPES = ".barlayer .point, .slice"
PHONE = {"width": 360, "height": 740}
OF_PAGES = ("index", "quality", "repos/1")
BROKEN_WORDS = r"""() => [...document.querySelectorAll("main a, main bdi")]
    .flatMap(link => [...link.childNodes]).filter(node => node instanceof Text)
    .flatMap(node => [...node.data.matchAll(/\p{L}+/gu)].filter(word => {
        const range = new Range();
        range.setStart(node, word.index);
        range.setEnd(node, word.index + word[0].length);
        return range.getClientRects().length > 1;
    }).map(String))"""


def found(tab):
    return tab.locator("#results .name")


def test_search_open_a_person_and_see_the_chart_by_keyboard(tab):
    tab.get_by_label("Search people").fill("varnh")
    tab.keyboard.press("Enter")
    expect(found(tab)).to_have_text(["Odile Varnhagen"])
    tab.get_by_label("no longer active").focus()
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


def test_the_folder_map_shows_who_knows_what_and_follows_dark_mode(tab, from_git):
    tab.goto((from_git.site / "repos/1.html").as_uri())
    plot = tab.locator(".map .plot")
    expect(plot.locator(".slice", has_text="switch")).to_contain_text("Zoë Brandtø")
    expect(plot.locator(".slice", has_text="src")).to_contain_text("Ana Quill")
    expect(plot.locator(".slice", has_text="<b>shade")).to_have_count(1)
    shape = plot.locator(".slice", has_text="switch").locator("path")
    expect(shape).to_have_css("fill", "rgb(247, 191, 109)")
    tab.emulate_media(color_scheme="dark")
    expect(shape).to_have_css("fill", "rgb(143, 93, 20)")
    expect(tab.locator("body")).to_have_css("background-color", "rgb(15, 20, 28)")


def test_a_tap_on_the_map_tells_who_knows_the_folder_and_back_keeps_it(browser, works):
    with browser.new_page(viewport=PHONE, has_touch=True, offline=True) as tab:
        tab.goto((works.site / f"repos/{works.ids['acme/kiln']}.html").as_uri())
        plot, picked = tab.locator(".map .plot"), tab.locator(".map .picked")
        plot.locator(".slice", has_text="doors").tap()
        expect(picked).to_contain_text("Known by: Bo MarshNext best: No credible successor")
        visit_and_come_back(tab, picked.get_by_role("link", name="Bo Marsh"))
        assert plot.evaluate("plot => plot.data[0].level") == "/doors"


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


def test_each_kind_of_page_fits_a_phone_and_draws_its_charts(tab, reported, from_git, works):
    tab.set_viewport_size(PHONE)
    hostile = reported.site / f"people/{reported.ids[reported.hostile]}.html"
    files = [*works.site.glob("*.html"), *works.site.glob("*/1.html"), hostile]
    files += [from_git.site / "teams/1.html", *(reported.site / f"{n}.html" for n in OF_PAGES)]
    for file in files:
        tab.goto(file.as_uri())
        assert tab.evaluate("document.documentElement.scrollWidth") == 360, file
        for plot in tab.locator(".plot:visible").all():
            expect(plot.locator(SHAPES).first).to_be_attached()
        edges = tab.locator(".listing td:visible").evaluate_all(
            "cells => cells.map(cell => cell.getBoundingClientRect().right)"
        )
        assert max(edges, default=0) <= 360, file
        if file.is_relative_to(works.site):
            assert tab.evaluate(BROKEN_WORDS) == [], file


def test_long_lists_come_a_page_at_a_time_and_back_keeps_the_place(tab, tmp_path):
    names = [f"Pérson {number:03}" for number in range(120)]
    warehouse, site = tmp_path / "people.duckdb", tmp_path / "site"
    profilehouse.run(save(tmp_path / "pages", **{name: page(name) for name in names}), warehouse)
    invoke("report", site, "--warehouse", warehouse)
    more, listed = (
        tab.get_by_role("button", name="Show more", exact=True),
        tab.locator("tbody th a:visible"),
    )

    tab.goto((site / "people.html").as_uri())
    more.click()
    expect(found(tab)).to_have_text(names[:100])
    expect(found(tab).nth(50)).to_be_focused()
    visit_and_come_back(tab, found(tab).nth(90))

    tab.goto((site / "organizations/0.html").as_uri())
    expect(listed).to_have_count(8)
    tab.get_by_label("Find by name").fill("PERSON 119")
    expect(listed).to_have_text(["Pérson 119"])
    tab.get_by_label("Find by name").clear()
    more.click()
    expect(listed.nth(8)).to_be_focused()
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
    expect(link).to_be_focused()
