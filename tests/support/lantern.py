"""One small history for the tests of what is said in words."""

from datetime import datetime

from repositories import ANA, BO, Repo, lines

import profilehouse

AGENT = "devin-ai-integration[bot] <1+devin-ai-integration[bot]@users.noreply.github.com>"
CY = "Cy Moor <cy@cedar.example>"
DI = "Di Fenn <di@cedar.example>"
ELI = "Eli Stone <eli@cedar.example>"


class History:
    """Written with `git fast-import`, which is quick, and lets each commit have its committer."""

    def __init__(self):
        self.stream, self.marks = [], 0

    def commit(self, day, message, files, author=ANA, committer=None, branch="main", **links):
        self.marks += 1
        when = f"{int(datetime.fromisoformat(f'2025-{day}T12:00Z').timestamp())} +0000"
        self.stream += [f"commit refs/heads/{branch}", f"mark :{self.marks}"]
        self.stream += [f"author {author} {when}", f"committer {committer or author} {when}"]
        self.stream += [f"data {len(message)}", message]
        self.stream += [f"{link.strip('_')} :{mark}" for link, mark in links.items()]
        for path, count in files.items():
            text = lines(
                count or 0, f"{path.partition('.')[0]}{self.marks if count == 900 else ''} ="
            )
            self.stream += (
                [f"M 644 inline {path}", f"data {len(text)}", text] if count else [f"D {path}"]
            )
        self.when = when
        return self.marks

    def release(self, tag, tagger=ANA):
        self.stream += [
            f"tag {tag}",
            f"from :{self.marks}",
            f"tagger {tagger} {self.when}",
            "data 0",
        ]


def write_lantern(folder):
    """Ana maintains it. Bo wrote most of it, and stopped in September."""
    history = History()
    commit = history.commit
    commit("01-01", "feat: add a stand", {"stand.py": 90}, BO)
    commit("01-02", "feat: add wall hook", {"hook.py": 60}, BO)
    commit("01-02", "feat: add a paper shade", {"shade.py": 150}, BO)
    commit("01-03", "feat: add a dimmer dial (#1)", {"dial.py": 40})
    commit("01-04", "feat: turn the dimmer dial by hand", {"hand.py": 5})
    commit("01-05", f"fix: fix leak in the glass\n\nCo-authored-by: {CY}", {"glass.py": 2})
    start = commit("01-06", "style: reformat every line", {"hand.py": 900})
    history.release("v1.0.0", BO)
    commit(
        "03-01", "feat: add a carrying strap", {"strap.py": 30}, ELI, branch="strap", from_=start
    )
    tip = commit("03-02", "feat: add a buckle", {"buckle.py": 9}, ELI, branch="strap")
    commit("03-03", "Merge branch 'strap'", {"strap.py": 30, "buckle.py": 9}, merge=tip)
    commit("03-04", "refactor: remove the paper shade", {"shade.py": None}, BO, ANA)
    commit("03-05", "fix: fix slipping hooks", {"hook.py": 61}, ELI, ANA)
    commit("03-06", "fix: fix rusty hooks", {"hook.py": 62})
    history.release("v1.1.0")
    commit("06-01", f"docs: explain how to trim\n\nReviewed-by: {DI}", {"a.md": 1})
    commit("07-01", "feat: add a fog horn", {"horn.py": 50}, BO, ANA)
    commit("08-01", 'Revert "feat: add a fog horn"', {"horn.py": None}, BO, ANA)
    for day in range(2, 6):
        commit(f"08-0{day}", f"docs: page {day}", {f"{day}.md": 1}, BO)
    history.release("v1.2.0")
    commit("09-01", f"feat: add an oil gauge\n\nCo-authored-by: {BO}", {"oil.py": 200}, AGENT)
    for day in range(1, 5):
        commit(f"11-0{day}", f"test: case {day}", {f"tests/test_{day}.py": 1})
    commit("12-01", "feat: add a bright mode", {"modes/bright.py": 600})
    commit("12-31", "feat: add a timer", {"timer.py": 8})
    history.release("v2.0.0")

    repo = Repo.create(folder / "lantern", remote="https://forge.example/acme/lantern.git")
    repo.git("fast-import", "--quiet", stdin="\n".join([*history.stream, ""]).encode())
    return profilehouse.run([], folder / "lantern.duckdb", repos=[repo.path]).warehouse
