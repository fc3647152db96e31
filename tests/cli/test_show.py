import json

import pytest
from pages import cut_before, month, page
from repositories import BO, Repo
from running import cli, invoke, save, value

import profilehouse
from profilehouse import write_readings
from profilehouse.cli.chart import activity_chart
from profilehouse.queries.profile import profile_of, profiles_of
from profilehouse.queries.profile_records import ActivityMonth

MARKUP = "[bold]Kit[/bold] :smile: %_'"


@pytest.fixture(scope="module")
def warehouse(tmp_path_factory):
    folder = tmp_path_factory.mktemp("show")
    months = {"2025-01": (2, 1), "2025-03": (10, 2), "2025-04": 5}
    pages = {
        "whole": page("Søren Łukáč", months, organization="acme.example", members=("Di Roe",)),
        "cut": cut_before(page("Bea Lindqvist", months), "January 2025"),
        "bare": cut_before(page("Hal Brandt", months), "Work History"),
        "one": page("Ana Quill", {"2025-01": 3}, ["a/first"]),
        "other": page("Ana Quill", {"2025-01": 8}, ["a/second"]),
        "longer": page("Diana Quiller"),
        "markup": page(MARKUP),
        "digits": page("dev404"),
    }
    repo = Repo.create(folder / "lamp", remote="git@x.example:a/lamp")
    repo.commit(author=BO, date="2023-05-20T12:00:00Z", coauthors=["Cai Reed <cai@acme.example>"])
    write_readings([str(repo)], folder / "in")
    profilehouse.run(save(folder / "in", **pages), folder / "w.duckdb")
    return folder / "w.duckdb"


def show(warehouse, *words):
    return invoke("show", *words, "--warehouse", warehouse)


def lines_of(result):
    return [" ".join(line.split()) for line in result.stdout.splitlines()]


def test_a_whole_profile_has_every_section(warehouse):
    result = show(warehouse, "Søren Łukáč", "--all")
    assert {
        "Looked after the quillworks/inkpot repository over 3 months.",
        "Commits 17",
        "Split 100% features, 0% bugs",
        "Same organization 12",
        "Among them: Di Roe",
        "2 0 10 5",
        "March 2025: 10 commits, 2 features",
        "Tidied the queue during 03 of 2025.",
        "Correctness 91.0% " + "■" * 18,
        "Skills: Caching, Profiling",
        "Jan 2025 to Apr 2025, 3 active months",
    } <= set(lines_of(result))
    assert "missing" not in result.stdout.lower()


def test_what_a_cut_page_lacks_is_shown_as_missing(warehouse):
    lines = lines_of(show(warehouse, "Bea"))
    assert "? ? 10 5" in lines
    assert "Incomplete: the captures show 2 of 3 active months." in lines
    assert lines.count("Missing from the captured page.") == 3
    assert "Named only in the prose: quillworks/inkpot" in lines
    assert lines_of(show(warehouse, "Hal")).count("Missing from the captured page.") == 5


def test_people_from_git_have_no_section_that_only_pages_fill(warehouse):
    author, coauthor = lines_of(show(warehouse, "bo marsh")), lines_of(show(warehouse, "cai"))
    assert {"Languages: Python (1)", "a/lamp May 2023 to May 2023, 1 active month"} <= {*author}
    assert {"As co-author: 1", "No dated commits of their own."} <= {*coauthor}
    assert not {"Quality metrics", "Network"} & {*author, *coauthor}


def test_a_long_profile_is_cut_short_unless_all_is_asked_for(warehouse):
    short = lines_of(show(warehouse, "Søren"))
    assert "For 1 earlier month, add --all, or --since and --until." in short
    assert "January 2025: 2 commits, 1 feature" not in short


@pytest.mark.parametrize(
    ("since", "until", "line"),
    [
        ("2025-Q2", "2025-Q2", "By an AI agent for them 1 1"),
        ("2025-04-16", "2025-04-16", "Commits 1 0"),
        ("2020", "2020-02", "Nothing of theirs is in the warehouse for this period."),
    ],
)
def test_a_period_counts_the_days_in_it(full_warehouse, since, until, line):
    shown = show(full_warehouse, "ana@acme.example", "--since", since, "--until", until)
    assert line in lines_of(shown)


def test_a_period_is_told_by_theme_with_its_own_measures(lantern):
    shown = show(
        lantern, "Bo Marsh", "--since", "2025-H2", "--until", "2025-H2", "--format", "json"
    )
    period = json.loads(shown.stdout)
    assert period["earlier_span"] == {"since": "2025-01-01", "until": "2025-06-30"}
    assert (period["figures"]["commits"], period["earlier"]["commits"]) == (6, 4)
    assert period["figures"]["ai_pct"] == pytest.approx(100 / 7)
    assert period["figures"]["everyone_ai_pct"] == pytest.approx(100 / 13)
    told = {one["theme"]: [p["sentence"] for p in one["pieces"]] for one in period["themes"]}
    assert told == {"Documentation": [], None: ["Added an oil gauge."]}


