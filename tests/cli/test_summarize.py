import shutil

import pytest
from model_server import model_server
from running import invoke, query, value

import profilehouse
from profilehouse.errors import ProfilehouseError
from profilehouse.sources.language_model import KEY_VARIABLE, LanguageModel

MARKED = "select name from contributors where summary_model = 'tiny' order by name"


def reworded(facts):
    """Bo's gains a colleague whom the facts do not name."""
    return facts + (" They work with Zed." if "wall hook" in facts else " That is all.")


def summarize(warehouse, server, *words):
    model = ("--endpoint", server.endpoint, "--model", "tiny")
    return invoke("summarize", *model, *words, "--warehouse", warehouse)


def test_a_dry_run_shows_the_texts_and_sends_nothing(lantern):
    with model_server(reworded) as server:
        shown = summarize(lantern, server, "Eli", "--dry-run").stdout
    assert "facts:\nContributed to acme/lantern in March 2025." in shown
    assert "It would be 1 request of" in shown
    assert (server.asked, "Eli" in shown) == ([], False)
    assert invoke("summarize", "--warehouse", lantern).exit_code == 2


@pytest.mark.slow
def test_texts_are_checked_marked_kept_and_erased(lantern, tmp_path, monkeypatch):
    monkeypatch.setenv(KEY_VARIABLE, "sesame")
    warehouse = shutil.copy(lantern, tmp_path)
    with model_server(reworded) as server:
        assert summarize(warehouse, server).exit_code == 0
        asked = len(server.asked)
        assert {(one["path"], one["key"]) for one in server.asked} == {
            ("/v1/chat/completions", "Bearer sesame")
        }
        assert query(warehouse, MARKED) == [("Ana Quill",), ("Eli Stone",)]
        assert value(warehouse, "select count(narrative_model) from commits_per_month") == 1
        shown = invoke("show", "Eli", "--warehouse", warehouse).stdout
        assert "That is all. Rewritten by the language model tiny." in " ".join(shown.split())

        assert invoke("rebuild", "--warehouse", warehouse).exit_code == 0
        assert "Nothing to rewrite" in summarize(warehouse, server).stdout
        assert (len(server.asked), len(query(warehouse, MARKED))) == (asked, 2)

    kept = "select count(*) from _kept.rewrites where rewritten like '%strap%'"
    assert value(warehouse, kept) == 1
    assert invoke("forget", "Eli Stone", "--yes", "--warehouse", warehouse).exit_code == 0
    assert value(warehouse, kept) == 0


def test_a_server_that_fails_costs_a_run_only_the_rest_of_the_rewriting(lantern, tmp_path):
    warehouse, digest = shutil.copy(lantern, tmp_path), tmp_path / "out" / "digest.md"
    with model_server(lambda facts: facts if "Maintains" in facts else 500) as server:
        summary = profilehouse.run(
            [], warehouse, endpoint=server.endpoint, model="tiny", digest=digest
        )
    assert "it answered 500" in summary.failure
    assert query(warehouse, MARKED) == [("Ana Quill",)]
    assert digest.read_text().startswith("# acme/lantern: December 2025\n")


@pytest.mark.parametrize(
    ("answer", "cause", "tries"),
    [
        (401, KEY_VARIABLE, 1),
        (429, "429", 3),
        (307, "307", 1),
        (b"<html>", "no chat completion", 1),
    ],
)
def test_a_fault_is_explained_without_the_key(answer, cause, tries, monkeypatch):
    monkeypatch.setenv(KEY_VARIABLE, "sesame")
    with model_server(lambda _: answer) as server, pytest.raises(ProfilehouseError) as raised:
        LanguageModel(f"{server.endpoint}?key=sesame", "tiny").rewrite("Facts.")
    assert (cause in str(raised.value), "sesame" in str(raised.value)) == (True, False)
    assert len(server.asked) == tries


def test_openais_key_goes_to_no_other_server(monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "sesame")
    monkeypatch.delenv(KEY_VARIABLE, raising=False)
    with model_server(lambda _: "<think>Hm.</think> Done.") as server:
        assert LanguageModel(server.endpoint, "tiny").rewrite("Facts.") == "Done."
    assert server.asked[0]["key"] is None


def test_quotation_marks_around_a_whole_answer_are_taken_off():
    with model_server(lambda facts: f'"{facts}"') as server:
        assert LanguageModel(server.endpoint, "tiny").rewrite("Facts.") == "Facts."


def test_a_server_that_refuses_a_temperature_is_asked_without_one():
    with model_server(lambda _: 400 if "temperature" in server.asked[-1] else "Done.") as server:
        model = LanguageModel(server.endpoint, "tiny")
        assert [model.rewrite("One."), model.rewrite("Two.")] == ["Done.", "Done."]
    assert [one.get("temperature") for one in server.asked] == [0, None, None]
