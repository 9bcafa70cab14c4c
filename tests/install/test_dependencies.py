"""What is declared is what is imported, and sayso says so where a library has no build."""

import ast
import re
import sys
import tomllib
from importlib import metadata
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[2]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
DECLARED = [Requirement(line) for line in PROJECT["dependencies"]]
# The others only hold a version down to one that has a wheel.
USED = [item for item in DECLARED if ">=" in str(item.specifier)]


def names(requirements):
    return {canonicalize_name(item.name) for item in requirements}


def applying(requirements):
    return [item for item in requirements if not item.marker or item.marker.evaluate({"extra": ""})]


def imported_modules():
    for path in (ROOT / "src").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and not node.level:
                yield node.module


def test_the_dependencies_are_what_the_source_imports():
    modules = {name.partition(".")[0] for name in imported_modules()}
    providers = metadata.packages_distributions()
    libraries = {
        canonicalize_name(providers.get(module, [module])[0])
        for module in modules - sys.stdlib_module_names - {"sayso"}
    }
    assert libraries == names(USED)


def test_every_dependency_is_pinned_within_its_bounds():
    pins = applying(map(Requirement, (ROOT / "constraints.txt").read_text().splitlines()))
    versions = {pin.name: str(pin.specifier).removeprefix("==") for pin in pins}
    wanted = applying([*DECLARED, *map(Requirement, PROJECT["optional-dependencies"]["dev"])])
    for item in wanted:
        # Each version of macOS has a last onnxruntime of its own.
        if (item.name, sys.platform) != ("onnxruntime", "darwin"):
            assert versions[canonicalize_name(item.name)] in item.specifier, item


def test_nothing_that_is_installed_with_sayso_is_under_the_gpl():
    waiting, seen = names(applying(DECLARED)), set()
    while waiting:
        seen.add(name := waiting.pop())
        about = metadata.metadata(name)
        terms = [about.get(key, "")[:200] for key in ("License", "License-Expression")]
        assert not re.search("GPL", " ".join([*terms, *about.get_all("Classifier", [])])), name
        waiting |= names(applying(map(Requirement, metadata.requires(name) or []))) - seen
    assert seen > names(applying(DECLARED))


def test_without_quickjs_exec_says_so(demo, monkeypatch):
    monkeypatch.setitem(sys.modules, "quickjs", None)
    ran = demo.sayso("exec", "hello.ejs")
    assert (ran.code, ran.rules) == (2, ["exec.unavailable"])
