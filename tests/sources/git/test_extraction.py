import random
import re
from datetime import date, datetime

import polars as pl
import pytest
from repositories import ANA, BO, Repo, facts_of, lines, reading_of

from profilehouse.sources.git import patches
from profilehouse.sources.git.trailers import people_in_trailers


def changes(reading, sha, *columns):
    rows = reading["file_changes"].filter(sha=sha).select("path", *columns).rows()
    return sorted(rows, key=str)


def lose(repo, name):
    blob = repo.git("rev-parse", name)
    (repo.path / ".git/objects" / blob[:2] / blob[2:]).unlink()


def test_a_commit_keeps_its_times_message_and_people_but_no_address(repo):
    message = f"Mend it\n\nAsk bo@birch.example.\nReviewed-by: {BO}\nAuthor: {BO}"
    repo.commit(message, {"lamp.py": "import numpy\n"}, date="2025-01-31T23:30:00-08:00")
    reading = reading_of(repo)
    commit = reading["commits"].row(0, named=True)
    assert commit["authored_at"] == datetime.fromisoformat("2025-02-01T07:30")
    assert commit["committed_at"] == datetime.fromisoformat("2025-12-01T12:00")
    assert commit["day"] == date(2025, 1, 31)
    assert commit["message"].startswith("Mend it\n\nAsk [address].\nReviewed-by: Bo Marsh")
    people = reading["commit_people"].join(reading["identities"], on="identity_key")
    assert people.sort("position").select("credit", "name").rows() == [
        ("author", "Ana Quill"),
        ("committer", "Cam Mitter"),
        ("reviewed-by", "Bo Marsh"),
        ("quoted-author", "Bo Marsh"),
    ]
    assert reading["file_changes"]["imports"].to_list() == [["numpy"]]
    assert not re.search("@|import numpy", str(facts_of(reading)))


@pytest.mark.parametrize(
    ("line", "people"),
    [
        ("  Co-Authored By：Bo <b@x.example>", [("co-authored-by", "Bo", "b@x.example")]),
        ("* Acked-by: A <a@x>, B <b@x>", [("acked-by", "A", "a@x"), ("acked-by", "B", "b@x")]),
        ("Tested-by: Bo b@x.example", [("tested-by", "Bo", "b@x.example")]),
        ("Co-authored-by: Copilot", [("co-authored-by", "Copilot", "")]),
        ("Link: <https://x.example/a@b>", []),
        ("fix: take a Vec<u8>", []),
    ],
)
def test_trailers_are_found_however_they_are_typed(line, people):
    found = people_in_trailers(f"Subject\n\n{line}\n\nMore")
    assert [(credit, name.strip(), address) for credit, name, address in found] == people


def test_every_kind_of_change_has_gits_own_counts(repo):
    stems = ["{a => b}", "tab\tbed", "new\nline", "灯笼/фонарь", ':1\t2\t"q"', "f" * 40]
    odd = {f"{stem}.rs": lines(20, stem[0]) for stem in stems}
    others = {"logo.png": b"\x89PNG\0\n", "run": "go", "empty": "", "was_file": "x\ny\n"}
    repo.commit("Start", odd | others | {"tricky": "diff --git a/1\n@@ -1 +1 @@\n++ x\n-- y\r\n"})
    moved = {f"moved/{name}": text + "more\n" for name, text in odd.items()}
    repo.write(dict.fromkeys([*odd, "logo.png", "was_file"]) | {"icon.png": others["logo.png"]})
    (repo.path / "was_file").symlink_to("run")
    (repo.path / "run").chmod(0o755)
    (repo.path / "wick").mkdir()
    repo.git("update-index", "--add", "--cacheinfo", f"160000,{'a' * 40},wick")
    sha = repo.commit("Move", moved | {"tricky": "\\ No newline\n-- y"})
    ours = changes(reading_of(repo), sha, "old_path", "lines_added", "lines_deleted")
    listing = repo.git("show", "--format=", "--numstat", "-z") + "\0"
    found = re.findall(r"(\S+)\t(\S+)\t(?:\0([^\0]+)\0)?([^\0]+)\0", listing)
    theirs = [
        (path, old or None, *(None if count == "-" else int(count) for count in counts))
        for *counts, old, path in found
    ]
    assert len(ours) == 11
    assert ours == sorted(theirs, key=str)


