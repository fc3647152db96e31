import polars as pl
import pytest

from profilehouse.errors import ProfilehouseError
from profilehouse.transforms.git.skills import commit_skills
from profilehouse.transforms.skills.catalog import load_catalog

TEXTS = pl.List(pl.String)


def change(path, *imports, **others):
    usual = {"role": "code", "is_counted": True, "counted_added": 50, "new_blob": "b"}
    return usual | {"path": path, "imports": list(imports), "old_path": None} | others


def skills(*commits, dependencies=(), words="", repo="acme/tide", column="weight"):
    """Each commit is a subject and its changes. Gives each commit's skills with their weights."""
    rows = [
        {"sha": str(n), "position": n, "subject": subject, "parent_number": 0} | own
        for n, (subject, *changes) in enumerate(commits)
        for own in changes
    ]
    types = {"imports": TEXTS, "old_path": pl.String, "new_blob": pl.String, "subject": pl.String}
    changes = pl.DataFrame(rows, schema_overrides=types)
    heads = changes.unique("sha").with_columns(kind=pl.col("subject").str.extract("^(fix)"))
    found = commit_skills(
        repository=pl.DataFrame({"repo": [repo]}),
        commits=heads,
        commit_kinds=heads,
        file_changes=changes,
        change_roles=changes.select(
            "sha", "path", "old_path", "role", "is_counted", "counted_added"
        ),
        files=pl.DataFrame({"dependencies": [list(dependencies)]}, {"dependencies": TEXTS}),
        words=words,
    )
    by_commit = [{} for _ in commits]
    for sha, skill, value in found.select("sha", "skill", column).iter_rows():
        by_commit[int(sha)][skill] = value
    return by_commit


def test_an_import_names_a_library_by_the_manifest_a_rule_or_its_known_name():
    named = {
        "quux_tables.rows": {"Quux-Tables"},
        "@zorb/core": {"Zorb"},
        "github.com/ana/frobwiz/v2": {"Frobwiz"},
        "org.wickett.core": {"Wickett"},
        "Marlow\\Component\\Console": {"Marlow"},
        "react-dom": {"React"},
        "torch": {"PyTorch"},
        "numpy.random": {"NumPy"},
        "threading": {"Concurrency"},
        "unlisted": set(),
        "os.path": set(),
        "yaml": set(),
        "anyhow": set(),
        "vault": set(),  # The project's own file.
    }
    manifest = "quux-tables @zorb/core github.com/ana/frobwiz/v2 org.wickett marlow/console"
    commits = [("Tend", change(f"f{n}/vault.x", module)) for n, module in enumerate(named)]
    found = skills(*commits, dependencies=[*manifest.split(), "react-dom", "anyhow"])
    assert dict(zip(named, map(set, found), strict=True)) == named


def test_a_file_keeps_its_libraries_for_large_edits_and_through_renames():
    assert skills(
        ("Before", change("a.py")),
        ("Import", change("a.py", "numpy", counted_added=1)),
        ("Large", change("a.py")),
        ("Small", change("a.py", counted_added=1)),
        ("Only remove", change("a.py", counted_added=0)),
        ("Move", change("b.py", old_path="a.py", is_counted=False)),
        ("Another", change("b.py", "pandas")),
        ("Elsewhere", change("c.py")),
    ) == [{}, {"NumPy": 1}, {"NumPy": 1}, {}, {}, {}, {"NumPy": 0.5, "pandas": 1}, {}]


def test_a_helper_package_shows_only_where_a_commit_imports_or_names_it():
    assert skills(
        ("Import", change("a.py", "quux_core")),
        ("Large", change("a.py")),
        ("Retry when quux-core fails", change("a.py", counted_added=1)),
        dependencies=["quux-core"],
    ) == [{"Quux-Core": 1}, {}, {"Quux-Core": 1}]


def test_paths_roles_kinds_and_subjects_show_skills():
    shown = [
        (("Tend", change("ops/Dockerfile", role="config")), {"Docker", "DevOps"}),
        (("Tend", change("src/dockerfile.py")), set()),
        (("fix: it", change("a.py"), change("t.py", role="test")), {"Bug Fixing", "Testing"}),
        (
            ("Refactored the RabbitMQ part", change("a.py")),
            {"Refactoring", "RabbitMQ", "Message Queues"},
        ),
        (("Tend", change("src/TokenCaches.java")), {"Caching"}),
        (("fix: typo on Kafka", change("docs/kafka.md", role="docs")), {"Documentation"}),
        (("Tend the spring", change("arrow.py")), set()),
        (("Refactor", change("vendor/Dockerfile", "numpy", is_counted=False)), set()),
        (("Drop", change("Dockerfile", new_blob=None)), set()),
        ((None, change("a.py")), set()),
    ]
    found = skills(*(commit for commit, _ in shown))
    assert list(map(set, found)) == [expected for _, expected in shown]


def test_a_framework_without_imports_needs_the_manifest():
    commit = ("Tend", change("app/models/lamp.rb"))
    assert skills(commit) == [{}]
    assert set(skills(commit, dependencies=["rails"])[0]) == {
        "Ruby on Rails",
        "Backend Development",
    }


def test_the_code_of_a_known_technology_shows_it():
    commits = [("Tend", change("a.py")), ("Tend", change("a.cfg", role="config"))]
    assert skills(*commits, repo="acme/numpy") == [{"NumPy": 1}, {}]


