"""Summaries and narratives of one small history, worked out on paper."""

import duckdb
import pytest
from running import query, value

from profilehouse.warehouse.scripts import script


def narrative(warehouse, name, month):
    sql = "select narrative from commits_per_month where name = ? and month = ?::date"
    return value(warehouse, sql, name, f"2025-{month}-01")


def summary(warehouse, name):
    return value(warehouse, "select summary from contributors where name = ?", name)


def test_a_summary_tells_role_subjects_main_work_and_news(lantern):
    assert summary(lantern, "Ana Quill") == (
        "Maintains acme/lantern, where in the last year they wrote 46% of the commits, merged 5 "
        "changes by others and made 3 of the 4 releases. Since 2025 they have worked mainly on "
        "new features and tests, in Python. They added a bright mode and a dimmer dial. "
        "Recently they added a timer."
    )


def test_a_narrative_groups_related_commits_and_leads_with_work_not_upkeep(lantern):
    assert narrative(lantern, "Ana Quill", "01") == (
        "In acme/lantern they added a dimmer dial. They fixed a leak in the glass. "
        "They also worked on code style."
    )


def test_each_sentence_keeps_its_commits(lantern):
    sql = """
        select list(subject order by day) from sentence_commits
        where name = 'Ana Quill' and month = '2025-01-01' group by position order by position
    """
    assert query(lantern, sql) == [
        (["feat: add a dimmer dial (#1)", "feat: turn the dimmer dial by hand"],),
        (["fix: fix leak in the glass"],),
        (["style: reformat every line"],),
    ]
    assert value(lantern, "select min(evidence_commits) from sentences") == 1


def test_what_lasted_and_was_built_on_comes_first_and_reverted_work_is_not_claimed(lantern):
    assert "They added a wall hook, a stand" in summary(lantern, "Bo Marsh")
    assert "horn" not in summary(lantern, "Bo Marsh") + narrative(lantern, "Bo Marsh", "07")


def test_an_agents_commit_is_told_as_such_and_does_not_lead(lantern):
    assert narrative(lantern, "Bo Marsh", "09") == (
        "In acme/lantern they added an oil gauge (through an AI agent)."
    )
    assert summary(lantern, "Bo Marsh").index("gauge") > summary(lantern, "Bo Marsh").index("hook")


def test_the_commits_of_one_merge_are_one_piece(lantern):
    assert narrative(lantern, "Eli Stone", "03") == (
        "In acme/lantern they added a carrying strap. They fixed slipping hooks."
    )


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("Cy Moor", "Co-authored a change to acme/lantern in January 2025."),
        ("Di Fenn", "Reviewed a change to acme/lantern in June 2025."),
        (
            "devin-ai-integration[bot]",
            "An automated account that has worked on acme/lantern in September 2025.",
        ),
    ],
)
def test_somebody_with_no_work_of_their_own_gets_one_sentence(lantern, name, text):
    assert summary(lantern, name) == text


def test_no_summary_is_long_or_quotes_anything(town):
    texts = [text for (text,) in query(town, "select git_summary from dim_contributor") if text]
    assert max(len(text.split()) for text in texts) <= 100
    assert not set('“”"#:') & set("".join(texts))


def test_a_topic_is_not_named_beside_a_longer_one_that_holds_it():
    db = duckdb.connect()
    db.execute("""
        create table work_commits as
        select 1 contributor_id, range commit_id, date '2025-01-01' "month", '' subject, '' area
        from range(4);
        create table work_pieces as select 1 contributor_id;
        create table bridge_commit_skill as from range(4) c (commit_id), range(3) s (skill_id);
        create table work_skills as
        select 1 contributor_id, skill_id, 'topic' category, wording, false is_part, skill_id place
        from (values (0, 'protection'), (1, 'wind protection'), (2, 'oil')) t (skill_id, wording);
        create table work_roles as
        select 1 contributor_id, false is_bot, false is_current, false is_partly_read
    """)
    db.execute(script("load/macros"))
    ((_, sentence, _),) = db.execute(script("staging/work_subjects")).fetchall()
    assert sentence == "They worked on wind protection and oil."
