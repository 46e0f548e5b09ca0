"""What `lint-imports` cannot see."""

import ast
import re
from collections import Counter
from pkgutil import resolve_name

from tests.support.processes import PROJECT

SOURCES = {
    ".".join(path.relative_to(PROJECT).with_suffix("").parts).removesuffix(".__init__"): ast.parse(
        path.read_text("utf-8")
    )
    for package in ("app", "rules")
    for path in (PROJECT / package).rglob("*.py")
}


def test_code_that_a_table_names_exists_and_lies_below_the_shell_or_beside_the_table():
    named = [
        (module, *found.groups())
        for module, tree in SOURCES.items()
        for node in ast.walk(tree)
        if isinstance(node, ast.Constant) and isinstance(node.value, str)
        if (found := re.fullmatch(r"([a-z_]+(?:\.[a-z_]+)+):([\w.]+)", node.value))
    ]
    assert len(named) > 30
    for module, target, name in named:
        (whole,) = (each for each in SOURCES if f".{each}".endswith(f".{target}"))
        assert callable(resolve_name(f"{whole}:{name}"))
        beside = whole.startswith(module.rpartition(".")[0])
        assert beside or (module.startswith("app.ui.shell.") and not whole.startswith("app.cli")), module


def test_few_of_our_imports_stand_inside_functions():
    inside = {
        (module, node.lineno)
        for module, tree in SOURCES.items()
        for function in ast.walk(tree)
        if isinstance(function, ast.FunctionDef)
        for node in ast.walk(function)
        if isinstance(node, ast.ImportFrom) and node.module.partition(".")[0] in ("app", "rules")
    }
    assert 0 < len(inside) <= 20


def test_no_two_classes_have_one_name():
    names = Counter(
        node.name for tree in SOURCES.values() for node in tree.body if isinstance(node, ast.ClassDef)
    )
    assert [name for name, count in names.items() if count > 1] == []


def test_what_draws_for_a_file_uses_no_widgets():
    drawing = [tree for module, tree in SOURCES.items() if re.match(r"app\.(render|report|export)\.", module)]
    imported = {
        node.module for tree in drawing for node in ast.walk(tree) if isinstance(node, ast.ImportFrom)
    }
    assert "PySide6.QtGui" in imported and "PySide6.QtWidgets" not in imported