def test_a_folder_that_subjects_name_is_a_topic():
    named = [("Round the berth fee", change("src/utils/berth_fees/a.py"))] * 5
    unnamed = [("Tend the utils", change("src/utils/moorings/b.py"))] * 5
    found = skills(*named, *unnamed, ("Tend", change("lib/BerthFee.java")))
    assert found == [{"Berth Fees": 1}] * 5 + [{}] * 5 + [{"Berth Fees": 1}]
    assert skills(*named[:4]) == [{}] * 4


def test_a_technology_that_the_project_names_its_code_after_is_a_topic():
    named = [("Close the websocket", change("src/websocket/frame.py"))] * 5
    assert skills(*named, column="category")[0]["WebSockets"] == "topic"
    assert skills(*named[:4], column="category")[0]["WebSockets"] == "library"


def test_a_link_in_a_subject_names_no_topic():
    linked = [("Tend https://forge.example/berth-fees/7", change("src/berth_fees/a.py"))] * 5
    assert skills(*linked) == [{}] * 5


def test_two_words_that_subjects_keep_together_are_a_topic_and_complete_a_folders_name():
    named = [("remote: retry the remote-write", change("src/remote/queue.py"))] * 5
    found = skills(*named, ("Tend", change("src/remote/codec.py")))
    assert found == [{"Remote Write": 1}] * 6


def test_a_rare_sequel_does_not_complete_a_folders_name():
    named = [("remote: retry the remote-write", change("src/remote/queue.py"))] * 5
    found = skills(*named, *[("remote: tend", change("src/remote/codec.py"))] * 300)
    assert found[-1] == {"Remote": 1}


def test_one_files_name_does_not_complete_its_folders():
    named = [("harbor: retry the harbor-dredge", change("src/harbor/dredge.py"))] * 5
    assert skills(*named, ("Tend", change("src/harbor/codec.py")))[-1] == {"Harbor": 1}


def test_a_short_name_of_a_folder_is_a_topic():
    assert skills(*[("net/qzx: tend", change("net/qzx/a.c"))] * 5) == [{"QZX": 1}] * 5


def test_a_topic_has_no_twin_in_another_order_or_spelling():
    usual, turned = ((words, change("berth/a.py")) for words in ("berth toll", "toll berth"))
    assert skills(*[usual] * 6, *[turned] * 5) == [{"Berth Toll": 1}] * 11
    joined, apart = ("tidegauge", change("tidegauge.c")), ("tide gauge", change("gauge_io.c"))
    assert skills(*[joined] * 5, *[apart] * 5) == [{"Tidegauge": 1}] * 10


@pytest.mark.parametrize("path", ["src/head.py", "exp/a.py", "just/a.py", "strutil/a.py"])
def test_a_bare_word_is_no_topic(path):
    assert skills(*[("head, exp, just, strutil", change(path))] * 5) == [{}] * 5


def test_a_folders_name_in_a_subject_is_no_kind_of_work():
    assert "Performance Optimization" in skills(("optimize: it", change("src/a.py")))[0]
    assert skills(("optimize: it", change("optimize/a.py"))) == [{}]


def test_a_sweep_weighs_little_and_one_file_of_it_nothing():
    tests = [change(f"t{n}.py", role="test") for n in range(59)]
    assert skills(("Tend", *tests, change("Dockerfile"))) == [{"Testing": 0.5}]


def test_a_user_adds_renames_and_removes_skills():
    words = """
        skills = ["FrobWiz"]
        not_skills = ["docker"]
        [synonyms]
        "Array Maths" = ["NumPy"]
        [libraries]
        "QuayKit" = { imports = ["quay_kit"] }
        [topics]
        "Tides" = { paths = ['.\\sea (old)\\*.{py,rs}'], words = "ebb, neap*" }
    """
    assert skills(
        ("Tend", change("a.py", "frobwiz", "quay_kit.cranes", "numpy")),
        ("Tend", change("Sea (old)/a.rs")),
        ("Tend", change("x/sea (old)/a.rs"), change("Dockerfile")),
        ("Mind the neaps", change("b.py")),
        words=words,
    ) == [{"FrobWiz": 1, "QuayKit": 1, "Array Maths": 1}, {"Tides": 1}, {}, {"Tides": 1}]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('topics = ["Tides"]', "'topics' must be a table"),
        ('[topics]\nTides = ["ebb"]', "'Tides' needs a name and evidence"),
        ('[topics]\nTides = { path = ["a"] }', "unknown key 'path'"),
        ('[libraries]\nQuay.js = { imports = ["a"] }', "with a dot in quotes"),
        ('[work]\nTides = { words = ["*"] }', "the words of 'Tides' must be a list"),
        ('[work]\nTides = { roles = ["tests"] }', "roles of 'Tides' can only be"),
    ],
)
def test_a_bad_rule_names_the_cause(text, cause):
    with pytest.raises(ProfilehouseError, match=cause):
        load_catalog(text)


def test_the_shipped_rules_use_the_canonical_names():
    catalog = load_catalog()
    names = {rule.skill for rule in catalog.rules}
    assert {name for name in names if catalog.vocabulary.canonical(name) != name} == set()


def test_a_history_without_written_changes_shows_nothing():
    assert skills(("Tend", change("a.py", "numpy", is_counted=False))) == [{}]
