from collections import Counter
from decimal import ROUND_HALF_UP, Decimal
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from profilehouse.demo.profiles import invent_profile
from profilehouse.demo.world import name_of

seeds, numbers = st.integers(0, 10**6), st.integers(0, 10**6)
profiles = st.builds(invent_profile, seeds, numbers, st.integers(1, 10**6), st.integers(0, 60))


@pytest.fixture(scope="module")
def world():
    return [invent_profile(0, number) for number in range(300)]


def test_seed_decides_the_person():
    assert invent_profile(1, 5) == invent_profile(1, 5) != invent_profile(2, 5)


@given(profiles)
def test_numbers_add_up(profile):
    months = profile.months
    assert profile.commits == sum(month.commits for month in months)
    assert profile.features == sum(month.features for month in months)
    assert profile.active_months == len(months)
    assert 0 < profile.features + profile.bugs <= profile.commits
    assert all(month.commits >= max(month.features, 1) for month in months)
    assert all(newer.month > older.month for newer, older in pairwise(months))
    share = Decimal(100 * profile.features) / (profile.features + profile.bugs)
    assert profile.feature_pct == share.quantize(1, ROUND_HALF_UP)
    assert all(20 <= score <= 100 for score in profile.scores.values())
    if profile.members:
        sizes = (profile.organization_size or 0) + (profile.shared_repo_size or 0)
        assert (profile.network_size, len(profile.members)) == (sizes, 9)


@given(profiles)
def test_lists_obey_their_order_and_caps(profile):
    for kind, cap, card_cap in [("skills", 15, 6), ("languages", 10, 8)]:
        items, on_cards = getattr(profile, kind), [getattr(card, kind) for card in profile.cards]
        assert list(items) == sorted(set(items))[:cap]
        assert all(0 < len(set(each)) == len(each) <= card_cap for each in on_cards)
        unlisted = set().union(*on_cards) - set(items)
        assert not unlisted or (len(items) == cap and min(unlisted) > items[-1])
        if all(len(each) < card_cap for each in on_cards):
            assert set(items) <= set().union(*on_cards)


@given(profiles)
def test_cards_agree_with_the_repositories_that_the_narratives_name(profile):
    covered = set()
    for card in profile.cards:
        months = [
            month.month
            for month in profile.months
            if card.repo in (word.rstrip(".,:") for word in month.narrative.split())
        ]
        assert (card.first_month, card.last_month) == (min(months), max(months))
        assert card.active_months == len(months)
        covered.update(months)
    assert len(covered) == profile.active_months
    assert profile.cards[0].repo in profile.summary


@given(seeds, numbers, st.integers(0, 40), st.integers(1, 20))
def test_later_capture_loses_nothing(seed, number, week, gap):
    old, new = (invent_profile(seed, number, weeks_later=each) for each in (week, week + gap))
    for total in ("commits", "features", "bugs", "lines_of_code", "active_months"):
        assert getattr(new, total) >= getattr(old, total)
    assert (new.name, new.organization) == (old.name, old.organization)
    assert new.summary != old.summary
    new_months = {month.month: month for month in new.months}
    for month in old.months:
        later = new_months[month.month]
        assert later == month or (
            later.commits > month.commits and later.features >= month.features
        )


def test_new_months_come_and_old_ones_are_sometimes_filled_in(world):
    added = Counter()
    for number, old in enumerate(world):
        new = invent_profile(0, number, weeks_later=30)
        months = {month.month for month in new.months} - {month.month for month in old.months}
        added.update({"old" if month < old.months[0].month else "new" for month in months})
    assert added["new"] > 100 > added["old"] > 5


def test_names_are_mostly_distinct_at_any_size():
    for people in (300, 100_000):
        distinct = len({name_of(0, number) for number in range(people)})
        assert 0.95 * people < distinct < 0.99 * people


def test_world_has_something_for_every_question(world):
    people_by_repo = Counter(card.repo for person in world for card in person.cards)
    owners_by_project = Counter(repo.partition("/")[2] for repo in people_by_repo)
    assert min(people_by_repo.values()) == 1
    assert max(people_by_repo.values()) >= 15
    assert max(owners_by_project.values()) > 1
    assert 100 < sum(len(person.cards) == 1 for person in world) < 250
    assert len({person.organization for person in world}) > 8
    assert any(person.name.endswith("[bot]") for person in world)
    assert min(person.lines_of_code for person in world) < 0
    assert max(person.lines_of_code for person in world) > 200_000
    assert len({person.months[-1].month for person in world}) == 16
    assert len({person.months[0].month for person in world}) >= 14
    assert len({skill for person in world for skill in person.skills}) > 800


def test_every_form_of_network_occurs(world):
    forms = {
        (*map(bool, (p.network_size, p.organization, p.shared_repo_size)), p.members_are_colleagues)
        for p in world
    }
    assert len(forms) == 6


def test_repositories_grow_with_the_population(world):
    larger = {card.repo for n in range(300) for card in invent_profile(0, n, 50_000).cards}
    assert len(larger) > 2 * len({card.repo for person in world for card in person.cards})
