import gzip
import json
import os
import random
import shutil
import zipfile
from datetime import date, datetime

import duckdb
import pytest
from pages import cut_before, page, profile
from running import invoke, query, save, value
from snapshots import views_of

import profilehouse
from profilehouse.demo.collection import write_collection, write_week
from profilehouse.demo.render import render_hoisted, render_prose_only
from profilehouse.pipeline.pages import planning
from profilehouse.transforms.flatten import Flattener
from profilehouse.transforms.pages.normalize import normalize
from profilehouse.warehouse.kept import texts_of

pytestmark = pytest.mark.slow

EARLY = {"2025-03": (4, 1), "2025-01": (2, 1)}
LATE = {"2025-05": (7, 2), "2025-03": (5, 1), "2025-02": 1, "2025-01": (2, 1)}


def statuses(warehouse):
    return dict(query(warehouse, "select parse_filename(path), status from source_files"))


def test_every_section_of_a_page_reaches_the_views(inbox, warehouse):
    person = profile(organization="quill.example", members=("Tam Orrery", "b0t-42"))
    profilehouse.run(save(inbox, odile=render_hoisted(person)), warehouse, captured_at="2025-04-02")
    columns = "name, summary, organization, commits, features, first_month, captured_at, has_scores"
    assert query(warehouse, f"select {columns} from contributors") == [
        (
            *(person.name, person.summary, "quill.example", 6, 2),
            *(date(2025, 1, 1), datetime(2025, 4, 2), True),
        )
    ]
    assert query(warehouse, "select commits, narrative from commits_per_month order by month") == [
        (2, "Tidied the queue during 01 of 2025."),
        (4, "Tidied the queue during 03 of 2025."),
    ]
    assert query(warehouse, "select position, member_name from network_members order by 1") == [
        (1, "Tam Orrery"),
        (2, "b0t-42"),
    ]
    assert value(warehouse, "select maintainability_pct from quality_metrics") == 82.5
    assert query(warehouse, "select kind, skill from repo_skills order by all") == [
        ("language", "Rust"),
        ("skill", "Caching"),
        ("skill", "Profiling"),
    ]


def test_a_bad_file_costs_only_itself_and_its_reason_names_it(inbox, warehouse):
    save(inbox, good=page(), copy=page().replace("\n", "\r\n"), empty="", html="<html><body>")
    save(inbox, prose=render_prose_only(profile()), cut=cut_before(page("Ivo Brand"), "Quality"))
    (inbox / ".DS_Store").write_bytes(b"\0\0")
    (inbox / "broken.zip").write_bytes(b"PK\x03\x04junk")
    summary = profilehouse.run(inbox, warehouse)
    assert (summary.loaded, summary.partial, summary.duplicate, summary.rejected) == (1, 1, 1, 4)
    assert statuses(warehouse)["good.txt"] == "duplicate"
    assert value(warehouse, "select count(contributor_id) from source_files") == 3
    for path, reason in query(
        warehouse, "select path, reason from source_files where reason not null"
    ):
        assert reason.startswith(f"{path}: ")


def test_an_issue_gives_the_line_of_each_file(inbox, warehouse):
    text = page().replace("Correctness91.0%", "Correctness191.0%")
    save(inbox, spaced=text, packed=text.replace("\n\n", "\n"))
    profilehouse.run(inbox, warehouse)
    found = query(warehouse, "select path, line from data_issues")
    assert len(found) == 2
    for path, line in found:
        with open(path, encoding="utf-8") as file:
            assert file.read().splitlines()[line - 1] == "Correctness191.0%"


def test_a_run_with_nothing_new_leaves_the_file_alone_and_parses_nothing(
    inbox, warehouse, monkeypatch
):
    profilehouse.run(save(inbox, a=page(), junk="no profile"), warehouse)
    before = warehouse.stat()
    monkeypatch.setattr(Flattener, "_add_outcome", lambda *_: pytest.fail("parsed again"))
    assert profilehouse.run(inbox, warehouse).run_id is None
    os.utime(inbox / "a.txt", (1, 1))
    assert profilehouse.run(inbox, warehouse).run_id is None
    after = warehouse.stat()
    assert (before.st_ino, before.st_mtime_ns) == (after.st_ino, after.st_mtime_ns)


