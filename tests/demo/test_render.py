import json
import re
from dataclasses import replace
from datetime import date

import pytest

from profilehouse.demo.profiles import InventedCard, InventedMonth, InventedProfile, invent_profile
from profilehouse.demo.render import render_blank_line, render_hoisted, render_prose_only

AS_ANSWERED = (
    *("name", "commits", "features", "bugs", "lines_of_code", "active_months", "network_size"),
    *("organization", "organization_size", "shared_repo_size", "languages", "skills"),
)


def month_of(text):
    return date.fromisoformat(f"{text}-01")


def profile_of(answer, page):
    """The answers hold no prose, so that is taken from the page."""
    narratives = dict.fromkeys(re.findall(r"^\w{3} 1, \d{4}\n*(.+)", page, re.MULTILINE))
    months = zip(answer["months"].items(), narratives, strict=True)
    return InventedProfile(
        **{field: answer[field] for field in AS_ANSWERED},
        summary=re.search(r"(.+)\n+Overall Statistics", page)[1],
        feature_pct=int(re.search(r"(\d+)%Features", page)[1]),
        members=answer["network_members"] or (),
        scores=answer["quality"],
        months=[InventedMonth(month_of(key), **row, narrative=text) for (key, row), text in months],
        cards=[
            InventedCard(
                *(repo["name"], month_of(repo["first_month"]), month_of(repo["last_month"])),
                *(repo["active_months"], repo["languages"], repo["skills"]),
            )
            for repo in answer["repos"]
        ],
    )


@pytest.mark.parametrize(
    ("name", "render"),
    [
        *((f"original/s{number}", render_hoisted) for number in range(5)),
        ("as-saved/p01", render_blank_line),
        ("as-saved/c06", render_blank_line),
        ("as-saved/p05", lambda profile: render_blank_line(profile, footer=False)),
    ],
)
def test_real_page_is_rendered_character_for_character(shared, name, render):
    page = (shared / f"pages/{name}.txt").read_text(encoding="utf-8")
    answer = (shared / f"answers/{name.partition('/')[2]}.json").read_text(encoding="utf-8")
    assert render(profile_of(json.loads(answer), page)) == page


def test_members_stand_under_either_heading():
    profile = replace(
        invent_profile(0, 0),
        network_size=5,
        organization="a.example",
        organization_size=2,
        shared_repo_size=3,
        members=("Ana",),
        members_are_colleagues=True,
    )
    assert "@a.example\n2\nAnaMember\n\nShared Repositories\n\n3\n\nWork" in render_blank_line(
        profile
    )
    shared = render_hoisted(replace(profile, members_are_colleagues=False))
    assert "5 peopleSame Organization\n@a.example2\nShared Repositories\n3\nAnaMember\n" in shared


def test_prose_only_has_the_summary_and_each_narrative_twice():
    profile = invent_profile(0, 3)
    blank, summary, _, *rest = render_prose_only(profile).split("\n")
    assert (blank, summary) == ("", profile.summary)
    assert rest[::2] == rest[1::2] == [month.narrative for month in profile.months]
