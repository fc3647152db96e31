"""A statement opens the commits behind it, in Chromium."""

import pytest
from playwright.sync_api import expect
from running import invoke, query, value

pytestmark = pytest.mark.slow


def visit(tab, works, kind, name, site=None):
    tab.goto(((site or works.site) / f"{kind}/{works.ids[name]}.html").as_uri())


def test_a_month_opens_its_commits_which_link_to_the_forge(tab, works):
    visit(tab, works, "people", "Ana Quill")
    tab.locator(".history").get_by_role("link", name="Sep 2025").click()
    sha = value(works.warehouse, "select sha from commits where subject like '%(#9)'")
    expect(tab.locator("#commits li")).to_contain_text(["feat: read row group 9 (#9)"])
    for text, path in ((sha[:9], f"commit/{sha}"), ("#9", "pull/9")):
        link = tab.get_by_role("link", name=text)
        expect(link).to_have_attribute("href", f"https://github.com/acme/kiln/{path}")


def test_without_a_forge_the_commits_are_listed_all_the_same(tab, works):
    visit(tab, works, "repos", "local/shed")
    tab.get_by_role("link", name="rack/").first.click()
    expect(tab.locator("#commits li")).to_contain_text(["Add a shelf (#7)"] * 2)
    expect(tab.locator("a[href^=http]")).to_have_count(0)


@pytest.mark.parametrize("name", ["index", "active", "ai", "repos/1", "organizations/1", "Ana"])
def test_a_count_opens_as_many_commits(tab, works, name):
    name = f"people/{works.ids['Ana Quill']}" if name == "Ana" else name
    tab.goto((works.site / f"{name}.html").as_uri())
    links = tab.locator("a[href*='commits.html']").evaluate_all(
        "all => all.map(link => [link.href, link.textContent.split(' of ')[0]])"
    )
    counts = [(href, text) for href, text in links if text.isdigit()]
    assert counts
    for href, count in counts:
        tab.goto(href)
        expect(tab.locator("#count"), href).to_have_text(f"{count} commit" + "s" * (count != "1"))


@pytest.mark.parametrize("name", ["Ana Quill", "Eve Stone", "digest"])
def test_a_sentence_opens_the_commits_that_it_rests_on(tab, works, name):
    name = f"people/{works.ids[name]}" if name in works.ids else name
    tab.goto((works.site / f"{name}.html").as_uri())
    links = tab.locator(".behind").evaluate_all("all => all.map(a => [a.href, a.dataset.label])")
    assert links
    for href, count in links[:4]:
        tab.goto(href)
        expect(tab.locator("#count"), href).to_have_text(count)


def test_an_experts_reason_opens_what_they_reviewed(tab, works):
    visit(tab, works, "repos", "acme/kiln")
    tab.get_by_role("link", name="10 reviews").first.click()
    expect(tab.locator("#count")).to_have_text("10 commits")


def test_a_bar_tells_its_month_and_links_to_it(tab, works):
    visit(tab, works, "people", "Bo Marsh")
    tab.locator(".plot").click()
    tab.locator(".picked").get_by_role("link", name="Jun 2025").click()
    expect(tab.locator("#commits li")).to_contain_text(["door", "door"])


def test_a_list_is_filtered_and_a_strange_address_is_only_text(tab, works):
    page = (works.site / "commits.html").as_uri()
    tab.goto(page)
    tab.get_by_label("Find by subject").fill("HINGE")
    expect(tab.locator("#commits li")).to_contain_text(["Oil a hinge"])
    tab.goto(f"{page}?repo=../x&person=0&skill=<img src=x>&month=soon")
    expect(tab.locator("#count")).to_have_text("0 commits")
    expect(tab.locator("img")).to_have_count(0)


def test_a_narrowed_report_says_whose_commits_it_lists_and_finds(tab, works, tmp_path):
    invoke("report", tmp_path, "--org", "acme.example", "--warehouse", works.warehouse)
    visit(tab, works, "repos", "acme/kiln", tmp_path)
    tab.get_by_role("link", name="doors/").first.click()
    expect(tab.locator("#count")).to_have_text("0 commits")
    expect(tab.locator(".heading")).to_contain_text("Only those that this report’s people wrote")
    tab.goto((tmp_path / "people.html").as_uri() + "?q=pandas")
    sql = "select name from contributors where organization = 'acme.example' order by commits desc"
    expect(tab.locator("#results .name")).to_have_text([n for (n,) in query(works.warehouse, sql)])
    tab.locator(".evidence").get_by_role("link").first.click()
    expect(tab.locator("#count")).to_have_text("10 commits")
    tab.set_viewport_size({"width": 360, "height": 740})
    for file in (*tmp_path.glob("*.html"), *tmp_path.glob("*/*.html")):
        tab.goto(file.as_uri())
        expect(tab.get_by_text("This report is narrowed")).to_be_visible()
        assert tab.evaluate("document.documentElement.scrollWidth") == 360, file
