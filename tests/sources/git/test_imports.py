import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from profilehouse.sources.git.imports import imports_in
from profilehouse.sources.git.manifests import dependencies_in, is_manifest

SOURCES = [
    (
        "a.py",
        "import os, tide\n    from a.b.c.d import e\nimport numpy as np",
        "a.b.c numpy os tide",
    ),
    ("a.py", "from . import x\nfrom .y import z\nimport the lamp first\n# import no", ""),
    ("a.ipynb", '  "import tide as td\\n",\n  "from lamp import wick"', "lamp tide"),
    ("a.tsx", "import a from '@x/y/z'\n} from \"b\";\nconst c = require('c')", "@x/y b c"),
    ("a.js", "import './a'\nimport 'https://ana:key@x.example/a.js'\nimport 'node:fs'", "node:fs"),
    (
        "a.go",
        '\t"net/http"\n\tw "x.example/a/b/c/d"\n\t"fmt",\n\treturn "a/b"',
        "net/http x.example/a/b/c",
    ),
    (
        "a.rs",
        "use tokio::sync::Mutex;\npub use crate::a::B;\nextern crate tide;",
        "tide tokio::sync",
    ),
    ("A.java", "import static org.junit.Assert.fail;\nimport java.util.*;", "java.util org.junit"),
    ("a.cpp", '#include <boost/any.hpp>\n# include "../own.h"', "boost/any.hpp"),
    ("A.cs", "using Tide.Tables;\nusing (var a = b)\nusing var c = d;", "Tide.Tables"),
    ("a.rb", 'require "tide/table"\nrequire_relative "own"', "tide/table"),
    ("a.php", "use Tide\\Tables\\Row;\n    use OwnTrait;", "Tide\\Tables"),
    ("a.swift", "@testable import Tide", "Tide"),
    ("a.dart", "import 'package:tide/tide.dart';\nimport 'own.dart';", "tide"),
    ("a.ex", "  use Tide.Table", "Tide.Table"),
    ("a.hs", "import qualified Data.Tide as T", "Data.Tide"),
    ("a.jl", "using Tide, Lamp", "Lamp Tide"),
    ("a.R", "library(tide)\nx <- lamp::wick(1)", "lamp tide"),
    ("a.md", "import tide", ""),
]
MANIFESTS = [
    (
        "web/package.json",
        '{"dependencies": {"@x/y": "1", "own": "workspace:*"}, "devDependencies": {"z": "2"}}',
        "@x/y z",
    ),
    ("composer.json", '{"require": {"tide/tables": "^1"}}', "tide/tables"),
    (
        "Cargo.toml",
        '[dependencies]\ntide = "1"\nown = { path = "o" }\n[target.x.dev-dependencies]\nlamp = {}',
        "lamp tide",
    ),
    (
        "pyproject.toml",
        '[project]\ndependencies = ["tide[a]>=1"]\n[project.optional-dependencies]\ndev = ["lamp"]',
        "lamp tide",
    ),
    (
        "requirements/dev.txt",
        "# no\n-r a.txt\ntide==1\ngit+https://ana:key@x.example/a\nlamp",
        "lamp tide",
    ),
    ("requirements.txt", "tide==1\n    # via -r a.in\nwick==2\n    # via tide\n", "tide"),
    ("setup.py", 'setup(name="own", install_requires=["tide[a]>=1", "lamp"])', "lamp tide"),
    (
        "go.mod",
        "module x.example/own\nrequire (\n\tx.example/a/b v1.0.0\n\tx.example/c v2 // indirect\n)",
        "x.example/a/b",
    ),
    ("Gemfile", 'source "https://x.example"\ngem "tide", "~> 1"\n# gem "no"', "tide"),
    ("pom.xml", "<groupId>org.own</groupId><dependency>\n<groupId>org.tide</groupId>", "org.tide"),
    ("build.gradle.kts", 'implementation("org.tide:tables:1.0")', "org.tide"),
    ("A.csproj", '<PackageReference Include="Tide.Tables" Version="1" />', "Tide.Tables"),
    ("mix.exs", '[{:tide, "~> 1.0"}, {:ok, x}]', "tide"),
    ("pubspec.yaml", "environment:\n  sdk: 3\ndependencies:\n  tide: ^1\n", "tide"),
    ("DESCRIPTION", "Package: own\nImports: tide (>= 1),\n    lamp\nTitle: A, no", "lamp tide"),
    ("CMakeLists.txt", "find_package(Tide REQUIRED)", "Tide"),
]


@pytest.mark.parametrize(("path", "text", "modules"), SOURCES)
def test_imports_are_found_however_the_file_is_saved(path, text, modules):
    assert imports_in(path, text.encode()) == modules.split()
    assert imports_in(path, text.replace("\n", "\r\n").encode("utf-8-sig")) == modules.split()


@pytest.mark.parametrize(("path", "text", "packages"), MANIFESTS)
def test_dependencies_are_found_however_the_file_is_saved(path, text, packages):
    assert is_manifest(path)
    for encoding in ("utf-8", "utf-8-sig", "utf-16"):
        for saved in (text, text.replace("\n", "\r\n")):
            assert dependencies_in(path, saved.encode(encoding)) == packages.split()


@pytest.mark.parametrize("content", [b"", b"[1]", b'{"dependencies": {"a"', b"\xff\x00"])
def test_a_damaged_manifest_names_nothing(content):
    assert dependencies_in("package.json", content) == dependencies_in("Cargo.toml", content) == []


@settings(max_examples=100, derandomize=True, deadline=None)
@given(st.sampled_from(SOURCES + MANIFESTS), st.integers(0, 100), st.binary(max_size=8))
def test_only_names_come_out_of_a_garbled_file(case, place, noise):
    path, text, _ = case
    content = text.encode()[:place] + noise + text.encode()[place:]
    for name in imports_in(path, content) + dependencies_in(path, content):
        assert name.isascii()
        assert not any(part in name[1:] for part in (" ", "@", "://", '"'))
