"""The report of one git history, whose answers can be worked out on paper."""

import shutil

import duckdb
from running import invoke
from sites import WebPage, assert_all_linked, titled

from profilehouse.queries.attention import stopped_people

FORGES = ["https://git.example/acme/lamp"]


def test_the_overview_opens_with_what_needs_attention(from_git):
    overview = WebPage(from_git.site / "index.html").text
    answers = (
        "1 of 1 repository acme/lamp Ana Quill · 76.5% of its last year’s commits",
        "2 people worked in the three months to 20 Dec 2024",
        "Ana Quill lampco.com 4 commits Zoë Brandtø 1",
        "1 regular has gone quiet Bo Marsh 3 commits · tidewater.com Apr 2024",
        "Made with AI See all 5.9%",
        "Commits 16 and 1 by agents",
    )
    places = [overview.index(answer) for answer in answers]
    assert places == sorted(places)
    assert "Organizations See all" not in overview  # No domain is confirmed.
    assert_all_linked(from_git.site, FORGES)


def test_nobody_has_gone_quiet_whose_history_as_read_ends_with_their_work(from_git, tmp_path):
    warehouse = shutil.copy(from_git.warehouse, tmp_path)
    with duckdb.connect(warehouse) as connection:
        connection.execute("update fact_person_status set has_history_ended = is_quiet")
        assert stopped_people(connection) == []


def test_each_short_list_has_its_full_one(from_git):
    def rows(name):
        return WebPage(from_git.site / f"{name}.html").rows

    assert ["Everything", "165", "acme/lamp", "Ana Quill", "No credible successor"] in rows("risk")
    assert ["Zoë Brandtø", "1", "Unknown", "Dec 2024"] in rows("active")
    assert ["Bo Marsh", "Apr 2024", "Quiet", "3", "3", "tidewater.com"] in rows("quiet")
    assert ["Dec 2024", "0.0%", "33.3%", "3"] in rows("ai")
    assert ["Go", "1", "Language"] in rows("skills")


def test_the_overview_charts_how_many_people_committed_in_each_month(from_git):
    months = WebPage(from_git.site / "index.html").table("Month", "People")
    assert "".join(row[1] for row in months) == "122211111112"


def test_a_report_from_git_has_no_empty_card_and_no_words_of_pages(from_git):
    for file in from_git.site.rglob("*.html"):
        assert 'class="missing"' not in file.read_text(), file
        text = WebPage(file).text.lower()
        said = [word for word in ("sample", " cut ", "certain", "saved page") if word in text]
        assert said == [], file


def test_a_repository_names_its_people_and_areas(from_git):
    lamp = titled(from_git.site / "repos", "acme/lamp")
    assert lamp.table("Key person") == [["Ana Quill", "76.5%", "78.8%", "Dec 2024"]]
    assert ["src/flame/", "130", "1", "Ana Quill", "No credible successor", "0.0%"] in lamp.rows
    assert ["Commits that declare AI", "5.9%"] in lamp.table("Measure")


def test_a_person_has_their_areas_and_their_agents_work_and_old_months_are_folded(from_git):
    ana = titled(from_git.site / "people", "Ana Quill")
    assert ana.table("Month", "Commits", "Features", "By an AI agent")[-1][1::2] == ["1", "1"]
    assert "flame/ in acme/lamp 13 commits, the last in Dec 2024; wrote 100% of its" in ana.text
    assert ["src/flame/", "130", "acme/lamp", "No credible successor"] in ana.rows
    assert ["Python", "13", "Dec 2024"] in ana.table("Language")
    assert "10 earlier months Oct 2024" in ana.text


def test_a_team_has_a_page_and_narrows_the_report(from_git, tmp_path):
    lamps = titled(from_git.site / "teams", "Lamps")
    assert "Active people 2 of 2 in all Commits 15 and 1 by agents" in lamps.text
    assert "16 commits by 2 people" in lamps.text
    assert lamps.table("Month")[:2] == [["Jan 2024", "1", "0"], ["Feb 2024", "2", "0"]]
    assert "Ana Quill a key person of acme/lamp" in lamps.text

    written = invoke("report", tmp_path, "--team", "lamps", "--warehouse", from_git.warehouse)
    assert "2 people" in written.stdout
    assert_all_linked(tmp_path, FORGES)
    lamp = titled(tmp_path / "repos", "acme/lamp")
    assert "It still names outsiders" in lamp.text
    assert ["switch/", "20", "Zoë Brandtø", "No credible successor"] in lamp.rows
    assert [row[0] for row in lamp.table("Name", "Commits in the last year")] == [
        "Ana Quill",
        "Bo Marsh",
    ]
