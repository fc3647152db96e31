"""Small pages of invented people, whose figures can be worked out on paper."""

from dataclasses import replace
from datetime import date

from profilehouse.demo.profiles import InventedCard, InventedMonth, InventedProfile
from profilehouse.demo.render import render_blank_line

SCORES = {
    "correctness": 91.0,
    "maintainability": 82.5,
    "architecture": 77.0,
    "performance": 88.8,
    "ai_usage": 20.0,
}


def month(text):
    return date.fromisoformat(f"{text}-01")


def profile(
    name="Odile Varnhagen",
    months=None,
    repos=("quillworks/inkpot",),
    skills=("Caching", "Profiling"),
    languages=("Rust",),
    **changes,
):
    """`months` maps "2025-03" to commits, or to (commits, features).

    `repos` names cards that span every month, or maps each name to its own months.
    """
    counts = {
        month(key): shown if isinstance(shown, tuple) else (shown, 0)
        for key, shown in (months or {"2025-03": (4, 1), "2025-01": (2, 1)}).items()
    }
    if not isinstance(repos, dict):
        repos = {repo: [f"{active:%Y-%m}" for active in counts] for repo in repos}
    cards = tuple(
        InventedCard(repo, month(min(own)), month(max(own)), len(own), languages[:8], skills[:6])
        for repo, own in repos.items()
    )
    features = sum(features for _, features in counts.values())
    invented = InventedProfile(
        name=name,
        summary=f"Looked after the {cards[0].repo} repository over {len(counts)} months.",
        commits=sum(commits for commits, _ in counts.values()),
        features=features,
        bugs=0,
        feature_pct=100 if features else 0,
        lines_of_code=1234,
        active_months=len(counts),
        network_size=None,
        organization=None,
        organization_size=None,
        shared_repo_size=None,
        members=(),
        months=tuple(
            InventedMonth(active, *counts[active], f"Tidied the queue during {active:%m of %Y}.")
            for active in sorted(counts, reverse=True)
        ),
        scores=SCORES,
        languages=languages,
        skills=skills,
        cards=cards,
    )
    if "organization" in changes:
        changes = {"network_size": 12, "organization_size": 12} | changes
    return replace(invented, **changes)


def page(*arguments, **changes):
    return render_blank_line(profile(*arguments, **changes))


def cut_before(text, words):
    return text[: text.index(words)]
