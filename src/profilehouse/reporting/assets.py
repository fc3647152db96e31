"""The files that every report has: our styles and scripts, and Plotly's with its licence."""

from collections.abc import Iterator
from importlib.metadata import distribution
from importlib.resources import files

from plotly.offline import get_plotlyjs


def assets() -> Iterator[tuple[str, bytes]]:
    for file in sorted((files(__package__) / "static").iterdir(), key=lambda file: file.name):
        if file.name.endswith((".css", ".js")):
            yield f"assets/{file.name}", file.read_bytes()
    yield "assets/chart-library.js", get_plotlyjs().encode()
    licence = distribution("plotly").read_text("licenses/LICENSE.txt")
    yield "assets/chart-library-licences.txt", f"Plotly\n\n{licence}".encode()
