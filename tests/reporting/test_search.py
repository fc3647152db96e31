"""The search, in Chromium."""

import pytest
from pages import page
from playwright.sync_api import expect
from running import save, value

import profilehouse
from profilehouse.queries.expert_search import search_experts
from profilehouse.warehouse.connection import open_read_only

pytestmark = pytest.mark.slow


def found(tab):
    return tab.locator("#results .name")


@pytest.fixture(scope="module")
def namesakes(tmp_path_factory):
    """Skills, companies, repositories and people whose names are alike."""
    folder = tmp_path_factory.mktemp("namesakes")

    def one(name, repo, skill="Caching", language="Rust", **changes):
        return page(name, repos=(repo,), skills=(skill,), languages=(language,), **changes)

    pages = [
        one("Ida Board", "acme/dials", skill="Grafana", language="Go"),
        one("Jon Hired", "acme/gong", organization="grafana.com", language="R"),
        one("Kim Visitor", "grafana/loki", language="Java"),
        one(
            "Gordon R. Javadi",
            "acme/dials",
            "Google Cloud",
            "JavaScript",
            organization="google.com",
        ),
        page("Lu Both", repos=("acme/dials", "acme/gong")),
        one("dials[bot]", "acme/dials", months={"2025-03": 900}),
    ]
    files = save(folder / "pages", **{f"page{number}": text for number, text in enumerate(pages)})
    profilehouse.run(files, folder / "w.duckdb", report=folder / "site", workers=1)
    return folder / "site"


@pytest.mark.parametrize(
    ("asked", "names"),
    [
        ("q=grafana", "Ida Jon Kim"),
        ("q=go", "Ida"),
        ("q=R", "Jon"),
        ("q=Java", "Kim"),
        ("q=C", ""),
        ("q=jav", "Gordon Kim"),
        ("q=go in dials", "Ida"),
        ("q=@google.com", "Gordon"),
        ('q="Kim Visitor"', "Kim"),
        ("q=“Kim Visitor”", "Kim"),
        ("skill=Caching&repo=acme/dials, acme/gong&used=there", "Lu"),
    ],
)
def test_a_word_finds_all_that_it_names_and_nothing_that_only_holds_it(
    tab, namesakes, asked, names
):
    tab.goto((namesakes / "people.html").as_uri() + f"?{asked}")
    assert " ".join(sorted(name.split()[0] for name in found(tab).all_inner_texts())) == names


def test_bots_come_after_people_and_are_counted_apart(tab, namesakes):
    tab.goto((namesakes / "people.html").as_uri() + "?q=dials&order=commits")
    expect(found(tab).last).to_have_text("dials[bot]")
    expect(tab.locator("#count")).to_have_text("3 people, then 1 bot")


def test_each_row_has_its_evidence_which_opens_as_many_commits(tab, works):
    tab.goto((works.site / "people.html").as_uri() + "?q=pandas in kiln")
    expect(found(tab).first).to_have_text("Ana Quill")
    evidence = tab.locator(".evidence li").first
    expect(evidence).to_contain_text("10 commits in acme/kiln, the last in Oct 2025")
    expect(tab.locator(".evidence").nth(1)).to_contain_text("10 reviews or merges in acme/kiln")
    evidence.get_by_role("link").click()
    expect(tab.locator("#count")).to_have_text("10 commits")


def test_skills_words_and_folders_find_the_people_of_experts_in_its_order(tab, demo):
    tab.goto((demo.with_suffix(".duckdb.report") / "people.html").as_uri())
    terms = tab.evaluate("matching.terms.skill.map(term => [term.label, term.isWord])")
    skills, words = ([label for label, is_word in terms if is_word == kind] for kind in (0, 1))
    repo = value(demo, "select repo from commits group by repo order by count(*) desc limit 1")
    folder = value(demo, "select max(area) from area_experts where rank = 3 and area like '%/%'")
    searches = [([term], [], []) for term in skills[:8] + words[:4]]
    searches += [([term], [], [repo]) for term in skills[:4] + words[:2]]
    searches += [(skills[:2], [], []), ([], [folder], [])]
    script = "asked => matching.search(asked).people.map(({ person }) => person.id)"
    longest = 0
    with open_read_only(demo) as connection:
        for typed, paths, repos in searches:
            experts = search_experts(connection, typed, paths, repos).found
            asked = {"skill": ",".join(typed), "q": "".join(paths), "repo": "".join(repos)}
            assert tab.evaluate(script, asked) == [one.contributor_id for one in experts], asked
            longest = max(longest, len(experts))
    assert words and longest > 20


