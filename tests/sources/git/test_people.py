import shlex

from repositories import ANA, BO, Repo

from profilehouse.transforms.people.hashes import address_key


def roles(profile):
    return sorted(commit["role"] for commit in profile["commits"])


def test_a_person_is_their_addresses_after_the_mailmap(repo, profiles):
    repo.commit(author="ana <Ana@Old.example>")
    repo.commit(author=BO, coauthors=["aq <ana@old.example>"])
    repo.commit(files={".mailmap": f"\ufeff{ANA} <ana@old.example>\r\n"})
    ana, _ = profiles(repo)
    assert (ana["name"], ana["organization"]) == ("Ana Quill", "acme.example")
    assert ana["address_keys"] == [address_key("ana@acme.example"), address_key("ana@old.example")]
    assert roles(ana) == ["author", "author", "coauthor"]


def test_a_bare_clone_has_its_mailmap_too(repo, profiles, tmp_path):
    repo.commit(author="ana <ana@old.example>")
    repo.commit(files={".mailmap": f"{ANA} <ana@old.example>\n"})
    assert len(profiles(repo.clone(tmp_path / "bare.git", "--bare"))) == 1


def test_an_uncommitted_mailmap_changes_the_next_reading(repo, profiles):
    repo.commit(author="ana <ana@old.example>")
    repo.commit()
    assert len(profiles(repo)) == 2
    repo.write({".mailmap": f"{ANA} <ana@old.example>\n"})
    assert len(profiles(repo)) == 1


def test_an_address_that_the_mailmap_shares_out_by_name_joins_nobody(repo, profiles):
    repo.commit(author="ana <team@acme.example>")
    repo.write({".mailmap": f"{ANA} ana <team@acme.example>\n{BO} bo <team@acme.example>\n"})
    repo.commit(author="bo <team@acme.example>")
    ana, bo = profiles(repo)
    assert not set(ana["address_keys"]) & set(bo["address_keys"])


def test_a_placeholder_address_joins_nobody(repo, profiles, tmp_path):
    other = Repo.create(tmp_path / "other")
    for address in ("root@localhost", "you@example.com", "", "dev@box.(none)"):
        for where, name in ((repo, "Ana"), (repo, "Ana"), (repo, "Bo"), (other, "Ana")):
            where.raw_commit(f"{name} <{address}> 1736510400 +0000".encode())
    found = profiles(repo, other)
    assert [len(profile["commits"]) for profile in found] == [8, 4, 4]
    assert len({key for profile in found for key in profile["address_keys"]}) == 3
    assert {profile["organization"] for profile in found} == {None}


def test_a_blobless_clone_says_that_it_lacks_its_mailmap_and_how_to_get_it(repo, read, tmp_path):
    repo.commit(author="ana <ana@old.example>")
    repo.commit(files={".mailmap": f"{ANA} <ana@old.example>\n"})
    repo.git("config", "uploadpack.allowFilter", "true")
    partial = repo.clone(tmp_path / "partial.git", "--bare", "--filter=blob:none")
    warning = read(partial).warnings[0]
    assert "lacks its .mailmap" in warning
    partial.git(*shlex.split(warning.split("`")[1])[1:])
    reading = read(partial)
    assert reading.people == 1
    assert not any("mailmap" in warning for warning in reading.warnings)


def test_coauthors_are_credited_separately_and_once(repo, profiles):
    repo.commit(f"Squash\n\n* One\n\nco-authored-by: {BO}\n\n* Two", coauthors=[ANA, ANA])
    repo.commit(coauthors=[BO, "B. Marsh <BO@birch.example>"])
    ana, bo = profiles(repo)
    assert (roles(ana), roles(bo)) == (["author"] * 2, ["coauthor"] * 2)


def test_an_ai_trailer_marks_the_commit_and_makes_no_person(repo, commits):
    repo.commit("Helped", coauthors=["Claude <noreply@anthropic.com>"])
    repo.commit("Alone")
    marks = {subject: commit["is_ai_assisted"] for subject, commit in commits(repo).items()}
    assert marks == {"Helped": True, "Alone": False}


def test_bots_are_marked(repo, profiles):
    repo.commit()
    repo.commit(author="dependabot[bot] <1+dependabot[bot]@users.noreply.github.com>")
    assert [profile["is_bot"] for profile in profiles(repo)] == [False, True]


def test_no_address_is_stored_readable(repo, profiles, stored):
    repo.commit(
        "Thank bo@birch.example for lodash@4.17.21", author="ana@acme.example <a@b.example>"
    )
    repo.commit("Mail root@buildbox", author="Bo (bo@birch.example) <bo@birch.example>")
    bo, ana = profiles(repo)
    assert (bo["name"], ana["name"]) == ("Bo", "ana")
    assert ana["commits"][0]["subject"] == "Thank [address] for lodash@4.17.21"
    assert "@" not in stored().replace("lodash@4", "")


def test_names_and_messages_that_are_not_utf8_are_read(repo, profiles):
    repo.raw_commit(b"Ren\xe9e <r@acme.example> 1736510400 +0000", b"Caf\xe9")
    author, message = "Яна <y@acme.example> 1736510400 +0000", "Фонарь"
    repo.raw_commit(author.encode("koi8-r"), message.encode("koi8-r"), b"encoding KOI8-R\n")
    repo.raw_commit(
        b"Zo\xeb <z@acme.example> 1736510400 +0000", b"\x1b[2Jx", b"encoding nonesuch\n"
    )
    found = [(p["name"], p["commits"][0]["subject"], len(p["notes"])) for p in profiles(repo)]
    assert found == [("Renée", "Café", 1), ("Zoë", "[2Jx", 1), ("Яна", "Фонарь", 0)]
