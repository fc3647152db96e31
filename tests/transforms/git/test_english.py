import pytest

from profilehouse.transforms.git.english import clause_of


@pytest.mark.parametrize(
    ("title", "clause"),
    [
        ("Add play button to gui (take two)", "added a play button to the gui"),
        ("Adding `Lease` for expiring entries", "added `Lease` for expiring entries"),
        ("Rewrites parser", "rewrote the parser"),
        ("simplifies wick_size handling", "simplified `wick_size` handling"),
        ("Dropping flint", "dropped flint"),
        ("fix race in scheduler, closes #12", "fixed a race in the scheduler"),
        ("add HTTP handler", "added the HTTP handler"),
        ("add option to render menu", "added an option to render menu"),
        ("add smoke detector", "added a smoke detector"),
        ("move dials and simplify", "moved dials"),
        ("add an new dial and a oil can", "added a new dial and an oil can"),
        ("stop writing log file", "stopped writing log file"),
        ("support blue flames", "added support for blue flames"),
        ("initial support for oil", "added initial support for oil"),
        ("burner: allow to trim wicks", "made it possible to trim wicks"),
        ('add "low" mode; update docs', "added the `low` mode"),
        ("add dials and fix wicks", "added dials"),
        ("add dials, properly measure the oil", "added dials"),
        ("add dials, hooks and stands", "added dials, hooks and stands"),
        ("Add Support For Tall Lanterns", "added support for Tall Lanterns"),
    ],
)
def test_a_title_becomes_a_clause_in_the_past(title, clause):
    assert clause_of(title).words == clause


@pytest.mark.parametrize(
    "title",
    [
        "",
        "add",
        "the theory of all lamps",
        "don't smoke",
        "Fix issue #12",
        "Initial commit",
        "Update of the guide",
        "Enhance to work with oil",
        "add read and write methods",
        "fix regression from 1bb4d23",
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
