"""The files that every report has: our styles and scripts, and Chart.js with its licences."""

from collections.abc import Iterator
from importlib.resources import files

# What chartkick's bundle holds. Its own wrapper around Chart.js is not used.
_BUNDLED = ("chart.js", "kurkle-color", "chartjs-adapter-date-fns", "date-fns")


def assets() -> Iterator[tuple[str, bytes]]:
    for file in sorted((files(__package__) / "static").iterdir(), key=lambda file: file.name):
        if file.name.endswith((".css", ".js")):
            yield f"assets/{file.name}", file.read_bytes()
    chartkick = files("chartkick")
    bundle = chartkick / "django/static/chartkick/Chart.bundle.js"
    yield "assets/chart-library.js", bundle.read_bytes()
    licences = (
        f"{name}\n\n".encode() + (chartkick / f"licenses/LICENSE-{name}.txt").read_bytes()
        for name in _BUNDLED
    )
    yield "assets/chart-library-licences.txt", b"\n\n".join(licences)
