import random
from datetime import date, timedelta

import pytest

from profilehouse.errors import ProfilehouseError
from profilehouse.schemas.roster import STILL_THERE, RosterRow
from profilehouse.sources.lists.decision_files import read_decisions
from profilehouse.sources.lists.rosters import read_roster


@pytest.fixture
def read(tmp_path):
    def read(text):
        (tmp_path / "staff.csv").write_text(text, encoding="utf-8")
        return read_roster([tmp_path / "staff.csv"]).rows

    return read


def test_a_personnel_export_is_read_as_it_comes(read):
    rows = read(
        "Staff list\n\n#;Department;Team;Manager Email;First Name;Last Name;Work E-mail;"
        "Personal email;GitHub;Company;Hire Date;End date\n"
        "1;R&D;Wicks;bo@acme.example;Ana;Quill;ana@acme.example;aq@mail.example;"
        "https://forge.example/AQuill/;https://www.Acme.example/;01.02.2024;present\n"
        "2;R&D;;;Cy;Moor;;;;n/a;;\n"
    )
    addresses = ["ana@acme.example", "aq@mail.example"]
    expected = (["AQuill"], ["Ana Quill"], "acme.example", "Wicks", date(2024, 2, 1), None)
    assert rows == [
        RosterRow("staff.csv", 4, addresses, *expected, STILL_THERE),
        RosterRow("staff.csv", 5, [], [], ["Cy Moor"], left_on=STILL_THERE),
    ]


@pytest.mark.parametrize(
    ("header", "cells"),
    [
        ("Employee #,First Name,Last Name,Department,Termination Date", "#1001,Ana,Quill,Pay"),
        ("Employee,Given name,Surname,Business Unit,Leaving date", "E1001,Ana Sofia,Quill,Pay"),
        ("Employee ID,Worker,Supervisory Organization,Term Date", "7,Ana Quill (7),Pay (Bo (8))"),
        (
            "Person Number,Legal Name - First Name,Preferred Name - First Name,"
            "Legal Name - Last Name,Manager Name,Org Unit,Last Day of Work",
            "7,Anastasia,Ana,Quill,Bo Marsh,Pay",
        ),
        ("Staff No.,Employee Name,Home Department,Employment End Date", "7,Ana Quill,Pay"),
        ("EMPLID,USERNAME,NAME,DEPT_DESCR,TERMINATION_DT", "7,aquill,Ana M. Quill,Pay"),
        ("Pers.No.,First name (legal),Name,Current department,End Date", "7,Ana,Quill,Pay"),
        ("Badge #,Name [Required],Team,Terminated,Actual Termination Date", "7,Ana Quill,Pay,Yes"),
        ("Personalnummer,Vorname,Nachname,Abteilung,Austrittsdatum", "7,Ana,Quill,Pay"),
    ],
)
def test_the_columns_of_personnel_systems(read, header, cells):
    left, there = read(f"{header}\n{cells},2025-04-30\n{cells},")
    assert ("Ana Quill" in left.names, "Bo Marsh" in left.names, left.logins) == (True, False, [])
    assert (left.team, left.entry, left.left_on) == ("Pay", 2, date(2025, 4, 30))
    assert (there.entry, there.last_day, there.left_on) == (2, None, STILL_THERE)


def test_a_header_may_give_the_order_of_its_dates(read):
    (row,) = read("name,team,Term Date (DD/MM/YYYY)\nAna,Pay,04/05/2025")
    assert row.left_on == date(2025, 5, 4)


def test_in_older_gitdm_files_a_job_starts_where_another_ends(read):
    rows = read("aq: a!b.example\n\tCedar\n\tAcme until 2016-01-01\n\tBirch until 2018-01-01")
    starts = {"Acme": None, "Birch": date(2016, 1, 1), "Cedar": date(2018, 1, 1)}
    assert {row.organization: row.first_day for row in rows} == starts


def test_an_address_in_the_wrong_gitdm_entry_is_dropped(read):
    rows = read(
        "anaquill: aq!acme.example\n\tAcme\n"
        "bomarsh: bo!birch.example, anaquill7!mail.example\n\tBirch\n"
        "anaquill-work: ana.quill!cedar.example, aq!cedar.example\n\tCedar\n"
        "wick: anaquill!dune.example\n\tDune\n"
    )
    assert [row.addresses for row in rows[1:]] == [
        ["bo@birch.example"],
        ["ana.quill@cedar.example", "aq@cedar.example"],
        ["anaquill@dune.example"],
    ]


