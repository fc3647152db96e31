"""Two repositories in which every answer of the report has something to show."""

from full_warehouse import AGENT
from repositories import Repo, lines

ANA, AARON = "Ana Quill <ana@acme.example>", "Aaron Abel <aaron@acme.example>"
BO, BO_LATER = "Bo Marsh <bo@tide.example>", "Bo Marsh <bo@bigco.example>"
CY, DI = "Cy Reed <cy@oldco.example>", "Di Fenn <di@oldco.example>"
EVE, ZOE = "Eve Stone <eve@bigco.example>", "Zoë Brandtø <zoe@zq7.example>"
BOT = "dependabot[bot] <support@github.com>"
PASSWORD = "s3cret-word"


def write_works(folder):
    """The newest commit is of 20 November 2025."""
    remote = f"https://ana:{PASSWORD}@github.com/acme/kiln.git"
    kiln = Repo.create(folder / "kiln", remote=remote)

    def commit(repo, day, author, subject, path, text, **options):
        return repo.commit(subject, {path: text}, author=author, date=f"{day}T12:00:00Z", **options)

    kiln.write({"CODEOWNERS": "/old/ cy@oldco.example\n/src/ ana@acme.example\n"})
    commit(kiln, "2021-01-02", DI, "Add a stamp", "tiny/stamp.py", lines(10, "stamp"))
    for month in range(1, 13):  # Cy and Di leave in 2021, after more commits than anybody's.
        day = f"2021-{month:02}-10"
        commit(kiln, day, CY, "Stoke it", f"old/fire{month}.py", lines(10, f"fire{month}"))
        commit(kiln, day, DI, "Rake it", "old/ash.py", lines(month, "ash"), coauthors=[ANA])
    for month in range(1, 11):
        day = f"2025-{month:02}-10"
        code = "import pandas\n" + lines(19, f"group{month}")
        subject = f"feat: read row group {month} (#{month})\n\nReviewed-by: {EVE}"
        commit(kiln, day, ANA, subject, f"src/store/group{month}.py", code)
        for side in ("left", "right"):
            commit(
                kiln, day, BO, f"fix: repair the {side} door", f"doors/{side}.py", lines(month * 9)
            )
    for day in ("2025-10-11", "2025-10-12"):
        path, code = f"src/store/cache{day[-2:]}.py", lines(10, day)
        commit(kiln, day, AGENT, "feat: cache the groups", path, code, coauthors=[ANA])
        kiln.git(
            "tag", f"v1.{day[-2:]}", commit(kiln, day, ANA, f"Release 1.{day[-2:]}", "VERSION", day)
        )
    commit(kiln, "2025-10-20", AARON, "Tidy a frame", "src/frame.py", "import pandas\n")
    commit(kiln, "2025-10-21", BOT, "Bump pandas", "requirements.txt", "pandas\n")
    commit(kiln, "2025-10-22", EVE, "Oil a hinge", "hinge.py", lines(2, "oil"))
    commit(kiln, "2025-11-20", BO_LATER, "Paint the door", "doors/left.py", lines(91))

    shed = Repo.create(folder / "shed")
    for month in (8, 9):
        code = "import pandas\n" + lines(40, f"shelf{month}")
        commit(shed, f"2025-0{month}-05", ZOE, "Add a shelf (#7)", f"rack/shelf{month}.py", code)
    commit(shed, "2025-09-06", AARON, "Label it", "label.py", lines(2, "label"))
    return [kiln.path, shed.path]