def test_a_path_that_is_not_utf8_is_spelt_out(repo):
    blob = repo.git("hash-object", "-w", "--stdin", stdin=b"x\n")
    entries = b"".join(b"100644 %s\tcaf%c\n" % (blob.encode(), byte) for byte in b"\xe8\xe9")
    repo.git("update-index", "--index-info", stdin=entries)
    repo.raw_commit(f"{ANA} 1736510400 +0000".encode())
    assert reading_of(repo)["files"]["path"].to_list() == ["caf\\xe8", "caf\\xe9"]


def test_hunks_are_those_of_a_patch_with_no_context(repo, monkeypatch):
    monkeypatch.setattr(patches, "_CHUNK", 7)
    chance, texts = random.Random(4), {}
    for number in range(30):
        text = [f"{line}\n" for line in range(chance.randrange(12))]
        edited = [
            new for line in text for new in chance.choice([[line]] * 3 + [[], [f"a{line}", line]])
        ]
        texts[f"{number}.txt"] = "".join(text), "".join(edited)[: chance.choice([None, -1])]
    repo.commit("Start", {path: old for path, (old, _) in texts.items()})
    sha = repo.commit("Edit", {path: new for path, (_, new) in texts.items()})
    theirs = [
        (
            part.split()[0],
            [
                int(n or 1)
                for hunk in re.findall(r"@@ -(\d+),?(\d*) \+(\d+),?(\d*)", part)
                for n in hunk
            ],
        )
        for part in repo.git("show", "-U0").split("diff --git a/")[1:]
    ]
    assert len(theirs) > 20
    assert changes(reading_of(repo), sha, "hunks") == sorted(theirs, key=str)


def test_a_merge_has_only_the_files_that_differ_from_every_parent(repo):
    start = {name: lines(20, name) for name in ("both", "moved", "taken")}
    repo.commit("Start", start)
    repo.git("switch", "-c", "side")
    repo.commit("Side", {name: text + "last\n" for name, text in start.items()})
    repo.git("switch", "main")
    repo.write({"moved": None, "taken": None, "taken_too": start["taken"]})
    repo.commit("Main", {"both": "first\n" + start["both"], "here": "first\n" + start["moved"]})
    repo.git("merge", "--no-commit", "side")
    merge = repo.commit("Merge", {"slipped_in": "x\n"})
    reading = reading_of(repo)
    assert changes(reading, merge, "parent_number", "old_path", "hunks") == [
        ("both", 0, None, [21, 0, 22, 1]),
        ("both", 1, None, [0, 0, 1, 1]),
        ("here", 0, None, [21, 0, 22, 1]),
        ("here", 1, "moved", [0, 0, 1, 1]),
        ("slipped_in", 0, None, [0, 0, 1, 1]),
        ("taken_too", 1, "taken", []),
    ]
    parents = reading["parents"].filter(sha=merge)["parent_sha"].to_list()
    assert parents == repo.git("log", "-1", "--format=%P").split()


def test_a_file_that_the_clone_lacks_costs_only_its_own_counts(repo):
    repo.commit("Start", {"a.py": lines(30)})
    sha = repo.commit("Move", {"a.py": None, "b.py": lines(31), "big.py": lines(9, "big")})
    whole = reading_of(repo)
    lose(repo, "HEAD:big.py")
    partial = reading_of(repo)
    assert changes(partial, sha, "old_path", "lines_added", "hunks") == [
        ("b.py", "a.py", 1, [30, 0, 31, 1]),
        ("big.py", None, None, None),
    ]
    assert partial["commits"]["faults"].to_list() == [[], ["unknown_lines"]]
    assert partial["commits"]["commit_key"].equals(whole["commits"]["commit_key"])
    repo.git("hash-object", "-w", "big.py")
    assert facts_of(reading_of(repo, partial)) == facts_of(whole)


