import json
import random
import re
import shutil
import textwrap
from datetime import datetime
from email.message import EmailMessage

import pytest
from containers import html_of, members_of, rows_of, tar_of, zip_of
from pages import page

from profilehouse.sources.files.files import find_files
from profilehouse.sources.files.pages import PAGE_LIMIT

SUMMARY = (
    "Zoë moved Vec<T> & its C# bindings to snake_case_names in one quill-works/ink. " * 3 + "Ok"
)
PAGE = page("Zoë Ash", summary=SUMMARY, organization="quill.example", members=("Tam Orrery",))
URL, DAY = "https://pages.example/zoe", datetime(2024, 3, 15)
HEADINGS = re.compile(
    r"^(Zoë Ash|Overall Statistics|Work History|March 2025|Languages Used)$", re.M
)
MARKDOWN = HEADINGS.sub(r"## \1", PAGE)


def mhtml_of(html, image=b"png"):
    message = EmailMessage()
    message["From"], message["Date"] = "<Saved by Blink>", "Fri, 15 Mar 2024 01:00:00 +0100"
    message.add_related(html, "html", cte="quoted-printable", headers=[f"Content-Location: {URL}"])
    message.add_related("<p>A frame</p>", "html")
    message.add_related(image, "image", "png")
    return message.as_bytes()


@pytest.mark.parametrize(
    ("saved", "url", "date"),
    [
        (html_of(PAGE).encode("cp1252"), None, None),
        (f"<!-- saved from url=(0025){URL} -->\n{html_of(PAGE)}".encode(), URL, None),
        (mhtml_of(html_of(PAGE)), URL, DAY),
        (mhtml_of(html_of(PAGE), bytes(PAGE_LIMIT)), URL, DAY),
        (MARKDOWN.encode(), None, None),
        (MARKDOWN.replace("\n", "\r\n").encode(), None, None),
        (HEADINGS.sub(r"\n\1\n=====", PAGE).encode(), None, None),
        (HEADINGS.sub(r"**\1**", PAGE).encode(), None, None),
        (
            MARKDOWN.replace("_", r"\_").replace("Tam Orrery", "[Tam Orrery](/t)").encode(),
            None,
            None,
        ),
        (MARKDOWN.replace(SUMMARY, textwrap.fill(SUMMARY, 78)).encode(), None, None),
        (f'---\nurl: "{URL}"\ncrawled_at: 2024-03-15\n---\n{MARKDOWN}'.encode(), URL, DAY),
        (f"Title: Zoë\n\nURL Source: {URL}\n\nMarkdown Content:\n{MARKDOWN}".encode(), URL, None),
    ],
    ids=range(12),
)
def test_markup_gives_the_rows_of_the_plain_text(tmp_path, saved, url, date):
    (member,) = members_of(tmp_path, "saved", saved)
    assert (member.url, member.captured_at, member.note) == (url, date, None)
    assert rows_of(member.text) == rows_of(PAGE)


def test_plain_text_with_marks_in_its_prose_or_title_is_left_as_it_is(tmp_path):
    text = "# saved by hand\n" + page(summary="# 1 fix: **kwargs** in __init__\n- [a](b)")
    assert members_of(tmp_path, "a.md", text.encode())[0].text == text


def test_page_saved_before_it_was_drawn_says_so(tmp_path):
    shell = f"<html><nav>Exceeds</nav><p>Loading...</p><script>draw({json.dumps(PAGE)})</script>"
    for saved in (shell.encode(), mhtml_of(shell)):
        assert "before its content was drawn" in members_of(tmp_path, "a", saved)[0].problem


@pytest.mark.parametrize(
    "whole", [html_of(PAGE).encode(), mhtml_of(html_of(PAGE)), MARKDOWN.encode()], ids=range(3)
)
def test_damaged_markup_gives_a_text_or_a_reason(tmp_path, whole):
    rng = random.Random(0)
    for place in rng.sample(range(len(whole)), 40) + rng.sample(range(400), 40):
        for data in (whole[:place], whole[:place] + rng.randbytes(2) + whole[place + 2 :]):
            (member,) = members_of(tmp_path, "a", data)
            assert bool(member.text and member.text.encode()) != bool(member.problem)


def test_the_folder_beside_a_saved_page_is_clutter_and_its_namesakes_are_not(tmp_path):
    names = ["Zoë_files/a.css", "Zoë.html", "Zoë_files/frame.html", "page_files/b.html"]
    entries = [(name, b"text") for name in names] + [("repo/reading/commits.parquet", b"PAR1")]
    for name in names:
        (tmp_path / "in" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "in" / name).write_text("text")
    for found in (
        find_files([str(tmp_path / "in")]),
        members_of(tmp_path, "a.zip", zip_of(entries)),
        members_of(tmp_path, "a.tar", tar_of(entries)),
    ):
        assert [each.path.rpartition("/")[2] for each in found] == ["Zoë.html", "b.html"]


@pytest.mark.slow
def test_what_chromium_saves_of_a_page_drawn_by_a_script_loads(tmp_path):
    from playwright.sync_api import sync_playwright

    drawn = json.dumps(html_of(PAGE).partition("</script>")[2])
    shell = f'<!DOCTYPE html><meta charset="utf-8"><body><script>document.body.innerHTML = {drawn}'
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        tab = browser.new_page(offline=True)
        tab.route(
            "**", lambda route: route.fulfill(body=f"{shell}</script>", content_type="text/html")
        )
        tab.goto(URL)
        html = tab.content()
        mhtml = tab.context.new_cdp_session(tab).send("Page.captureSnapshot")["data"]
    (as_html,) = members_of(tmp_path, "a.html", html.encode())
    (as_mhtml,) = members_of(tmp_path, "a.mhtml", mhtml.encode())
    assert rows_of(as_html.text) == rows_of(as_mhtml.text) == rows_of(PAGE)
    assert (as_mhtml.url, bool(as_mhtml.captured_at)) == (URL, True)
