from identities import history

ANA, BEN = "Ana Quill <ana@acme.example>", "Ben Tarn <ben@acme.example>"
WICK, FORGE = "wickwork <7+wickwork@users.noreply.github.com>", "GitHub <noreply@github.com>"


def signed(*signers):
    return "Trim\n\n" + "\n".join(f"Signed-off-by: {signer}" for signer in signers)


def aliases(*commits):
    tables = history(*commits)
    name = dict(tables["identities"].select("identity_key", "name").rows())
    return [
        (name[own], name[other], *rest) for own, other, *rest in tables["identity_aliases"].rows()
    ]


def test_the_first_to_sign_stands_in_for_an_author_who_does_not():
    commits = [(WICK, signed(ANA, BEN), FORGE)] * 3
    assert aliases(*commits) == [("wickwork", "Ana Quill", False, 3)]


def test_whoever_applies_a_patch_is_not_its_author():
    assert aliases(*[(WICK, signed(ANA), ANA)] * 3) == []


def test_whoever_signs_for_many_is_none_of_them():
    assert aliases(*[(author, signed(ANA)) for author in (WICK, BEN) * 3]) == []


def test_an_author_who_usually_signs_has_only_passed_on_the_others_patches():
    assert aliases(*[(WICK, signed(ANA))] * 3, *[(WICK, signed(WICK))] * 4) == []
    assert aliases(*[(WICK, signed(ANA, WICK))] * 3) == []


def test_a_like_name_counts_as_committer_or_coauthor_unless_it_is_a_maintainers():
    squashed = ("aquill <x@birch.example>", f"Trim\n\nCo-authored-by: {ANA}")
    assert aliases(squashed) == [("aquill", "Ana Quill", True, 0)]
    applied = ("Ana <y@birch.example>", "Trim", ANA)
    assert aliases(applied) == [("Ana", "Ana Quill", True, 0)]
    assert aliases(applied, (BEN, "Trim", ANA)) == []