def test_only_remarks_are_passed_over(read):
    rows = read("id,name,team\n# From HR, in May\n#N/A,Ana,Pay\n#todo\n#7,Bo,Pay")
    assert [row.names for row in rows] == [["Ana"], ["Bo"]]


def test_a_termination_before_the_hire_date_is_of_an_earlier_job(read):
    (row,) = read("name,team,hire date,termination date\nAna,Pay,2024-01-01,2020-05-05")
    assert (row.first_day, row.last_day, row.left_on) == (date(2024, 1, 1), None, STILL_THERE)


@pytest.mark.parametrize(("indent", "end"), [("\t", "\n"), ("    ", " \r\n")])
def test_gitdm(read, indent, end):
    lines = [
        "# A remark: with! signs",
        "AQuill*: ana!acme.example, 7+wick!users.noreply.github.com",
        f"{indent}Work from Home Ltd. until 2019-03-01",
        f"{indent}NotFound from 2019-03-01 until 2020-01-01",
        f"{indent}Acme.example from 2020-01-01",
        "Bo Marsh: bo!birch.example",
        f"{indent}灯笼科技",
    ]
    ana = ["ana@acme.example", "7+wick@users.noreply.github.com"], ["aquill", "wick"], ()
    assert [row[1:-1] for row in read(end.join(lines))] == [
        (3, *ana, "Work from Home Ltd.", None, None, date(2019, 2, 28), None, 2),
        (5, *ana, "acme.example", None, date(2020, 1, 1), None, None, 2),
        (7, ["bo@birch.example"], [], (), "灯笼科技", None, None, None, None, 6),
    ]


@pytest.mark.parametrize(
    ("cells", "period"),
    [
        ("2024-02,2024-02", (date(2024, 2, 1), date(2024, 2, 29))),
        ("2023,2023", (date(2023, 1, 1), date(2023, 12, 31))),
        ("Mar 2024,9999-12-31", (date(2024, 3, 1), None)),
        ("03/2024,04/2024", (date(2024, 3, 1), date(2024, 4, 30))),
        ("45292,2024-03-04 00:00:00", (date(2024, 1, 1), date(2024, 3, 4))),
        ("01/02/2024,25/12/2024", (date(2024, 2, 1), date(2024, 12, 25))),
        ("01/02/2024,12/25/2024", (date(2024, 1, 2), date(2024, 12, 25))),
    ],
)
def test_dates(read, cells, period):
    (row,) = read(f"name,team,from,to\nAna,Wicks,{cells}")
    assert (row.first_day, row.last_day, row.left_on) == (*period, None)


@pytest.mark.parametrize("form", ["%Y-%m-%d", "%d/%m/%Y", "%m/%d/%y", "%d %b %Y", "%Y%m%d"])
def test_any_day_is_read_back_in_any_usual_form(read, form):
    days = [date(2000, 1, 1) + timedelta(n) for n in random.Random(1).sample(range(9000), 50)]
    rows = read("name,team,start\n" + "".join(f"Ana,Wicks,{day:{form}}\n" for day in days))
    assert [row.first_day for row in rows] == days


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("name,team,start\nAna,Wicks,01/02/2024", 'staff.csv:2: The date "01/02/2024" is ambig'),
        ("name,team,start\nAna,Wicks,Mar-24", 'staff.csv:2: The date "Mar-24" cannot be read'),
        ("name,team,start,end\nAna,Wicks,2025,2024", "staff.csv:2: It ends on 2024-12-31"),
        ("badge;floor\n7;2", "Its columns are badge, floor. A roster needs .* email, login"),
        ("ana: a!b.example\n\tAcme from 2020-13-45", "staff.csv:2: The date"),
        ("name,team\nAna,", "gives nobody an organization or a team"),
    ],
)
def test_a_fault_is_named_with_its_place(read, text, message):
    with pytest.raises(ProfilehouseError, match=message):
        read(text)


def test_a_decision_file_with_other_columns_is_told_the_expected_ones(tmp_path):
    (file := tmp_path / "staff.csv").write_text("email,company\nana@acme.example,acme.example\n")
    message = "Its columns are email, company.*contributor_id,organization.*profilehouse roster"
    with pytest.raises(ProfilehouseError, match=message):
        read_decisions(file, ["contributor_id", "organization"])
