"""Companies' names, confirmed employers, departures and marks, on one invented history."""

import shutil
from datetime import date

import pytest
from repositories import Repo
from running import invoke, query, value

import profilehouse

AUTHORS = {
    "Ana Quill <ana@lumen.example>": ["2025-06-10"],
    "Bo Marsh <bo@lumen.example>": ["2013-01-10"],
    "Cy Moor <7+cymoor@users.noreply.github.com>": ["2025-02-28", "2025-03-01", "2025-05-02"],
    "Di Fenn <di.f@gmail.com>": ["2025-04-10"],
    "Eli Stone <eli@wbw.example>": ["2025-04-11"],
    "Fay Lorne <fay@tallow.example>": ["2025-04-12"],
    "Gus Oake <gus@tallow.example>": ["2025-04-13"],
    "Hal Birk <hal@tallow-old.example>": ["2025-04-14"],
    "Ida Wren <ida@solo.example>": [f"2025-05-{day}" for day in range(10, 25)],
    "Jo Pike <jo@mbp.fritz.box>": ["2025-05-03", "2025-05-04"],
    "Kit Vane <kit@vanity.example>": ["2025-05-05"],
    "Lou Tern <lr@gmail.com>": ["2025-05-06"],
    "lantern-release-ci <ci@gmail.com>": ["2025-05-08"],
    "Max Orr <mo@gmail.com>": ["2025-05-07"],
}
# A clone that ends early. Nan has two domains of one company, and Orla two addresses at her own.
BEHIND = {
    "Pia Holt <pia@glimmer.de>": "2024-07-01",
    "Bo Marsh <bo@lumen.example>": "2024-11-01",
    "Nan Reed <nan@glimmer.com>": "2024-12-01",
    "Nan Reed <nan@glimmer.de>": "2024-12-02",
    "Orla <a@zq7.example>": "2024-12-03",
    "Orla <b@zq7.example>": "2024-12-04",
}
GITDM = {
    "developers_affiliations1.txt": """# The header's remarks: they! come first.
cymoor: cy!mail.example, 7+cymoor!users.noreply.github.com
\tIndependent until 2025-03-01
\tLumen Labs, Inc. from 2025-03-01
cymoor: another.cy!mail.example
\tWrong Ltd
difenn: di.f!gmail.com
\tLumen Labs
eli: eli!wbw.example
\tWax Bee Works Corporation
""",
    "developers_affiliations2.txt": """fay: fay!tallow.example
\tChandlers GmbH
gus: gus!tallow.example
\tChandlers
kit: kit!vanity.example
\tIndependent
lou: lr!gmail.com
\tMoth & Flame S.A.
max: mo!gmail.com
\tMoth and Flame
jo: jo!mbp.fritz.box
\t(Unknown)
nobody: nobody!mail.example
\tLumen
""",
}
STAFF = """Employee #,First Name,Last Name,Job Title,Supervisory Organization,Termination Date
1001,Ana,Quill,Engineer,Payments (Bo Marsh),
1002,Di,Fenn,Engineer,Payments (Bo Marsh),04/30/2025
1003,Cy,Moor,Engineer,Payments (Bo Marsh),04/30/2025
1004,Eli,Stone,Engineer,Search,12/31/2099
1005,Lou,Tern,Engineer,Search,
1006,Lou,Tern,Lawyer,Legal,
"""
EMPLOYERS = "select name, organization from contributors"


def run(warehouse, *arguments):
    done = invoke(*arguments, "--warehouse", warehouse)
    assert done.exit_code == 0, done.output
    return done.stdout


@pytest.fixture(scope="module")
def history(tmp_path_factory):
    folder = tmp_path_factory.mktemp("employers")
    repo = Repo.create(folder / "lantern")
    for day, author in sorted((day, who) for who, days in AUTHORS.items() for day in days):
        repo.commit(author=author, date=f"{day}T12:00:00Z")
    for name, text in (GITDM | {"staff.csv": STAFF}).items():
        (folder / name).write_text(text)
    return profilehouse.run([], folder / "w.duckdb", repos=repo.path).warehouse


@pytest.fixture(scope="module")
def rostered(history):
    warehouse = shutil.copy(history, history.with_name("rostered.duckdb"))
    run(warehouse, "roster", *(history.with_name(name) for name in (*GITDM, "staff.csv")))
    return warehouse


@pytest.fixture(scope="module")
def behind(history):
    warehouse = shutil.copy(history, history.with_name("behind.duckdb"))
    repo = Repo.create(history.with_name("wick"))
    for author, day in BEHIND.items():
        repo.commit(author=author, date=f"{day}T12:00:00Z")
    return profilehouse.run([], warehouse, repos=repo.path).warehouse