def test_only_new_commits_are_compared_unless_the_extractor_has_changed(repo):
    repo.commit()
    earlier = reading_of(repo)
    repo.commit()
    outdated = earlier | {"repository": earlier["repository"].with_columns(digest=pl.lit("0-a"))}
    told = []
    for reading in (earlier, outdated):
        reading_of(repo, reading, progress=lambda *news: told.append(news))
    assert told == [("acme/lantern", 1, 1), ("acme/lantern", 2, 2)]


def test_an_earlier_reading_does_not_pass_on_its_erasures_or_its_range(repo):
    repo.commit(date="2025-01-01T12:00:00Z")
    repo.commit(f"Mend it\n\nReviewed-by: {BO}", date="2025-02-01T12:00:00Z")
    whole = reading_of(repo)
    bo = whole["commit_people"].filter(credit="reviewed-by")
    erased = whole | {
        name: whole[name].join(bo, on="identity_key", how="anti")
        for name in ("identities", "commit_people")
    }
    repo.commit(date="2025-03-01T12:00:00Z")
    for earlier in (erased, reading_of(repo, until=date(2025, 1, 31)), whole):
        for days in ({}, {"since": date(2025, 2, 2)}):
            assert facts_of(reading_of(repo, earlier, **days)) == facts_of(reading_of(repo, **days))


def test_look_alike_commits_are_numbered_anew_when_one_comes_or_goes(repo):
    start, moment = repo.commit(), "2025-01-01T12:00:00Z"
    first = repo.commit("Edit", {"a.py": "1\n"}, date=moment)
    readings = [reading_of(repo)]
    repo.git("switch", "-c", "side", start)
    second = repo.commit("Edit", {"a.py": "2\n"}, date=moment)
    repo.git("merge", "--no-edit", "--strategy=ours", first)
    for head in (repo.git("rev-parse", "HEAD"), first, second):
        repo.git("update-ref", "refs/heads/main", head)
        fresh = reading_of(repo)
        assert all(facts_of(reading_of(repo, each)) == facts_of(fresh) for each in readings)
        readings.append(fresh)
    assert readings[1]["commits"]["commit_key"].drop_nulls().n_unique() == 3


def edit(repo, chance):
    path = chance.choice(sorted(repo.path.glob("*.py")))
    text = path.read_text().splitlines(keepends=True)
    text.insert(chance.randrange(len(text)), f"import m{chance.randrange(99)}\n")
    name = chance.choice([path.name, f"{chance.randrange(9999)}.py"])
    # Look-alike commits have keys that are numbered in the order of the whole history.
    moment = chance.choice(["2025-01-01T12:00:00Z", None])
    author = chance.choice([ANA, f"Cy {chance.randrange(9)} <cy@c.example>"])
    repo.commit("Edit", {path.name: None} | {name: "".join(text)}, author=author, date=moment)


def merge(repo, chance):
    repo.git("switch", "-C", "side", "HEAD~")
    edit(repo, chance)
    repo.git("switch", "main")
    repo.git("merge", "--no-commit", "--strategy=ours", "side")
    edit(repo, chance)


def force_push(repo, chance):
    repo.git("reset", "--hard", "HEAD~")
    edit(repo, chance)


def change_settings(repo, chance):
    settings = {
        ".mailmap": f"Ana {chance.random()} <ana@acme.example>\n",
        ".gitattributes": f"{chance.randrange(9)}*.py linguist-generated\n",
        ".git-blame-ignore-revs": repo.git("rev-parse", "HEAD"),
    }
    repo.commit("Set", settings)


@pytest.mark.parametrize("seed", range(2))
def test_reading_bit_by_bit_gives_what_one_fresh_reading_gives(tmp_path, seed):
    chance, repo = random.Random(seed), Repo.create(tmp_path / "lantern")
    repo.commit("Start", {f"{number}.py": lines(12, number) for number in range(2)})
    edit(repo, chance)
    reading = reading_of(repo)
    for step in chance.sample([edit, merge, merge, force_push, force_push, change_settings], 6):
        step(repo, chance)
        reading = reading_of(repo, reading)
        assert facts_of(reading) == facts_of(reading_of(repo))
    assert set(reading["commits"]["sha"]) == set(repo.git("rev-list", "HEAD").split())