def test_an_overwritten_file_keeps_its_old_capture_and_says_what_changed(inbox, warehouse):
    profilehouse.run(save(inbox, a=page(months=EARLY), b=page("Ivo Brand")), warehouse)
    ids = query(warehouse, "select name, contributor_id from contributors order by 1")
    summary = profilehouse.run(save(inbox, a=page(months=LATE), c=page("Una Weld")), warehouse)
    assert (summary.files, summary.unchanged, summary.new_contributors) == (2, 1, 1)
    assert query(warehouse, "select name, contributor_id from contributors order by 1")[:2] == ids
    assert query(warehouse, "select commits from captures where name like 'Od%' order by 1") == [
        (6,),
        (15,),
    ]
    changes = """
        select name[:3], change, month(month), commits_before, commits
        from contributor_changes where run_id = 2 order by all
    """
    assert query(warehouse, changes) == [
        ("Odi", "month_filled_in", 2, None, 1),
        ("Odi", "month_filled_in", 3, 4, 5),
        ("Odi", "new_month", 5, None, 7),
        ("Una", "new_contributor", None, None, None),
    ]


@pytest.mark.parametrize("written", [0, 40, 230, 420])
def test_a_file_caught_half_written_is_put_right_by_the_next_run(inbox, warehouse, written):
    whole = page("Zoë Ash", summary="Kept busy.").encode()
    (inbox / "a.txt").write_bytes(whole[:written])
    profilehouse.run(inbox, warehouse)
    (inbox / "a.txt").write_bytes(whole)
    profilehouse.run(inbox, warehouse)
    assert query(warehouse, "select name, has_all_repos from contributors") == [("Zoë Ash", True)]
    assert statuses(warehouse) == {"a.txt": "loaded"}


def test_a_cut_recapture_erases_nothing(inbox, warehouse):
    later = cut_before(page(months=LATE), "February 2025")
    profilehouse.run(save(inbox, early=page(months=EARLY), late=later), warehouse)
    assert query(warehouse, "select commits from commits_per_month order by month") == [
        (2,),
        (5,),
        (7,),
    ]
    known = "commits, first_month, has_all_months, has_all_repos, has_skills, has_scores"
    assert query(warehouse, f"select {known} from contributors") == [
        (15, None, False, False, True, True)
    ]
    assert value(warehouse, "select count(repo) from repo_commits_per_month") == 0
    assert value(warehouse, "select repo from contributor_repos") == "quillworks/inkpot"


def test_commits_are_placed_only_where_one_card_covers_the_month(inbox, warehouse):
    repos = {"quillworks/inkpot": ["2025-01", "2025-03"], "quillworks/nib": ["2025-03"]}
    save(inbox, a=page(repos=repos), b=page("Ivo Brand", repos=["QuillWorks/InkPot"]))
    profilehouse.run(inbox, warehouse)
    placed = "select lower(repo), commits from repo_commits_per_month where name like 'Od%'"
    assert query(warehouse, f"{placed} order by month") == [("quillworks/inkpot", 2), (None, 4)]
    assert query(warehouse, "select contributors from repos order by 1") == [(1,), (2,)]


def test_captures_with_one_url_are_one_person_whatever_the_name(inbox, warehouse):
    rows = [
        {
            "text": page("Odile Old", EARLY),
            "url": "https://profiles.example/o",
            "date": "2025-04-01",
        },
        {"text": page("Odile New", LATE), "url": "https://profiles.example/o/"},
        {"text": page("Ivo Brand"), "url": ""},
        {"text": page("Una Weld"), "url": ""},
    ]
    (inbox / "crawl.jsonl").write_text("\n".join(map(json.dumps, rows)))
    profilehouse.run(inbox, warehouse)
    names = query(warehouse, "select name from contributors order by 1")
    assert names == [("Ivo Brand",), ("Odile New",), ("Una Weld",)]
    assert value(warehouse, "select max(captured_at) from captures") == datetime(2025, 4, 1)


