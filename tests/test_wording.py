from profilehouse.wording import percent


def test_a_share_never_looks_like_none_or_all_unless_it_is():
    shown = [percent(share) for share in (0, 0.4, 50.4, 99.5, 100, None)]
    assert shown == ["0%", "0.4%", "50%", "99.5%", "100%", "unknown"]
