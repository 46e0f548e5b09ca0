"""What docs/scripting.md shows and promises."""

import re
import subprocess
import sys
from importlib import import_module
from inspect import signature
from operator import attrgetter

from tests.support.processes import PROJECT, environment, hexcrown


def promised():
    module = None
    for line in (PROJECT / "tests/fixtures/promised-names.txt").read_text("utf-8").splitlines():
        if line.startswith(" "):
            name, *parameters = line.split()
            yield module, name, parameters
        else:
            module = line


def breach(module, name, parameters):
    try:
        found = attrgetter(name)(import_module(module))
    except (ImportError, AttributeError):
        return "is gone"
    if not callable(found):
        return ""
    call, names = signature(found), [each.rstrip("=") for each in parameters]
    if list(call.parameters)[: len(names)] != names:
        return f"is now {list(call.parameters)}"
    named = (each for each in call.parameters.values() if not each.kind.name.startswith("VAR_"))
    needed = (each.name for each in named if each.default is each.empty)
    return " ".join(f"needs {name}" for name in needed if name not in parameters)


def test_every_promised_name_is_in_its_place_and_takes_what_it_took():
    names = list(promised())
    assert len(names) > 500
    assert [f"{each[0]}.{each[1]}: {why}" for each in names if (why := breach(*each))] == []


def test_a_lost_name_another_order_and_a_new_required_field_are_breaches():
    assert not breach("rules.core.realms", "Realm", ["id", "name", "colour"])
    assert breach("rules.core.realms", "Empire", [])
    assert breach("rules.core.realms", "Realm", ["id", "colour", "name"])
    assert breach("rules.core.realms", "Realm", ["id", "name"])
    assert breach("rules.core.realms", "Realm", ["id", "name", "colour="])


def test_the_example_prints_what_the_page_says(tmp_path):
    page = (PROJECT / "docs/scripting.md").read_text("utf-8")
    source, printed = (re.search(rf"```{kind}\n(.*?)```", page, re.DOTALL)[1] for kind in ("python", "text"))
    hexcrown(*re.search(r"`hexcrown (new .*?)`", page)[1].split(), cwd=tmp_path, check=True)
    run = subprocess.run(
        [sys.executable, "-c", source], cwd=tmp_path, env=environment(), capture_output=True, text=True
    )
    assert run.stderr == ""
    assert re.fullmatch(rf"Treasury: \d+\n{re.escape(printed)}", run.stdout)
