import re
import shlex
import shutil
import subprocess

import pytest
from pages import page
from repositories import Repo
from running import cli, invoke, save, value
from sites import WebPage, assert_all_linked, titled

import profilehouse
from profilehouse.queries.contents import contents_of
from profilehouse.reporting.rendering import Page, Renderer

FORGES = ["https://git.example/acme/lamp"]


def person(reported, name, site=None):
    return WebPage((site or reported.site) / f"people/{reported.ids[name]}.html")


@pytest.fixture
def narrowed(reported, tmp_path):
    def write(*options):
        return invoke("report", tmp_path / "site", *options, "--warehouse", reported.warehouse)

    return write


def test_every_page_is_linked_and_no_link_is_dead(reported):
    assert_all_linked(reported.site, FORGES)
    assert len(list(reported.site.glob("people/*"))) == 7


def test_a_whole_page_shows_every_section(reported):
    odile = person(reported, "Odile Varnhagen")
    for shown in (
        "Looked after the quillworks/inkpot repository",
        "Commits 6 Features 2 Bug fixes 0 Lines of code 1,234 Active months 2",
        "2 features (100%)",
        "People in the same organization 12 Tam Oakes",
        "Mar 2025 4 commits · 1 feature Tidied the queue during 03 of 2025.",
        "Correctness 91.0% Maintainability 82.5%",
        "Programming languages Rust Technical skills Caching Profiling",
        "quillworks/inkpot Jan 2025 – Mar 2025 · 2 active months",
        "Some who share a repository Zoë Brandtø",
    ):
        assert shown in odile.text
    assert "Missing" not in odile.text


def test_a_quiet_month_is_zero_and_an_unseen_one_unknown(reported):
    assert person(reported, "Odile Varnhagen").rows[1:] == [
        ["Jan 2025", "2", "1"],
        ["Feb 2025", "0", "0"],
        ["Mar 2025", "4", "1"],
        ["Apr 2025", "unknown", "unknown"],
    ]


def test_a_chart_starts_at_the_first_commit(reported):
    assert person(reported, "Zoë Brandtø").table("Month") == [["Apr 2025", "20", "3"]]


def test_what_a_cut_page_lacks_is_missing(reported):
    cut = person(reported, "Casimir Holt")
    assert [row[1] for row in cut.rows[1:]] == ["unknown", "unknown", "unknown", "5"]
    for section in ("Quality metrics", "Technical skills", "Repositories contributed to"):
        assert f"{section} Missing" in cut.text
    assert "only 1 of 3 active months" in cut.text


def test_people_from_git_lack_scores_but_nothing_is_called_missing(reported):
    author, coauthor = person(reported, "Ana Quill"), person(reported, "Bo Marsh")
    assert "Generated from the commits" in author.text
    assert "Quality metrics" not in author.text
    assert "Commits 0 Co-authored 1 of others’ commits" in coauthor.text
    assert "Missing" not in author.text + coauthor.text


def test_the_overview_leaves_bots_out(reported):
    overview = WebPage(reported.site / "index.html")
    assert "6 people in 5 repositories, Jan 2025 – Apr 2025, leaving out 1 bot" in overview.text
    assert f"Commits {6 + 20 + 9 + 7 + 2} " in overview.text
    assert ["Apr 2025", "20", "5"] in overview.rows


def test_what_no_page_shows_is_not_zero(reported):
    assert ["Jan 2025", "3", "unknown"] in WebPage(reported.site / "index.html").rows
    assert "Organizations 0" not in titled(reported.site / "repos", "tidewater/weir").text


@pytest.mark.slow
def test_a_stray_old_month_stretches_no_chart_and_a_cut_in_the_last_list_shows(tmp_path):
    whole = page("Tam Oakes", {"2025-02": 3}, repos=("oakes/loom",))
    cut = whole[: whole.rindex("Technical Skills")] + "Technical Skills\n\nAPI D"
    pages = save(tmp_path / "pages", old=page("Wren Halloway", {"2021-10": 1}), cut=cut)
    profilehouse.run(pages, tmp_path / "people.duckdb", workers=1)
    invoke("report", tmp_path / "site", "--warehouse", tmp_path / "people.duckdb")
    for file in tmp_path.glob("site/**/*.html"):
        assert "Nov 2021" not in WebPage(file).text
    assert "Oct 2021 1 commit" in titled(tmp_path / "site/people", "Wren").text
    tam = titled(tmp_path / "site/people", "Tam")
    assert "The saved page is incomplete" in tam.text
    assert "Skills missing" in tam.text


