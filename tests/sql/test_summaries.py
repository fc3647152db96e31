"""Summaries and narratives of one small history, worked out on paper."""

import re

import pytest
from repositories import ANA, BO, Repo, lines
from running import query, value

import profilehouse

AGENT = "devin-ai-integration[bot] <1+devin-ai-integration[bot]@users.noreply.github.com>"
CY = "Cy Moor <cy@cedar.example>"
DI = "Di Fenn <di@cedar.example>"


def code(count, name):
    return lines(count, f"{name} =")


@pytest.fixture(scope="module")
def told(tmp_path_factory):
    """The warehouse, and a function that puts each commit's name in place of its short hash."""
    folder = tmp_path_factory.mktemp("summaries")
    repo = Repo.create(folder / "lantern", remote="https://forge.example/acme/lantern.git")
    names = {}

    def commit(name, day, message, files, author=ANA, **options):
        sha = repo.commit(message, files, author=author, date=f"2025-{day}T12:00:00Z", **options)
        names[sha[:7]] = name
        return sha

    commit("hook", "01-02", "feat: hang it from a hook", {"hook.py": code(90, "h")}, BO)
    commit("dial", "01-03", "feat: add a dimmer dial (#1)", {"dial.py": code(40, "d")})
    commit("turn", "01-04", "feat: turn the dimmer dial by hand", {"hand.py": code(5, "t")})
    commit("soot", "01-05", "fix(glass): keep soot off", {"glass.py": code(2, "g")}, coauthors=[CY])
    commit("tidy", "01-06", "style: reformat every line", {"hook.py": code(900, "H")})
    commit("wick", "06-01", f"docs: explain how to trim\n\nReviewed-by: {DI}", {"a.md": "Trim.\n"})
    horn = commit("horn", "07-01", "feat: sound a fog horn", {"horn.py": code(50, "f")}, BO)
    commit("undo", "08-01", f"Revert it all\n\nThis reverts commit {horn}.", {"horn.py": None}, BO)
    commit("fuel", "09-01", "feat: show the oil level", {"oil.py": "o=1\n"}, AGENT, coauthors=[BO])
    warehouse = folder / "profiles.duckdb"
    profilehouse.run([], warehouse, repos=[str(repo)])
    return warehouse, lambda text: re.sub(r"\b[0-9a-f]{7}\b", lambda sha: names[sha[0]], text)


def narrative(told, name, month):
    warehouse, named = told
    sql = "select narrative from commits_per_month where name = ? and month = ?::date"
    return named(value(warehouse, sql, name, f"2025-{month}-01"))


def summary(told, name):
    warehouse, named = told
    return named(value(warehouse, "select summary from contributors where name = ?", name))


def test_a_narrative_groups_related_commits_and_leads_with_work_not_upkeep(told):
    assert narrative(told, "Ana Quill", "01") == (
        "Worked on “add a dimmer dial” (dial and 1 related commit). "
        "Fix: “glass: keep soot off” (soot). "
        "4 commits to acme/lantern, especially in dial.py and hand.py: "
        "2 features, 1 fix and 1 tidy-up."
    )


def test_the_related_commits_can_be_listed(told):
    sql = """
        select subject from commits
        where piece = (select piece from commits where subject like '%(#1)') order by authored_at
    """
    assert query(told[0], sql) == [
        ("feat: add a dimmer dial (#1)",),
        ("feat: turn the dimmer dial by hand",),
    ]


def test_a_summary_says_where_what_with_what_and_lately(told):
    assert summary(told, "Ana Quill") == (
        "Worked on acme/lantern from January 2025 to June 2025, "
        "especially in dial.py and hand.py. "
        "Main work: “add a dimmer dial” (Jan 2025, dial and 1 related commit). "
        "Most recently: “explain how to trim” (Jun 2025, wick). Used Python and Markdown. "
        "5 commits: 2 features, 1 fix, 1 change to docs and 1 tidy-up."
    )


def test_reverted_work_is_said_to_be_and_is_not_main_work(told):
    assert "“sound a fog horn” (horn, later reverted)" in narrative(told, "Bo Marsh", "07")
    assert "Main work: “hang it from a hook” (Jan 2025, hook)." in summary(told, "Bo Marsh")


def test_an_agents_commit_is_told_as_such_and_not_again_as_coauthored(told):
    assert narrative(told, "Bo Marsh", "09") == (
        "Worked on “show the oil level” (fuel, by an agent). "
        "1 commit to acme/lantern, in oil.py. An AI agent made it for them."
    )
    assert summary(told, "Bo Marsh").endswith("An AI agent made 1 of these for them.")


def test_somebody_with_no_commit_gets_a_line_on_their_credits(told):
    assert summary(told, "Cy Moor") == (
        "Co-authored 1 commit by others in acme/lantern in January 2025: "
        "“glass: keep soot off” (soot)."
    )
    assert summary(told, "Di Fenn") == (
        "Reviewed 1 commit by others in acme/lantern in June 2025: “explain how to trim” (wick)."
    )