def test_a_person_ties_domains_of_one_name_and_a_likely_duplicate_confirms_none(behind):
    sql = "select organization, people, is_confirmed from organizations where company similar to ?"
    assert sorted(query(behind, sql, "(glimmer|zq7).*")) == [
        ("glimmer.de", 2, True),
        ("zq7.example", 2, False),
    ]


def test_nobody_is_said_to_have_stopped_where_their_history_just_ends(behind):
    sql = "select is_quiet, has_history_ended from person_status where name = ?"
    assert query(behind, sql, "Pia Holt") == [(True, False)]
    assert query(behind, sql, "Nan Reed") == [(True, True)]
    assert query(behind, sql, "Bo Marsh") == [(True, True)]  # He was in a fresher one long ago.
    assert "(quiet)" not in run(behind, "repo", "wick")
    assert "no work read after Dec 2024" in " ".join(run(behind, "show", "Nan Reed").split())
    assert "clone is behind" in " ".join(run(behind, "repo", "wick").split())


def test_one_persons_domain_is_counted_but_makes_no_factor(history):
    sql = "select organization, commits, is_confirmed from organizations where commits > 1"
    assert set(query(history, sql)) == {
        ("solo.example", 15, False),
        ("lumen.example", 2, True),
        ("tallow.example", 2, True),
        (None, 8, None),
    }
    assert query(history, "select elephant_factor, affiliated_pct from repo_health") == [
        (None, 73.3)
    ]
    assert query(history, "select distinct affiliated_pct from organizations") == [(73.3,)]
    assert value(history, "select recent_elephant_factor from repo_risk") is None


def test_an_organizations_present_people_are_active(history):
    sql = "select people, current_people from organizations where organization = 'lumen.example'"
    assert query(history, sql) == [(2, 1)]


def test_status_names_those_whose_employer_would_add_the_most(history, rostered):
    shown = run(history, "status")
    assert "Known for 73%" in shown
    assert "For 60% it is a domain that only one person used, such as solo.example (15)" in shown
    assert shown.index("Cy Moor") < shown.index("Jo Pike") < shown.index("Di Fenn")
    assert query(rostered, "select name, commits from unknown_employers") == [("Jo Pike", 2)]


def test_a_company_has_one_name(rostered):
    employers = dict(query(rostered, f"{EMPLOYERS} where not is_bot"))
    assert {name.split()[0]: employer for name, employer in employers.items()} == {
        **dict.fromkeys(("Ana", "Bo", "Cy", "Di"), "lumen.example"),
        **dict.fromkeys(("Fay", "Gus"), "tallow.example"),
        **dict.fromkeys(("Lou", "Max"), "Moth and Flame"),
        **dict.fromkeys(("Jo", "Kit")),
        "Eli": "wbw.example",
        "Hal": "tallow-old.example",
        "Ida": "solo.example",
    }
    sql = "select company, is_confirmed from organizations where organization = ?"
    assert query(rostered, sql, "wbw.example") == [("Wax Bee Works Corporation", True)]


def test_an_old_public_list_yields_to_an_employer_that_it_does_not_know(tmp_path):
    repo = Repo.create(tmp_path / "wick")
    for day, author in [
        ("2019-06-01", "Di Fenn <di@dune.example>"),
        ("2020-06-01", "Di Fenn <di.f@gmail.com>"),
        ("2021-06-01", "Ana Quill <ana@acme.example>"),
        ("2022-06-01", "Ana Quill <aq@gmail.com>"),
        ("2023-06-01", "Ana Quill <ana@birch.example>"),
        ("2023-06-02", "Bo Marsh <bo@temps.example>"),
        ("2023-06-03", "Cy Moor <cm@gmail.com>"),
        ("2023-06-04", "Cy Moor <cy@cedar.example>"),
        ("2023-06-05", "Di Fenn <di@dune.example>"),
    ]:
        repo.commit(author=author, date=f"{day}T12:00:00Z")
    (tmp_path / "old.txt").write_text(
        "ana: aq!gmail.com\n\tAcme\nbo: bo!temps.example\n\tAcme\ndi: di.f!gmail.com\n\tAcme\n"
        "cy: cm!gmail.com\n\tCedar until 2020-01-01\n\tAcme from 2020-01-01\n"
    )
    warehouse = profilehouse.run([], tmp_path / "w.duckdb", repos=repo.path).warehouse
    run(warehouse, "roster", tmp_path / "old.txt")
    sql = "select organization from commits where name = 'Ana Quill' order by day"
    assert query(warehouse, sql) == [("acme.example",), (None,), ("birch.example",)]
    sql = "select distinct organization from commits where name != 'Ana Quill'"
    assert query(warehouse, sql) == [("acme.example",)]