def test_a_repository_from_git_is_charted_by_commits(reported):
    lamp = titled(reported.site / "repos", "acme/lamp")
    assert lamp.table("Month")[:3] == [["Jan 2025", "1"], ["Feb 2025", "0"], ["Mar 2025", "1"]]
    assert "Key people 1" in lamp.text


def test_a_repository_from_pages_has_a_range_of_commits_and_says_what_git_would_add(reported):
    inkpot = titled(reported.site / "repos", "quillworks/inkpot")
    assert "Commits 6 to 26 " in inkpot.text
    assert "too few of its people or commits to tell whom it rests on" in inkpot.text
    assert "would add everybody’s exact commits" in inkpot.text
    assert "factor" not in inkpot.text


def test_names_and_prose_stay_text_everywhere(reported):
    hostile = person(reported, reported.hostile)
    assert reported.hostile in hostile.text
    assert "<script>alert(2)</script>" in hostile.text
    for file in reported.site.rglob("*.html"):
        assert re.fullmatch(r"[a-z]+|\d+", file.stem)
        assert not WebPage(file).tags & {"img"}
    assert "<" not in (reported.site / "assets/people-index.js").read_text()


@pytest.mark.parametrize(("sign", "spelt"), [("\x1b", r"\x1b"), ("\u202e", r"\u202e"), ("é", "é")])
def test_a_control_character_is_spelt_out(reported, sign, spelt):
    with profilehouse.connect(reported.warehouse) as connection:
        render = Renderer(contents_of(connection), {"team": [f"Lamps{sign}"]})
    assert f"Lamps{spelt}<" in render(Page("commits.html", "commits.html", {}))[1].decode()


def test_the_quality_page_names_files_without_their_folders(reported):
    quality = WebPage(reported.site / "quality.html")
    assert "<i>junk.txt" in [row[0] for row in quality.rows]
    assert "Cut short 1" in quality.text
    assert str(reported.site.parent) not in quality.text


def test_the_chart_library_comes_with_its_licence(reported):
    assert b"plotly.js v" in (reported.site / "assets/chart-library.js").read_bytes()[:100]
    licences = (reported.site / "assets/chart-library-licences.txt").read_text()
    assert "MIT License" in licences


@pytest.mark.parametrize(
    ("options", "names"),
    [
        ("--org @Quill.example --org tide.example", ["Odile Varnhagen", "Zoë Brandtø"]),
        ("--repo inkpot --org tide.example", ["Zoë Brandtø"]),
        ("--contributor 'zoe brandto' --contributor holt", ["Zoë Brandtø", "Casimir Holt"]),
        ("--contributor tidy[bot]", ["tidy[bot]"]),
    ],
)
def test_a_narrowed_report_holds_only_its_people(reported, narrowed, tmp_path, options, names):
    site = tmp_path / "site"
    shutil.copytree(reported.site, site)
    assert "stale page" in narrowed(*shlex.split(options)).stdout
    assert_all_linked(site)
    assert {int(file.stem) for file in site.glob("people/*")} == {reported.ids[n] for n in names}
    others = reported.ids.keys() - set(names)
    for file in site.rglob("*.html"):
        text = WebPage(file).text
        assert "This report is narrowed" in text
        assert [name for name in others if name in text] == []
    for name in names:
        assert person(reported, name, site).rows == person(reported, name).rows
    index = (site / "assets/people-index.js").read_text()
    assert ("Odile" in index) == ("Odile Varnhagen" in names)


