"""The report of one git history, whose answers can be worked out on paper."""

from repositories import Repo, lines
from running import invoke
from sites import WebPage, assert_all_linked, titled

import profilehouse


def test_the_overview_opens_with_what_needs_attention(from_git):
    overview = WebPage(from_git.site / "index.html").text
    answers = (
        "1 of 1 repository acme/lamp Ana Quill · 76.5% of commits in the year to Dec 2024",
        "2 people committed in Oct 2024 – Dec 2024 Ana Quill lampco.com 4 Zoë Brandtø 1",
        "1 regular stopped in the last year Bo Marsh 3 commits · tidewater.com Apr 2024",
        "Made with AI See all 5.9%",
        "Commits 16 and 1 by agents",
    )
    places = [overview.index(answer) for answer in answers]
    assert places == sorted(places)
    assert_all_linked(from_git.site)


def test_one_persons_domain_does_not_lead_the_overviews_organizations(tmp_path):
    repo = Repo.create(tmp_path / "kiln")
    authors = ["Cy Reed <cy@zq7.example>"] * 3
    authors += ["Ana Quill <ana@acme.example>", "Bo Marsh <bo@acme.example>"]
    for n, author in enumerate(authors):
        repo.commit(f"Add part {n}", {f"{n}.py": lines(3, f"part{n}")}, author=author)
    profilehouse.run(warehouse=tmp_path / "w.duckdb", repos=[repo.path], report=tmp_path / "site")
    assert "has several people. acme.example 2 " in WebPage(tmp_path / "site/index.html").text


def test_each_short_list_has_its_full_one(from_git):
    def rows(name):
        return WebPage(from_git.site / f"{name}.html").rows

    assert ["switch/", "20", "Zoë Brandtø", "acme/lamp", "Nobody active"] in rows("risk")
    assert ["Zoë Brandtø", "1", "Unknown", "Dec 2024"] in rows("active")
    assert ["Bo Marsh", "Apr 2024", "3", "3", "7", "tidewater.com"] in rows("quiet")
    assert ["Dec 2024", "0.0%", "33.3%", "3"] in rows("ai")
    assert ["Go", "1", "Language"] in rows("skills")


def test_nobody_is_quiet_before_their_first_commit_or_long_after_their_last(from_git):
    months = WebPage(from_git.site / "index.html").table("Month", "Active")
    assert "".join(row[1] for row in months) == "122211111112"
    assert "".join(row[2] for row in months) == "000011100000"


def test_a_report_from_git_has_no_empty_card_and_no_words_of_pages(from_git):
    for file in from_git.site.rglob("*.html"):
        assert 'class="missing"' not in file.read_text(), file
        text = WebPage(file).text.lower()
        said = [word for word in ("sample", " cut ", "certain", "saved page") if word in text]
        assert said == [], file


def test_a_repository_names_its_people_areas_and_organizations(from_git):
    lamp = titled(from_git.site / "repos", "acme/lamp")
    assert lamp.table("Name", "Last year’s commits") == [
        ["Ana Quill", "76.5%", "78.8%", "Dec 2024"]
    ]
    assert ["src/flame/", "130", "1", "Ana Quill", "0.0%"] in lamp.table("Folder", "Lines")
    assert ["2024 Q1", "60.0%", "40.0%", "0.0%", "0.0%", "5"] in lamp.table("Period")
    assert ["Commits that declare AI", "5.9%"] in lamp.table("Measure")


def test_a_person_has_their_areas_and_their_agents_work_and_old_months_are_folded(from_git):
    ana = titled(from_git.site / "people", "Ana Quill")
    assert ana.table("Month", "Commits", "Features", "By an AI agent")[-1][1::2] == ["1", "1"]
    assert ["src/flame/", "13", "100.0%", "Dec 2024", "acme/lamp"] in ana.rows
    assert ["src/", "130", "acme/lamp", "Nobody active"] in ana.rows
    assert ["Python", "13", "Dec 2024"] in ana.table("Skill")
    assert "2024 8 more months Aug 2024" in ana.text
    assert "light <b>wick</b>" in ana.text


def test_a_team_has_a_page_and_narrows_the_report(from_git, tmp_path):
    lamps = titled(from_git.site / "teams", "Lamps")
    assert "People 2 Commits 15 and 1 by agents" in lamps.text
    assert "Ana Quill a key person of acme/lamp" in lamps.text

    written = invoke("report", tmp_path, "--team", "lamps", "--warehouse", from_git.warehouse)
    assert "2 people" in written.stdout
    assert_all_linked(tmp_path)
    lamp = titled(tmp_path / "repos", "acme/lamp")
    assert "It still names outsiders" in lamp.text
    assert ["switch/", "20", "Zoë Brandtø", "Nobody active"] in lamp.rows
    assert [row[0] for row in lamp.table("Name", "Commits in the last year")] == [
        "Ana Quill",
        "Bo Marsh",
    ]
