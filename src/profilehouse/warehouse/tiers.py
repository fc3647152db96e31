"""Which views to start from. The dictionary and the export list them first."""

from collections.abc import Iterable

from profilehouse.warehouse.scripts import models

ANSWERS = (
    "contributors",
    "person_status",
    "repos",
    "commits",
    "commits_per_month",
    "repo_risk",
    "key_people",
    "area_experts",
    "departure_impact",
    "skill_experts",
    "organization_repos",
    "ai_share",
    "review_flow",
)


def by_tier(relations: Iterable[str]) -> dict[str, list[str]]:
    """The answers, the detail behind them, the views of the loading itself, and the star."""
    names = set(relations)
    star = {model.name for model in models("star")}
    operations = {view.name for view in models("views") if view.subject == "operations"}
    return {
        "answers": [name for name in ANSWERS if name in names],
        "detail": sorted(names - star - operations - set(ANSWERS)),
        "operations": sorted(names & operations),
        "star": sorted(names & star),
    }