def test_narrowed_figures_are_of_its_people_or_say_otherwise(narrowed, tmp_path):
    narrowed("--org", "quill.example", "--repo", "quillworks/inkpot")
    overview = WebPage(tmp_path / "site/index.html")
    assert "A sample of 1 person" in overview.text
    assert ["Mar 2025", "4"] in overview.rows
    assert "Correctness 1 person" in overview.text
    inkpot = titled(tmp_path / "site/repos", "quillworks/inkpot")
    assert "In the whole collection People 2 " in inkpot.text


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--org quil.example", 'No organization matches "quil.example". Nearest: quill.example'),
        ("--team Lamps", "Load teams with"),
        ("--repo inkpott", "Nearest: quillworks/inkpot"),
        ('--repo "\'; drop table x --"', "No repository matches"),
        ("--contributor 9999", 'No contributor matches "9999"'),
        ("--contributor an", "people match"),
        ("--org quill.example --repo tidewater/sluice", "Nobody fits"),
    ],
)
def test_an_unknown_value_is_explained_and_writes_nothing(narrowed, tmp_path, options, message):
    result = narrowed(*shlex.split(options))
    assert result.exit_code == 1
    assert message in result.stderr
    assert not (tmp_path / "site").exists()


def test_a_folder_that_cannot_be_made_is_explained(reported, tmp_path):
    (tmp_path / "file").touch()
    result = invoke("report", tmp_path / "file/site", "--warehouse", reported.warehouse)
    assert result.exit_code == 1
    assert "Cannot write the report" in result.stderr


@pytest.mark.slow
def test_forget_names_the_report_and_writing_again_erases_the_person(tmp_path):
    warehouse, site = tmp_path / "people.duckdb", tmp_path / "site"
    profilehouse.run(save(tmp_path / "pages", odile=page()), warehouse, workers=1)

    def files_naming_her():
        assert invoke("report", site, "--warehouse", warehouse).exit_code == 0
        return [file for file in site.rglob("*.*") if b"odile" in file.read_bytes().lower()]

    assert files_naming_her()
    odile = value(warehouse, "select contributor_id from contributors")
    assert f"report: {site}" in invoke("forget", odile, "--yes", "--warehouse", warehouse).stdout
    assert files_naming_her() == []
    assert_all_linked(site)


@pytest.mark.slow
def test_a_partly_read_history_says_so_and_shows_no_quiet_month(tmp_path):
    origin = Repo.create(tmp_path / "origin")
    for month in (1, 1, 2, 4):
        origin.commit(date=f"2025-0{month}-10T12:00:00Z")
    clone = origin.clone(tmp_path / "clone", "--depth=3")
    invoke("git", clone, "--out", tmp_path / "git")
    profilehouse.run(tmp_path / "git", tmp_path / "people.duckdb", workers=1)
    invoke("report", tmp_path / "site", "--warehouse", tmp_path / "people.duckdb")
    for name in ("people/1.html", "repos/1.html"):
        shown = WebPage(tmp_path / "site" / name)
        assert "Only part of the history was read" in shown.text
        assert ["Mar 2025", "unknown"] in [row[:2] for row in shown.rows]


@pytest.mark.slow
def test_real_pages_make_a_whole_site(shared, tmp_path):
    warehouse = tmp_path / "people.duckdb"
    summary = profilehouse.run(shared / "pages", warehouse, workers=1)
    invoke("report", tmp_path / "site", "--warehouse", warehouse)
    assert len(list(tmp_path.glob("site/people/*"))) == summary.contributors
    assert_all_linked(tmp_path / "site")


@pytest.mark.slow
def test_the_demo_ends_with_the_report_and_its_next_steps_work_as_printed(tmp_path):
    off_the_path = {"PATH": str(tmp_path)}
    demo = cli("demo", "--no-orchestrate", "--pages", 60, cwd=tmp_path, env=off_the_path)
    site = tmp_path / "data/demo/demo.duckdb.report"
    assert demo.stdout.split()[-1] == (site / "index.html").as_uri()
    assert_all_linked(site, ["https://forge.example/"])
    steps = [line for line in demo.stdout.splitlines() if "--warehouse" in line]
    assert {"show", "experts", "report"} <= {word for step in steps for word in step.split()}
    for step in steps:
        subprocess.run(step, shell=True, check=True, cwd=tmp_path, env=off_the_path)
    dated = "select max(captured_at) = max(last_month) + interval 1 month from contributors"
    assert value(site.with_suffix(""), dated)
