"""The packages that a project's manifests depend on. Versions and locations are left out."""

import json
import re
import tomllib
from collections.abc import Callable, Iterable, Iterator
from typing import Any

Reader = Callable[[str], Iterable[str]]

_NAME = re.compile(r"@?[A-Za-z0-9][\w.-]*(?:[/:][\w.-]+){0,4}", re.ASCII)
_MAX_LENGTH = 100
_REQUIREMENT = re.compile(r"\s*([A-Za-z0-9][\w.-]*)\s*(?:$|[\[(<>=!~;@#,])")
_SECTION = re.compile(r"(?i).*(?:dependencies|dependency-groups)|require(?:-dev)?|deps|.*-packages")
_IS_LOCAL = re.compile(r"(?:workspace|file|link|portal):")


def _requirements(lines: Iterable[Any]) -> Iterator[str]:
    matches = (_REQUIREMENT.match(line) for line in lines if isinstance(line, str))
    return (found[1] for found in matches if found)


def _in_sections(table: dict[str, Any]) -> Iterator[str]:
    """The names in every section of dependencies, however deep the format nests them."""
    for key, value in table.items():
        if _SECTION.fullmatch(key):
            yield from _in_section(value)
        elif isinstance(value, dict):
            yield from _in_sections(value)


def _in_section(section: Any) -> Iterator[str]:
    if isinstance(section, list):
        yield from _requirements(section)
    elif isinstance(section, dict):
        for name, value in section.items():
            if isinstance(value, list):  # A named group of requirements.
                yield from _requirements(value)
            elif not _is_local(value):
                yield name


def _is_local(source: Any) -> bool:
    return "path" in source if isinstance(source, dict) else bool(_IS_LOCAL.match(str(source)))


def _matches(pattern: str, within: str = r"(?s).+") -> Reader:
    return lambda text: re.findall(pattern, "\n".join(re.findall(within, text)), re.MULTILINE)


_INDENTED = r"[ \t]*\n(?:[ \t#].*\n|\n)*"
_READERS: dict[str, Reader] = {
    r"(?:package|composer|vcpkg)\.json": lambda text: _in_sections(json.loads(text)),
    r"(?:cargo|pyproject|project|pixi|gleam|fpm)\.toml|pipfile": (
        lambda text: _in_sections(tomllib.loads(text))
    ),
    r"[\w.-]*requirements[\w.-]*\.(?:txt|in)": lambda text: _requirements(
        # A compiled list names its indirect packages too, each with a "via" that is not a file.
        re.sub(r"(?m)^\w.*\n(?: +--hash.*\n)* +# via(?!(?:.*\n +#)*.*-r ).*", "", text).split("\n")
    ),
    r"setup\.py": _matches(
        r"""['"]([A-Za-z][\w.-]*) *(?:['"\[<>=!~;])""", r"_requires?\s*=\s*\[(?:[^][]|\[\w*\])*"
    ),
    r"setup\.cfg": _matches(r"^[ \t]+([A-Za-z][\w.-]*)", rf"install_requires *={_INDENTED}"),
    r"environment\.ya?ml": _matches(r"^ *- +([A-Za-z][\w.-]*)", r"(?s)\ndependencies:.*"),
    r"go\.mod": _matches(r"^(?:require)?[ \t]+([\w./-]+) v\S+$"),
    r"gemfile|podfile|.+\.gemspec": _matches(
        r"""^[ \t]*(?:gem|pod|\w+\.add_\w*dependency)[ (]+['"]([\w.-]+)"""
    ),
    r"pom\.xml": _matches(r"<dependency>\s*<groupId>([\w.-]+)<"),
    r".+\.gradle(?:\.kts)?|.+\.versions\.toml": _matches(
        r"""(?:['"](?=[\w-]+\.[\w.-]+:[\w.-]+[:'"])|\bgroup *[:=] *['"](?=.*\bname\b))([\w.-]+)"""
    ),
    r"build\.sbt": _matches(r'"([\w.-]+)" *%+ *"[\w.-]+" *%'),
    r".+\.(?:cs|fs|vb)proj|directory\.packages\.props": _matches(
        r'<Package(?:Reference|Version) +Include="([\w.-]+)"'
    ),
    r"mix\.exs": _matches(r'\{:(\w+), *(?:"[~>=\d]|git)'),
    r"pubspec\.yaml": _matches(r"^  (\w+):", rf"(?m)^(?:dev_)?dependencies:{_INDENTED}"),
    r"package\.swift": _matches(r'\.product\(\s*name: *"(\w+)"'),
    r"description": _matches(
        r"[:,]\s*([A-Za-z][\w.]+)", r"(?m)^(?:Imports|Depends|Suggests):.*(?:\n[ \t].*)*"
    ),
    r"cmakelists\.txt": _matches(r"(?i)^[ \t]*find_package *\( *(\w+)"),
    r"conanfile\.(?:txt|py)": _matches(r"""(?:^|['"])([a-z][\w.-]*)/\[?[>~\d]"""),
    r".+\.cabal": _matches(r"[:,]\s*([A-Za-z][\w-]*)", r"build-depends:.*(?:\n[^:\n]+$)*"),
    r"deps\.edn|project\.clj": _matches(r'([\w.-]+(?:/[\w.-]+)?) +(?:\{:mvn/version|"\d)'),
}
_MANIFEST = re.compile("|".join(f"({name})" for name in _READERS))


def _reader_of(path: str) -> Reader | None:
    # The files of a requirements/ folder may have any name.
    name = path.lower().replace("requirements/", "requirements-").rpartition("/")[2]
    found = _MANIFEST.fullmatch(name)
    return list(_READERS.values())[found.lastindex - 1] if found and found.lastindex else None


def is_manifest(path: str) -> bool:
    return _reader_of(path) is not None


def dependencies_in(path: str, content: bytes) -> list[str]:
    """The packages that a manifest names. A damaged one names none."""
    reader = _reader_of(path)
    encoding = "utf-16" if content[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig"
    text = "\n".join(content.decode(encoding, "replace").splitlines()) + "\n"
    try:
        names = set(reader(text)) if reader else set()
    except (ValueError, AttributeError, RecursionError):
        return []
    return sorted(name for name in names if len(name) <= _MAX_LENGTH and _NAME.fullmatch(name))
