"""The main paths in Firefox. Playwright drives only its own build of it, so Selenium does."""

import shutil

import pytest
from running import invoke
from selenium.webdriver import ActionChains, Firefox, FirefoxOptions, FirefoxService, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def firefox():
    program, driver = (
        shutil.which("firefox-esr") or shutil.which("firefox"),
        shutil.which("geckodriver"),
    )
    assert program and driver, "This test needs firefox and geckodriver on the PATH."
    options = FirefoxOptions()
    options.binary_location = program
    options.add_argument("--headless")
    # It looks up no name, so it reaches none of its maker's services.
    options.set_preference("network.dns.disabled", True)
    options.set_preference("network.proxy.type", 0)
    # With the driver's path given, Selenium downloads nothing and reports nothing.
    with Firefox(options, FirefoxService(driver)) as browser:
        browser.implicitly_wait(30)
        yield browser


def texts(browser, selector):
    script = "return [...document.querySelectorAll(arguments[0])].map(one => one.textContent)"
    return browser.execute_script(script, selector) or []  # Nothing while a page is loading.


def until(browser, selector, text):
    WebDriverWait(browser, 30).until(lambda _: text in "".join(texts(browser, selector)))


def test_search_open_a_person_then_their_commits_and_come_back(firefox, works):
    firefox.get((works.site / "index.html").as_uri())
    firefox.find_element(By.CSS_SELECTOR, ".barlayer .point")
    firefox.find_element(By.NAME, "q").send_keys("pandas in kiln", Keys.ENTER)
    until(firefox, "#count", "3 people")
    assert texts(firefox, "#results .name") == ["Ana Quill", "Eve Stone", "Aaron Abel"]
    firefox.find_element(By.LINK_TEXT, "Ana Quill").send_keys(Keys.ENTER)
    until(firefox, "h1", "Ana Quill")
    firefox.find_element(By.CSS_SELECTOR, ".barlayer .point")
    firefox.find_element(By.LINK_TEXT, "Sep 2025").send_keys(Keys.ENTER)
    until(firefox, "#commits", "feat: read row group 9 (#9)")
    firefox.back()
    WebDriverWait(firefox, 30).until(lambda _: firefox.switch_to.active_element.text == "Sep 2025")


def test_the_map_tells_of_a_folder_and_a_table_sorts(firefox, works):
    firefox.get((works.site / f"repos/{works.ids['acme/kiln']}.html").as_uri())
    doors = firefox.find_element(By.XPATH, "//*[@class='slicetext'][contains(., 'doors')]")
    firefox.execute_script("arguments[0].scrollIntoView({block: 'center'})", doors)
    ActionChains(firefox).click(doors).perform()
    until(firefox, ".map .picked", "Known by: Bo Marsh")
    firefox.find_element(By.CSS_SELECTOR, "[aria-label=People] th button").click()
    assert texts(firefox, "[aria-label=People] tbody th a")[0] == "Aaron Abel"


def test_a_narrowed_report_finds_a_folder_and_lists_its_peoples_commits(firefox, works, tmp_path):
    invoke("report", tmp_path, "--contributor", "Ana Quill", "--warehouse", works.warehouse)
    firefox.get((tmp_path / "people.html").as_uri() + "?q=src/store")
    until(firefox, "#folders", "Ask Ana Quill, Eve Stone")
    assert texts(firefox, "#results .name") == ["Ana Quill"]
    firefox.find_element(By.CSS_SELECTOR, "#folders .path").send_keys(Keys.ENTER)
    until(firefox, "#commits", "feat: read row group 9 (#9)")


def test_a_narrow_window_has_every_column_in_view(firefox, works):
    firefox.set_window_size(500, 800)
    firefox.get((works.site / "risk.html").as_uri())
    script = """return Math.max(...[...document.querySelectorAll("td")]
        .map(cell => cell.getBoundingClientRect().right))"""
    assert 0 < firefox.execute_script(script) <= 500
