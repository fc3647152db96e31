import random
from datetime import date, timedelta

import pytest

from profilehouse.cli.decision_files import read_decisions
from profilehouse.cli.roster_file import read_roster
from profilehouse.errors import ProfilehouseError
from profilehouse.warehouse.roster import RosterRow


@pytest.fixture
def read(tmp_path):
    def read(text):
        (tmp_path / "staff.csv").write_text(text, encoding="utf-8")
        return read_roster(tmp_path / "staff.csv")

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
    expected = (["AQuill"], "Ana Quill", "acme.example", "Wicks", date(2024, 2, 1), None)
    assert rows == [RosterRow(4, addresses, *expected)]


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
    assert read(f"name,team,from,to\nAna,Wicks,{cells}")[0][-2:] == period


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