def test_the_skill_field_also_reads_skills_that_no_profile_lists(tab, demo):
    sql = """
        select [name, canonical_skill] from git_skills
        anti join contributor_skills using (name, canonical_skill) where not is_bot
        order by commits desc, name, canonical_skill limit 1
    """
    name, skill = value(demo, sql)
    tab.goto((demo.with_suffix(".duckdb.report") / "people.html").as_uri())
    tab.get_by_label("Skill or language").fill(skill)
    expect(found(tab).filter(has_text=name)).to_have_count(1)
    tab.get_by_label("among their main skills").check()
    expect(found(tab).filter(has_text=name)).to_have_count(0)


@pytest.mark.parametrize("asked", ["src/store", "kiln/src/store/", "store kiln"])
def test_a_folder_is_found_with_its_experts(tab, works, asked):
    tab.goto((works.site / "people.html").as_uri() + f"?q={asked}")
    expect(tab.locator("#folders li")).to_have_text(
        ["src/store/acme/kiln · 220 linesAsk Ana Quill, Eve Stone"]
    )
    expect(found(tab).first).to_have_text("Ana Quill")


@pytest.mark.parametrize(
    ("fields", "names"),
    [
        ({"q": "ZOE brandto"}, ["Zoë Brandtø"]),
        ({"q": "inkpot"}, ["Odile Varnhagen", "Zoë Brandtø"]),
        ({"q": "rust quill.example"}, ["Odile Varnhagen"]),
        ({"q": "inkpot, java"}, ["Zoë Brandtø"]),
        ({"skill": "java"}, ["Zoë Brandtø"]),
        ({"repo": "sluice", "org": "tide"}, ["Zoë Brandtø"]),
        ({"q": "(["}, []),
    ],
)
def test_search_by_name_skill_repository_and_organization(tab, fields, names):
    tab.get_by_role("link", name="People", exact=True).click()
    expect(found(tab)).to_have_count(7)
    for name, text in fields.items():
        tab.locator(f"#search [name={name}]").fill(text)
    expect(found(tab)).to_have_text(names)
    tab.reload()
    expect(found(tab)).to_have_text(names)


def test_a_hostile_name_stays_text(tab, reported):
    tab.get_by_label("Search people").fill(reported.hostile)
    tab.keyboard.press("Enter")
    expect(found(tab)).to_have_text([reported.hostile])
    expect(tab.locator("img")).to_have_count(0)
    with tab.expect_navigation():
        found(tab).click()
    expect(tab.locator("h1")).to_have_text(reported.hostile)
    expect(tab.locator("img, main script")).to_have_count(0)


def test_search_knows_synonyms_logins_and_teams(tab, from_git):
    for asked, names in (
        ("q=golang", ["Zoë Brandtø"]),
        ("q=@nightowl", ["Zoë Brandtø"]),
        ("team=lamps", ["Ana Quill", "Bo Marsh"]),
    ):
        tab.goto((from_git.site / "people.html").as_uri() + f"?{asked}")
        expect(found(tab)).to_have_text(names)


def test_a_bar_opens_the_people_whom_it_counts(tab, demo):
    """In the demo, people know skills that they did not use in each of their repositories."""
    site = demo.with_suffix(".duckdb.report")
    query = "select repo_id from repo_health where source = 'page' order by contributors desc, repo"
    pages = ("index", "organizations/1", "teams/1", f"repos/{value(demo, query + ' limit 1')}")
    for name in pages:
        tab.goto((site / f"{name}.html").as_uri())
        bars = tab.locator(".bars li:has(a[href*='skill='])").evaluate_all(
            "all => all.map(li => [li.querySelector('a').href, li.querySelector('b').textContent])"
        )
        assert bars
        for link, people in bars[:4]:
            tab.goto(link)
            assert tab.locator("#count").inner_text().split()[0] == people, link
