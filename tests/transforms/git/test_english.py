import re
from random import Random

import pytest

from profilehouse.transforms.git.english import clause_of
from profilehouse.transforms.git.word_classes import english, is_english


@pytest.mark.parametrize(
    ("title", "clause"),
    [
        ("Add play button to gui (take two)", "added a play button to the GUI"),
        ("Adding `Lease` for expiring entries", "added `Lease` for expiring entries"),
        ("build the replication protocol", "built the replication protocol"),
        ("add masks for calibration", "added masks for calibration"),
        ("Initial timer migration", "added an initial timer migration"),
        ("add travis file", "added the `travis` file"),
        ("add a MS timer", "added the MS timer"),
        ("Rewrites parser", "rewrote the parser"),
        ("store: batch the writes", "batched the writes"),
        ("simplifies wick_size handling", "simplified `wick_size` handling"),
        ("fix race in scheduler, closes #12", "fixed a race in the scheduler"),
        ("add HTTP handler", "added the HTTP handler"),
        ("add ability to filter menu", "added the ability to filter the menu"),
        ("add smoke detector", "added a smoke detector"),
        ("add default args to ctor", "added default arguments to the constructor"),
        ("improve perf of lexer", "improved the performance of the lexer"),
        ("add an new timer", "added a new timer"),
        ("support python 3.12", "added support for Python 3.12"),
        ("initial support for plugins", "added initial support for plugins"),
        ("burner: allow to trim labels", "made it possible to trim labels"),
        ("make timeout configurable", "made the timeout configurable"),
        ('add "low" mode; update docs', "added the `low` mode"),
        ("add timers and fix wicks", "added timers"),
        ("fix timer crash when it is lit", "fixed a timer crash"),
        ("remove unused method shine()", "removed the unused method `shine()`"),
        ("add timers, hooks and labels", "added timers, hooks and labels"),
        ("Add Support For Large Images", "added support for large images"),
    ],
)
def test_a_title_becomes_a_clause_in_the_past(title, clause):
    assert clause_of(title).words == clause


@pytest.mark.parametrize(
    "title",
    [
        "",
        "add",
        "Update wick.py",
        "Fix exception when the wick is wet",
        "the theory of all lamps",
        "don't smoke",
        "Fix issue #12",
        "Initial commit",
        "Update of the guide",
        "Enhance to work with oil",
        "add read and write methods",
        "add demo with both map and vector click events",
        "add wick_size/oil_size args to layers",
        "add button to filter panel",
        "fix loading file",
        "fix timers overlap",
        "remove timer when idle",
        "add support for when it rains",
        "make queue return field",
        "accept empty labels",
        "fix bug",
        "fix wrong timer resuming",
        "document the help_tags lamp_kit hook",
        "implement `Shine (Lamp a)`",
        "Fix Long parsing",
        "create timer from label",
        "build error in timers",
        "add initial commit",
        "restore timers from 1bb4d23",
        "move wicks to src/old/",
        "add my awesome dial",
        "fix her dial",
        'add a "very low" mode',
        "add <script>x</script>",
        "thank [forgotten] for dials",
        "add [forgotten] to the owners",
        "add one two three four five six seven eight nine ten eleven twelve",
    ],
)
def test_a_title_that_cannot_be_told_safely_gives_no_clause(title):
    assert clause_of(title) is None


def test_every_past_tense_is_a_word():
    pasts = {verb.past for verb in english().verbs.values()}
    too_new = {"backported", "benchmarked", "deduplicated", "reimplemented"}
    assert {past for past in pasts if not is_english(past)} <= too_new


def test_any_jumble_of_words_gives_a_plain_clause_or_none():
    random = Random(1)
    verbs = "add fix allow make support rename use New".split()
    words = "a an the to for of and , in when timer timers Missing `x` ` é 3 API parsing (a) ' /"
    titles = [
        " ".join([random.choice(verbs), *random.choices(words.split(), k=random.randint(0, 5))])
        for _ in range(3000)
    ]
    clauses = [clause.words for clause in map(clause_of, titles) if clause]
    assert len(clauses) > 50
    broken = r"""["'/]|\b(?:an?|the) (?:an?|the|to|for|of|and)\b|\b(?:an?|the|to|for|of|and)$"""
    assert [clause for clause in clauses if re.search(broken, clause)] == []