def test_a_login_outranks_an_address_in_somebody_elses_entry(tmp_path):
    repo = Repo.create(tmp_path / "wick")
    repo.commit(author="Bo Marsh <bm@gmail.com>")
    for number, (author, fork) in enumerate([("AnaQ", "anaq"), ("Cy Moor", "difenn")]):
        repo.git("switch", "-c", fork)
        repo.commit(author=f"{author} <{author[:2].lower()}7@gmail.com>")
        repo.git("switch", "-")
        repo.git("merge", "--no-ff", fork, "-m", f"Merge pull request #{number + 1} from {fork}/a")
    (tmp_path / "list.txt").write_text(
        "eli: eli!wbw.example, an7!gmail.com, bm!gmail.com\n\tWrong Ltd\n"
        "fay: fay!tallow.example, bm!gmail.com\n\tWrong Too\n"
        "anaq: anaq!users.noreply.github.com\n\tLumen · Internship\n"
        "difenn: difenn!users.noreply.github.com\n\tWrong Again\n"
    )
    warehouse = profilehouse.run([], tmp_path / "w.duckdb", repos=repo.path).warehouse
    run(warehouse, "roster", tmp_path / "list.txt")
    sql = "select name, organization from affiliations where source = 'roster'"
    assert query(warehouse, sql) == [("AnaQ", "Lumen")]


def test_a_roster_tells_names_by_their_marks(tmp_path):
    repo = Repo.create(tmp_path / "wick")
    repo.commit(author="Lê Văn Hưng <h1@gmail.com>")
    repo.commit(author="Le Van Hung <h1@gmail.com>")
    repo.commit(author="Tran Thi Hoa <h2@gmail.com>")
    repo.commit(author="Phạm Văn Dũng <h3@gmail.com>")
    repo.commit(author="Đỗ Thị Lan <h4@gmail.com>")
    (tmp_path / "staff.csv").write_text(
        "name,team\nLê Văn Hùng,Pay\nTrần Thị Hoa,Pay\nPham Van Dung,Pay\nLan Đỗ Thị,Pay\n"
    )
    warehouse = profilehouse.run([], tmp_path / "w.duckdb", repos=repo.path).warehouse
    run(warehouse, "roster", tmp_path / "staff.csv")
    found = query(warehouse, "select name from affiliations where team = 'Pay' order by name")
    assert found == [("Phạm Văn Dũng",), ("Tran Thi Hoa",), ("Đỗ Thị Lan",)]


def test_an_until_is_not_included(rostered):
    sql = "select organization from commits where name = 'Cy Moor' order by day"
    assert query(rostered, sql) == [(None,), ("lumen.example",), ("lumen.example",)]


def test_a_termination_is_a_departure_unless_it_is_to_come_or_they_worked_since(rostered):
    sql = "select name, is_active, is_quiet from person_status where has_left"
    assert query(rostered, sql) == [("Di Fenn", False, False)]


def test_a_dry_run_shows_columns_and_matches_and_loads_nothing(history):
    before = history.read_bytes()
    shown = " ".join(run(history, "roster", history.with_name("staff.csv"), "--dry-run").split())
    for words in (
        "Employee # staff number First Name given name",
        "Supervisory Organization team Termination Date termination date Ignored: Job Title",
        "Dry run: 4 of 6 rows matched 4 people.",
        "by name: team Payments, left on 2025-04-30",
        "as could a namesake in the file",
    ):
        assert words in shown
    assert history.read_bytes() == before


@pytest.mark.slow
def test_companies_and_marks_outlast_an_erasure_and_are_undone(rostered, tmp_path):
    warehouse = shutil.copy(rostered, tmp_path)
    run(warehouse, "company", "Moth & Flame", "tallow-old.example", "Chandlers")
    run(warehouse, "mark", "Ida Wren", "bot")
    run(warehouse, "mark", "ana@lumen.example", "left", "--on", "2025-06-10")
    run(warehouse, "mark", "lantern-release-ci", "human")
    run(warehouse, "forget", "Kit Vane", "--yes")
    sql = "select people, commits from organizations where organization = 'tallow-old.example'"
    assert query(warehouse, sql) == [(5, 5)]
    assert query(warehouse, f"{EMPLOYERS} where is_bot") == [("Ida Wren", None)]
    assert query(warehouse, "select name from key_people where name = 'Ida Wren'") == []
    assert value(warehouse, "select has_left from person_status where name = 'Ana Quill'")
    assert value(warehouse, "select left_on from decisions where kind = 'left'") == date(
        2025, 6, 10
    )

    run(warehouse, "undo", 2, 3, 4, 5)
    for sql in (EMPLOYERS, "select name, has_left, is_bot from person_status"):
        but_kit = f"{sql} where name != 'Kit Vane' order by all"
        assert query(warehouse, but_kit) == query(rostered, but_kit)