def test_a_period_tells_whose_work_they_merged(lantern):
    lines = lines_of(show(lantern, "Ana", "--since", "2025-Q1", "--until", "2025-Q1"))
    assert "They merged the work of Eli Stone and Bo Marsh." in lines
    assert "Others' changes merged 3 0" in lines


def test_the_commits_behind_each_sentence_can_be_listed(lantern):
    lines = lines_of(show(lantern, "Eli", "--evidence"))
    start = lines.index("Summary: They added a carrying strap.")
    assert [line.split(maxsplit=2)[2] for line in lines[start + 1 : start + 3]] == [
        "feat: add a carrying strap",
        "feat: add a buckle",
    ]


@pytest.mark.parametrize(
    "flags", [["--since", "03/04/2025"], ["--since", "2025", "--until", "2024"]]
)
def test_an_unclear_or_empty_period_is_refused(warehouse, flags):
    assert show(warehouse, "bo marsh", *flags).exit_code == 2


@pytest.mark.parametrize(
    "words", [["soren lukac"], ["SØREN", "ŁUKÁČ"], ["Lukac\u030c"], ["lukac  soren"], ["sor"]]
)
def test_case_accents_and_word_order_do_not_matter(warehouse, words):
    assert lines_of(show(warehouse, *words))[0] == "Søren Łukáč"


@pytest.mark.parametrize("typed", ["ana quill", "ana"])
def test_several_matches_are_listed_with_what_tells_them_apart(warehouse, typed):
    result = show(warehouse, typed)
    assert result.exit_code == 1
    assert [line.split()[-1] for line in result.stderr.splitlines()[1:3]] == ["a/second", "a/first"]
    assert "2 people match" in result.stderr


@pytest.mark.parametrize("typed", ["Bea Lindkvist", "lindkvist"])
def test_near_names_are_suggested(warehouse, typed):
    result = show(warehouse, typed)
    assert (result.exit_code, result.stdout) == (1, "")
    assert "Nearest: Bea Lindqvist." in result.stderr


@pytest.mark.parametrize("typed", ["404", "9" * 40, "zzz", "_x_", "\udcff", "\u0301"])
def test_what_matches_nobody_is_an_error(warehouse, typed):
    result = show(warehouse, typed)
    assert result.exit_code == 1
    assert "Nobody matches" in result.stderr or "No contributor has the id 404" in result.stderr


def test_a_name_is_printed_as_text(warehouse):
    assert lines_of(show(warehouse, MARKUP))[0] == MARKUP


@pytest.mark.slow
def test_an_id_that_was_merged_away_still_finds_its_person(tmp_path):
    pages = {"a": page("Ana Quill", {"2025-01": 3}), "b": page("A. Quill", {"2025-02": 8})}
    profilehouse.run(save(tmp_path / "in", **pages), warehouse := tmp_path / "w.duckdb")
    invoke("merge", 1, 2, "--warehouse", warehouse)
    kept = value(warehouse, "select contributor_id from contributors")
    result = show(warehouse, 3 - kept)
    assert result.stdout == show(warehouse, kept).stdout != ""
    assert f"now means contributor {kept}" in result.stderr


def test_many_profiles_at_once_equal_each_on_its_own(warehouse, monkeypatch):
    monkeypatch.setattr("profilehouse.queries.profile._BATCH", 4)
    with profilehouse.connect(warehouse) as connection:
        singly = [profile_of(connection, number) for number in range(1, 11)]
        assert list(profiles_of(connection)) == singly
        assert list(profiles_of(connection, [7, 2, 99])) == [singly[1], singly[6]]
        assert profile_of(connection, 99) is None


def test_the_chart_tells_one_commit_from_none_and_from_unknown():
    counts = {"2024-11": None, "2024-12": 0, "2025-01": 1, "2025-02": 400, "2025-03": 200}
    months = [ActivityMonth(month=month(key), commits=n, features=0) for key, n in counts.items()]
    assert list(activity_chart(months, 80)) == [
        "             ███",
        "             ███",
        "             ███ ▄▄▄",
        "             ███ ███",
        " ░░░     ▁▁▁ ███ ███",
        "   ?   0   1 400 200",
        " Nov Dec Jan Feb Mar",
        " '24     '25",
    ]
    assert max(map(len, activity_chart(months, 12))) == 12


@pytest.mark.parametrize("command", [("show", "Bea"), ("experts", "rust")])
def test_answers_import_no_heavy_library(warehouse, command):
    done = cli(*command, "--warehouse", warehouse, env={"PYTHONPROFILEIMPORTTIME": "1"})
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert done.returncode == 0
    assert "duckdb" in imported
    assert not imported & {"polars", "pandera", "prefect", "pandas"}
