"""The names of the modules that source code imports. Relative imports and URLs are left out."""

import re

from profilehouse.sources.git.manifests import dependencies_in, is_manifest

__all__ = ["dependencies_in", "imports_in", "is_manifest"]

_MAX_LENGTH = 100
_DOTTED = r"[A-Za-z_]\w*(?:\.[A-Za-z_]\w*){0,2}"
_CAPITALIZED = r"[A-Z]\w*(?:\.[A-Z]\w*){0,2}"
_PATH = r"[A-Za-z][\w+.-]*(?:/[\w+.-]+){0,2}"
_NPM = r"""['"](?:npm:|jsr:)?((?:node:|@[\w.-]+/)?\w[\w.-]*)(?:/[\w./-]*)?['"]"""
_END = r"(?=[ \t]*(?:[\r\n#;]|//))"

# For each group of file endings, how a line that imports starts. A group captures the name.
_STATEMENTS = {
    "py pyi pyx": (
        rf"from ({_DOTTED})[\w.]* c?import\b"
        rf"|c?import ({_DOTTED})[\w.]*(?: as \w+)?(?:, ?({_DOTTED}))?(?:, ?[\w.]+)*{_END}"
    ),
    "ipynb": rf'"from ({_DOTTED})[\w.]* import\b|"import ({_DOTTED})[\w.]*(?: as |\\n|")',
    "js jsx mjs cjs ts tsx mts cts vue svelte astro": (
        rf"""(?:import ?|(?:import|export|\}})[^\n'"]{{0,300}}?\bfrom ?"""
        rf"""|(?:(?:const|let|var|import|\}})[^\n=]{{0,200}}= ?(?:await )?)?(?:require|import)\()"""
        rf"{_NPM}"
    ),
    # In a block of imports, a line holds a quoted path and no comma.
    "go": (
        r'(?:import )?(?:(?!return )[\w.]+ )?"([a-z][a-z0-9-]*(?:\.[a-z0-9-]+)+(?:/[\w.-]+){1,3}'
        rf'|[a-z]{{2,9}}(?:/[a-z0-9]{{2,9}}){{1,2}}|sync|testing)(?:/[\w./-]+)?"{_END}'
    ),
    "rs": (
        r"(?:(?:pub(?:\(\w+\))? )?use (?:::)?(?!(?:crate|self|super)\b)|extern crate )"
        r"([a-z]\w*(?:::[a-z]\w*)?)(?=::|;| as )"
    ),
    "java kt kts scala groovy": r"import (?:static )?([a-z]\w*(?:\.[a-z]\w*){0,4})\.",
    "c h cc cpp cxx hh hpp hxx cu cuh m mm ino cl": (
        rf'#[ \t]*(?:include|import)[ \t]*[<"]({_PATH})[\w/.+-]*[>"]|@import (\w+);'
    ),
    "cs razor": rf"(?:global |@)?using (?:static )?({_CAPITALIZED})[\w.]*{_END}",
    "fs fsx ml mli vb": rf"(?:open!?|Imports) ({_CAPITALIZED})[\w.]*{_END}",
    "rb rake": rf"""require[ (]['"]({_PATH})[\w/.-]*['"]""",
    "php": r"use (?:function )?\\?([A-Z]\w*(?:\\[A-Z]\w*){0,2})\\",
    "swift": r"(?:@\w+ )?import (?:(?:class|struct|enum|func|protocol) )?([A-Z]\w*)",
    "dart": r"""(?:import|export) ['"]package:(\w+)/""",
    "ex exs": rf"(?:use|import|alias|require) ({_CAPITALIZED})",
    "erl hrl": r'-include_lib\("(\w+)/',
    "hs elm purs lean": rf"import +(?:qualified +)?({_CAPITALIZED})",
    "clj cljs cljc": r"(?:\(:require +)?\[([a-z][\w.-]*) +:(?:as|refer)\b",
    "jl": r"(?:using|import) ([A-Z]\w*)(?:, ?([A-Z]\w*))?(?:, ?([A-Z]\w*))?",
    "r rmd qmd": (
        r"""(?:library|require)\(['"]?([A-Za-z][\w.]*)['"]?[,)]"""
        r"|#' @import(?:From)? ([A-Za-z][\w.]*)|[^\n:#]{0,80}?\b([A-Za-z][\w.]*)::\w"
    ),
    "lua": r"""(?:local \w+ *= *)?require[ (]*['"]([A-Za-z][\w.-]*)['"]""",
    "pl pm": r"use ([A-Z]\w*(?:::\w+)?)",
    "sol": rf"""import [^\n'"]{{0,200}}{_NPM}""",
    "zig": r'(?:pub )?const \w+ = @import\("(\w+)"\)',
    "f90 f95": rf"use ([A-Za-z]\w*)(?:,|{_END})",
    "tf": r'(?:resource|data) "([a-z0-9]+)_',
}
# A pattern that starts with a literal line break is searched for much faster than one with ^.
_PATTERNS = {
    ending: re.compile(rf"\n[ \t]*+(?:{statement})".encode())
    for endings, statement in _STATEMENTS.items()
    for ending in endings.split()
}


def imports_in(path: str, added: bytes) -> list[str]:
    """The modules that lines added to a file import. The lines carry no diff markers."""
    pattern = _PATTERNS.get(path.rpartition(".")[2].lower())
    if pattern is None:
        return []
    lines = b"\n%b\n" % added.removeprefix(b"\xef\xbb\xbf")
    names = {name for found in pattern.finditer(lines) for name in found.groups() if name}
    return sorted(name.decode() for name in names if len(name) <= _MAX_LENGTH)
