"""Every action that the rules define."""

import importlib
import pkgutil

import rules
from rules.core.actions import Action


def concrete_actions():
    """The classes that can be performed: those with an `apply` of their own or of a parent's."""
    modules = [
        importlib.import_module(found.name) for found in pkgutil.walk_packages(rules.__path__, "rules.")
    ]
    return {
        value
        for module in modules
        for value in vars(module).values()
        if isinstance(value, type) and issubclass(value, Action) and value.apply is not Action.apply
    }
