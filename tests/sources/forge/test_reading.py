import random

import pytest
from forge_facts import HEADING
from github_server import comment, commit, issue, pull, review, spent_limit, user

from profilehouse.sources.forge.client import LimitError
from profilehouse.sources.forge.reading import Cursor, read_news
from profilehouse.sources.forge.saving import with_news

ANA, BEN = user(1, "ana", "Ana Quill"), user(2, "ben")


class Store:
    """What the warehouse would keep from run to run."""

    def __init__(self, hub):
        self.hub, self.facts, self.cursor, self.kept, self.open = hub, {}, Cursor(), {}, []

    def read(self):
        self.hub.requests.clear()
        self.hub.items_given.clear()
        with self.hub.open() as forge:
            news = read_news(forge, "acme/tide", self.cursor, self.kept, self.open)
        self.facts, self.cursor = with_news(self.facts, news, HEADING), news.cursor
        items = self.facts["forge_items"]
        self.kept = {(kind, n): at for kind, n, at in items["kind", "number", "updated_at"].rows()}
        self.open = items.filter(kind="pull", state="open")["number"].to_list()
        return news

    @property
    def rows(self):
        return {name: t.rows() for name, t in self.facts.items() if name != "forge_repository"}


def fresh(hub):
    hub.fault = lambda *_: None
    store = Store(hub)
    assert store.read().cursor.is_complete
    return store.rows


@pytest.fixture
def items(hub):
    hub.page_size = 3
    hub.repos["acme/tide"] = [pull(n, ANA, day=n, merged=(BEN, n + 1)) for n in range(1, 9)]
    hub.repos["acme/tide"] += [issue(9, BEN, day=9), pull(10, BEN, day=10)]
    return hub.repos["acme/tide"]


def test_nothing_new_takes_one_request(hub, items):
    store = Store(hub)
    assert len(store.read().items) == 10
    assert not store.read().items
    assert len(hub.requests) == 1


def test_a_later_reading_asks_for_what_changed_in_any_state_and_for_the_open_requests(hub, items):
    store = Store(hub)
    store.read()
    items[0] = pull(1, ANA, day=1, merged=(BEN, 2), updated=20, comments=[comment(BEN, 20)])
    items[-1]["reviews"] = [review(ANA, 20)]  # Its time of update stays.
    store.read()
    assert hub.items_given == [1, 10]
    assert store.rows == fresh(hub)


def test_lists_inside_an_item_are_read_to_their_end(hub, items):
    items[0]["comments"] = [comment(BEN, day) for day in range(7)]
    items[0]["reviews"] = [review(BEN, day) for day in range(4)]
    items[0]["commits"] = [{"commit": commit(f"c{n}", "Ana <ana@acme.example>")} for n in range(5)]
    rows = fresh(hub)
    assert (len(rows["forge_events"]), len(rows["forge_commits"])) == (11, 5)


def test_a_first_reading_that_a_limit_cuts_short_goes_on_where_it_stopped(hub, items):
    hub.fault = lambda count, _: spent_limit() if count > 4 else None
    store, given = Store(hub), []
    news = store.read()
    assert isinstance(news.error, LimitError)
    assert (len(news.items), news.cursor.is_complete) == (4, False)
    for _ in range(5):
        given += hub.items_given
        store.read()
    assert store.cursor.is_complete
    assert sorted(number for number in given if number != 10) == list(range(1, 10))
    assert store.rows == fresh(hub)


def test_a_query_that_is_too_heavy_is_halved(hub, items):
    hub.fault = lambda _, query: (502, "", {}) if query.count("...Item") > 1 else None
    store = Store(hub)
    assert store.read().error is None
    assert store.rows == fresh(hub)


def test_an_item_that_the_forge_cannot_give_costs_only_itself_and_is_asked_for_again(hub, items):
    hub.broken, store = {7}, Store(hub)
    news = store.read()
    assert (len(news.items), news.cursor.is_complete) == (9, False)
    assert "#7" in str(news.error)
    hub.broken = set()
    assert store.read().cursor.is_complete
    assert store.rows == fresh(hub)


def test_a_forge_that_fails_at_once_leaves_a_whole_reading_whole(hub, items):
    store = Store(hub)
    before = store.read().cursor
    hub.fault = lambda *_: (500, "", {})
    assert store.read().error
    assert store.cursor == before


def test_a_repository_that_is_missing_or_private_names_the_token(hub):
    assert "GH_ENTERPRISE_TOKEN" in str(Store(hub).read().error)


@pytest.mark.parametrize("seed", range(3))
def test_readings_with_changes_deletions_and_limits_between_equal_a_fresh_one(hub, items, seed):
    chance, store = random.Random(seed), Store(hub)
    for day in range(20, 24):
        most = chance.randint(1, 7)
        hub.fault = lambda count, _, most=most: spent_limit() if count > most else None
        store.read()
        items.remove(chance.choice(items))
        place = chance.randrange(len(items))
        changed = pull if items[place]["__typename"] == "PullRequest" else issue
        news = {"closed": day, "comments": [comment(user(day, f"u{day}"), day)]}
        items[place] = changed(items[place]["number"], ANA, **news)
        items[place]["createdAt"] = pull(0, ANA, day=items[place]["number"])["createdAt"]
        items.append(chance.choice((pull, issue))(day, BEN, day=day))
    hub.fault = lambda *_: None
    store.read()
    assert store.rows == fresh(hub)