def test_people_who_may_be_one_are_listed_with_the_evidence(inbox, warehouse):
    early = cut_before(page(months=EARLY), "January 2025")
    late = cut_before(page(months=LATE), "March 2025")
    profilehouse.run(save(inbox, early=early, late=late), warehouse)
    ((reason, evidence),) = query(warehouse, "select reason, evidence from possible_duplicates")
    assert reason == "no_common_month"
    assert "quillworks/inkpot" in evidence
    assert value(warehouse, "select count(*) from repo_mentions") == 2

    # A capture that shows the months between joins them, and the id that gives way still resolves.
    profilehouse.run(save(inbox, whole=page(months=LATE, summary="Kept busy.")), warehouse)
    assert query(
        warehouse, "select alias_id, contributor_id from contributor_aliases order by 1"
    ) == [
        (1, 1),
        (2, 1),
    ]
    assert value(warehouse, "select count(*) from possible_duplicates") == 0


def test_whole_pages_with_no_card_in_common_are_two_people_whatever_their_prose(inbox, warehouse):
    prose = "Ported kernels from zuvo/pexlib."
    pages = {repo: page(repos=[f"ember/{repo}"], summary=prose) for repo in ("forge", "anvil")}
    assert profilehouse.run(save(inbox, **pages), warehouse).contributors == 2


def test_an_id_stays_with_its_person_when_an_early_capture_comes_to_fit_a_namesake(
    inbox, warehouse
):
    for number, months in enumerate(({}, {"2025-02": 8}, {"2025-03": 5})):
        save(inbox, **{f"p{number}": page(months={"2025-01": 2} | months)})
        profilehouse.run(inbox, warehouse)
    assert value(warehouse, "select commits from contributors where contributor_id = 1") == 10
    assert value(warehouse, "select count(*) from contributors") == 3


@pytest.fixture(scope="module")
def collection(tmp_path_factory):
    """Recaptures, cut pages and namesakes, and their views when they are loaded at once."""
    folder = tmp_path_factory.mktemp("collection")
    write_collection(folder / "pages", 90, seed=4)
    write_collection(folder / "pages", 40, seed=5, name="Sam Same")
    for week in (0, 3, 9, 14, 30):
        write_week(folder / "pages", 12, week, seed=6)
    profilehouse.run(folder / "pages", folder / "at-once.duckdb")
    return folder / "pages", folder / "at-once.duckdb"


@pytest.mark.parametrize("seed", range(3))
def test_any_order_and_grouping_of_runs_gives_the_same_views(collection, warehouse, seed):
    pages, at_once = collection
    files, rng = sorted(pages.iterdir()), random.Random(seed)
    rng.shuffle(files)
    stops = sorted(rng.sample(range(1, len(files)), 3))
    for start, stop in zip([0, *stops], [*stops, None], strict=True):
        profilehouse.run(files[start:stop], warehouse)
    assert views_of(warehouse) == views_of(at_once)


def test_week_by_week_gives_the_same_views_as_all_weeks_at_once(inbox, warehouse):
    for week in (0, 2, 5, 9, 7):
        write_week(inbox, 25, week)
        profilehouse.run(inbox, warehouse)
    profilehouse.run(inbox, at_once := warehouse.with_name("at-once.duckdb"))
    assert views_of(warehouse) == views_of(at_once)


def test_worker_processes_give_the_same_views(collection, warehouse, monkeypatch):
    pages, at_once = collection
    monkeypatch.setattr(planning, "BYTES_FOR_A_POOL", 0)
    monkeypatch.setattr(Flattener, "add", lambda *_: pytest.fail("parsed in this process"))
    profilehouse.run(pages, warehouse, workers=2)
    assert views_of(warehouse) == views_of(at_once)


