import shutil

import pytest
from pages import page
from playwright.sync_api import expect, sync_playwright
from running import invoke, save

import profilehouse

pytestmark = pytest.mark.slow

PAINTED_PIXELS = """canvas => {
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return data.filter((alpha, index) => index % 4 === 3 && alpha).length;
}"""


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
    tab.goto((reported.site / "index.html").as_uri())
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
    canvas = tab.locator("canvas")
    drawn = canvas.evaluate("canvas => Chart.getChart(canvas).data.datasets.map(set => set.data)")
    assert drawn == [[2, 0, 4, None], [1, 0, 1, None]]
    assert canvas.evaluate(PAINTED_PIXELS) > 10_000
    canvas.hover()
    tooltip = "() => Chart.getChart(document.querySelector('canvas')).tooltip.body?.[0].lines[0]"
    assert tab.wait_for_function(tooltip).json_value().startswith("Commits: ")
    tab.get_by_text("Figures as a table").press("Enter")
    expect(tab.get_by_role("row", name="Apr 2025 unknown")).to_be_visible()


@pytest.mark.parametrize(
    ("fields", "names"),
    [
        ({"q": "ZOE brandto"}, ["Zoë Brandtø"]),
        ({"q": "inkpot"}, ["Odile Varnhagen", "Zoë Brandtø"]),
        ({"q": "rust quill.example"}, ["Odile Varnhagen"]),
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


def test_every_page_fits_a_phone_and_draws_its_charts(tab, reported):
    tab.set_viewport_size({"width": 360, "height": 740})
    for file in reported.site.rglob("*.html"):
        tab.goto(file.as_uri())
        assert tab.evaluate("document.documentElement.scrollWidth") == 360, file
        for canvas in tab.locator("canvas").all():
            assert canvas.evaluate(PAINTED_PIXELS) > 500, file


def test_long_lists_come_a_page_at_a_time(tab, tmp_path):
    names = [f"Person {number:03}" for number in range(120)]
    warehouse, site = tmp_path / "people.duckdb", tmp_path / "site"
    profilehouse.run(save(tmp_path / "pages", **{name: page(name) for name in names}), warehouse)
    invoke("report", site, "--warehouse", warehouse)
    more, listed = tab.get_by_role("button", name="Show more"), tab.locator("#list a:visible")

    tab.goto((site / "people.html").as_uri())
    more.click()
    expect(found(tab)).to_have_text(names[:100])
    expect(found(tab).nth(50)).to_be_focused()

    tab.goto((site / "organizations/0.html").as_uri())
    expect(listed).to_have_count(100)
    tab.get_by_label("Find by name").fill("SON 119")
    expect(listed).to_have_text(["Person 119"])
    tab.get_by_label("Find by name").clear()
    more.click()
    expect(listed).to_have_text(names)
    expect(more).to_be_hidden()
