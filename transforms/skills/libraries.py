"""Which skills an imported module shows, by the rules, the manifests and the known names."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from profilehouse.transforms.skills.catalog import Catalog
from profilehouse.transforms.skills.evidence import Rule

Parts = tuple[str, ...]

# The last choice keeps the colon of node:fs, so that it differs from a module called node.
_BETWEEN_PARTS = re.compile(r"::|[./\\]|(?<=[^:]:)(?!:)")
# What a package's name often has and its module's lacks.
_AFFIXES = re.compile(r"^(?:python[-_]|py[-_]?|go[-_]|node[-_]|lib)|[-_.](?:python|py|go|rs|js)$")
_GO_MODULE = re.compile(r"[\w-]+(?:\.[\w-]+)+/(.+?)(?:[./]v\d+)?")
_JAVA_GROUP = re.compile(r"(?:com|org|io|net|dev|app|de|me|ch|co|nl|fr|it|ai)\.[\w.-]+")


def _parts(name: str) -> Parts:
    return tuple(filter(None, _BETWEEN_PARTS.split(name.lower().replace("-", "_"))))


def _prefixes(parts: Parts) -> Iterator[Parts]:
    """The longest first."""
    return (parts[:length] for length in range(len(parts), 0, -1))


class Libraries:
    def __init__(
        self, catalog: Catalog, rules: list[Rule], dependencies: Iterable[str], own: set[str]
    ) -> None:
        """`own` holds the names of the project's folders and files, which an import may mean."""
        self._catalog, self._own = catalog, {name.replace("-", "_") for name in own}
        self._rules: defaultdict[Parts, list[Rule]] = defaultdict(list)
        for rule in rules:
            for module in rule.imports:
                self._rules[_parts(module)].append(rule)
        self._packages = {
            parts: package
            for package in sorted(dependencies, reverse=True)
            for parts in _modules_of(package.lower())
        }

    def skills_of(self, module: str) -> Iterator[tuple[str, str]]:
        """Each skill with its category."""
        parts = _parts(module)
        rules = [rule for prefix in _prefixes(parts) for rule in self._rules.get(prefix, ())]
        yield from ((rule.skill, rule.category) for rule in rules)
        is_named = any(rule.category == "library" for rule in rules)
        if parts and not is_named and (library := self._library(parts)):
            yield library, "library"

    def _library(self, parts: Parts) -> str | None:
        for prefix in _prefixes(parts):
            if package := self._packages.get(prefix):
                return self._name_of(package.lower())
        root = parts[0].removeprefix("@")
        return root if root not in self._own and self._catalog.is_technology(root) else None

    def _name_of(self, package: str) -> str | None:
        """A known name within it, as React in react-dom, or else what people call the package."""
        if found := _GO_MODULE.fullmatch(package):
            name = found[1].split("/")[:2][-1]
        elif _JAVA_GROUP.fullmatch(package):
            name = package.split(".")[:3][-1]
        else:
            name = package.removeprefix("@").partition("/")[0]
        if not self._catalog.may_be_skill(name):
            return None
        words = (name, _AFFIXES.sub("", name), re.split("[-_.]", name)[0])
        known = next(filter(self._catalog.is_technology, words), None)
        return known or (name.replace("_", "-") if self._is_outside(name) else None)

    def _is_outside(self, name: str) -> bool:
        """A workspace lists its own packages as dependencies."""
        return name.replace("-", "_") not in self._own


def _modules_of(package: str) -> set[Parts]:
    """What an import of the package may start with."""
    names = {package, _AFFIXES.sub("", package)}
    if _JAVA_GROUP.fullmatch(package):
        names.add(".".join(package.split(".")[:3]))
    elif re.fullmatch(r"[\w-]+/[\w.-]+", package):  # Composer's vendor is the namespace.
        names.add(package.partition("/")[0])
    return {_parts(name) for name in names | {name.replace("_", "") for name in names}}