def test_an_archive_shared_among_workers_gives_each_member_once(
    collection, inbox, warehouse, monkeypatch
):
    pages, at_once = collection
    with zipfile.ZipFile(inbox / "all.zip", "w") as archive:
        for file in pages.iterdir():
            archive.write(file, file.name)
    monkeypatch.setattr(planning, "BYTES_FOR_A_POOL", 0)
    profilehouse.run(inbox, warehouse, workers=2)
    assert statuses(warehouse) == statuses(at_once)
    by_path = ("source_files", "data_issues")
    assert views_of(warehouse, by_path) == views_of(at_once, by_path)


def test_the_kept_text_is_the_page_and_outlives_the_raw_files(collection, tmp_path, warehouse):
    pages = shutil.copytree(collection[0], tmp_path / "pages")
    profilehouse.run(pages, warehouse)
    texts = {normalize(file.read_text("utf-8")).text for file in pages.iterdir()}
    before, ids = views_of(warehouse), query(warehouse, "from contributor_aliases order by 1")
    shutil.rmtree(pages)
    assert invoke("rebuild", "--warehouse", warehouse).exit_code == 0
    assert views_of(warehouse) == before
    assert query(warehouse, "from contributor_aliases order by 1") == ids
    with profilehouse.connect(warehouse) as db:
        assert set(texts_of(db, range(1000)).values()) == texts


def test_a_changed_parser_reads_kept_captures_again_rejected_ones_too(
    inbox, warehouse, monkeypatch
):
    with monkeypatch.context() as older_release:
        older_release.setattr("profilehouse.transforms.pages.parse.check_page", lambda *_: 1 / 0)
        older_release.setattr("profilehouse.warehouse.fingerprint._english_words_size", lambda: 0)
        profilehouse.run(save(inbox, a=page()), warehouse)
    assert statuses(warehouse) == {"a.txt": "rejected"}
    (inbox / "a.txt").unlink()
    profilehouse.run(inbox, warehouse)
    assert statuses(warehouse) == {"a.txt": "loaded"}


def test_the_users_own_words_are_applied_and_kept(inbox, warehouse, tmp_path):
    profilehouse.run(save(inbox, a=page()), warehouse)
    words = tmp_path / "ours.toml"
    words.write_text('[synonyms]\n"Making It Quick" = ["profiling"]\n', encoding="utf-8-sig")
    assert invoke("rebuild", "--words", words, "--warehouse", warehouse).exit_code == 0
    words.write_text("[synonyms")
    assert str(words) in invoke("rebuild", "--warehouse", warehouse).stderr
    words.unlink()
    profilehouse.run(save(inbox, b=page("Ivo Brand")), warehouse)
    found = "select count(*) from contributor_skills where canonical_skill = 'Making It Quick'"
    assert value(warehouse, found) == 2


def test_a_failed_audit_publishes_nothing(inbox, warehouse):
    profilehouse.run(save(inbox, a=page()), warehouse)
    with duckdb.connect(warehouse) as db:
        db.execute("delete from _kept.passages")
    before = warehouse.read_bytes()
    with pytest.raises(profilehouse.ProfilehouseError, match="summary_id_resolves"):
        profilehouse.run(save(inbox, b=page("Ivo Brand", {"2024-01": 1})), warehouse)
    assert warehouse.read_bytes() == before


@pytest.mark.parametrize("name", ["o'[x]*.duckdb", "memory.duckdb", "данные", "contributors.db"])
def test_any_name_will_do_for_the_warehouse_and_the_pages(tmp_path, name):
    folder = tmp_path / "a=1 [b]?'"
    folder.mkdir()
    (folder / "страница.TXT.gz").write_bytes(gzip.compress(page().encode("utf-16")))
    profilehouse.run(folder, folder.with_name("w=1 [c]*'") / name)
    assert value(folder.with_name("w=1 [c]*'") / name, "select commits from contributors") == 6
