"""Pages, a fork, a dormant repository, bots, an agent and a change of job, all at once."""

from pages import page
from repositories import ANA, BO, Repo, lines
from running import save

from profilehouse.demo.collection import write_collection

ANA_AT_CEDAR = "Ana Quill <ana@cedar.example>"
BO_AT_HOME = "Bo Marsh <bomarsh@gmail.com>"
CY = "Cy Moor <cy@acme.example>"
DI = "Di Fenn <di@cedar.example>"
ELI = "Eli Stone <eli@birch.example>"
FAY = "Fay Lorne <fay@birch.example>"
BOT = "dependabot[bot] <support@github.com>"
AGENT = "devin-ai-integration[bot] <7+devin-ai-integration[bot]@users.noreply.github.com>"
CAPTURED_AT = "2026-07-02"


def write_town(folder):
    """Gives the pages' files and the repositories. The newest commit is of 20 June 2026."""
    write_collection(folder / "pages", 80, 3)
    months = {"2025-01": (2, 1), "2025-02": 1, "2026-05": 4}
    save(folder / "pages", cy=page("Cy Moor", months, ["acme/lamp"], organization="acme.example"))
    lamp = _lamp(folder)
    fork = lamp.clone(folder / "fork", remote="https://forge.example/birch/lamp")
    fork.git("reset", "--hard", "HEAD~4")
    fork.commit("fix: bend the fork", author=BO, date="2026-02-02T12:00:00Z")
    attic = Repo.create(folder / "attic", remote="https://forge.example/acme/attic")
    for month in (1, 2, 3):
        attic.commit(author=ELI, date=f"2019-0{month}-10T12:00:00Z")
    attic.commit(author="Gus Oake <gus@gmail.com>", date="2019-03-01T12:00:00Z")
    attic.commit(author="goake <x@yahoo.com>", date="2019-03-02T12:00:00Z")
    attic.commit("Bump wax", author=BOT, date="2026-01-10T12:00:00Z")
    return sorted((folder / "pages").iterdir()), [lamp.path, fork.path, attic.path]


def _lamp(folder):
    repo = Repo.create(folder / "lamp", remote="https://forge.example/acme/lamp")
    repo.write({".mailmap": f"{ANA_AT_CEDAR} <ana@acme.example>\n{BO} <bomarsh@gmail.com>\n"})
    repo.write({"CODEOWNERS": "/src/part0/ @ana\n"})
    history = [
        *[(f"2024-0{month}-05", ANA, "") for month in (1, 2, 3, 4)],
        *[(f"2024-0{month}-09", BO, "") for month in (5, 6)],
        ("2025-01-07", CY, ""),
        ("2025-02-07", CY, ""),
        *[(f"2025-0{month}-12", DI, "") for month in (7, 8, 9)],
        ("2025-10-03", BOT, ""),
        ("2025-11-03", BO_AT_HOME, "Made-with: Cursor"),
        ("2026-01-15", ANA_AT_CEDAR, ""),
        ("2026-03-15", AGENT, f"Co-authored-by: {ANA_AT_CEDAR}"),
        ("2026-03-16", AGENT, ""),
        ("2026-05-01", BOT, ""),
        ("2026-06-20", ANA_AT_CEDAR, f"Reviewed-by: {FAY}"),
    ]
    for number, (day, author, trailer) in enumerate(history):
        subject = f"{'fix' if number % 3 else 'feat'}: trim the wick {number}"
        files = {f"src/part{number % 2}/wick{number % 5}.py": lines(10 + number, f"step{number}")}
        repo.commit(f"{subject}\n\n{trailer}", files, author=author, date=f"{day}T12:00:00Z")
    repo.git("tag", "v1.0", "HEAD~5")
    return repo
